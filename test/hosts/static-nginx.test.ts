// What `build --platform nginx` writes, on nginx.
import { execFileSync, spawnSync } from 'node:child_process'
import { chmodSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { agentlane } from '../../src/index.ts'
import { page } from '../build/site.ts'
import { expectHtml, expectMarkdown } from '../conformance/expectations.ts'
import { PEOPLE } from '../detect/people.ts'
import { CHROME, SAMPLES } from '../detect/samples.ts'
import { CLI } from '../support/cli.ts'
import { makeFolder } from '../support/folder.ts'
import { BROWSER, MARKDOWN, send } from '../support/http.ts'
import { html } from '../support/site.ts'
import { startNginx } from './support/daemons.ts'
import { program } from './support/programs.ts'
import { fileConformance, staticSite, withHeaders } from './support/static-site.ts'

const CLAUDE = { 'user-agent': 'Mozilla/5.0 (compatible; Claude-User/1.0)' }
const OWN_404 = {
  reason: "the 404 is the site's own",
  instead: async ({ get }) =>
    expect(await get('/guide/instal', MARKDOWN)).toMatchObject({ status: 404, type: 'text/html' }),
}
const CHATGPT = { 'user-agent': 'Mozilla/5.0 (compatible; ChatGPT-User/1.0)' }

const work = makeFolder({
  'site/index.html': page('Home'),
  'site/guide.html': page('Guide file'),
  'site/guide/index.html': page('Guide folder'),
  'site/faq/index.html': page('FAQ'),
  'site/café 100%.html': page('Café'),
  'site/sitemap.html': page('Our map'),
  'site/skipped.html': page('Skipped'),
  'site/private/index.html': page('Private'),
  'site/SKILL.md': '# Kept   as *written*\n',
  'site/shadowed.html': page('Shadowed'),
  'site/docs/1.0/index.html': page('Release'),
  'site/cached/index.html': page('Cached'),
  'site/data.json': '{}',
  passwords: 'reader:{PLAIN}open\n',
})
let nginx: Awaited<ReturnType<typeof startNginx>>
const get = (path, headers = {}, init = {}) => send(nginx.url, path, headers, init)

const OPTIONS = {
  excludePaths: ['/skipped', '/api/*'],
  additionalBotUserAgents: ['Acme "Bot" $1;', 'KilnReader'],
  policy: { bytespider: 'block', kilnreader: 'block', coding: 'disallow' },
  contentSignal: 'search=yes, note="a;b"',
}

/** Builds `folder` and serves it with the three includes, as the command says to. */
async function serve(work, folder, options, locations = '') {
  const at = (name) => join(work.path, name)
  // Started as root, nginx reads files as another user.
  chmodSync(work.path, 0o755)
  const defaults = spawnSync(program('nginx'), ['-V'], { encoding: 'utf8' }).stderr.match(/--conf-path=(\S+)/)[1]
  return startNginx((address, scratch) => {
    writeFileSync(at('options.json'), JSON.stringify(options))
    const base = `http://${address}${folder.replace(/^site/, '')}`
    const flags = ['--base-url', base, '--config', at('options.json'), '--platform', 'nginx']
    execFileSync(process.execPath, [CLI, 'build', at(folder), ...flags], { cwd: scratch, stdio: 'pipe' })
    return `include ${dirname(defaults)}/mime.types;
      include agentlane-nginx/http.conf;
      server {
        listen ${address};
        include agentlane-nginx/server.conf;
        root ${at('site')};
        error_page 404 /404.html;
        location / {
          include agentlane-nginx/location.conf;
          try_files $uri $uri.html $uri/ =404;
        }
        ${locations}
      }`
  })
}

beforeAll(async () => {
  const locations = `location /private/ {
      include agentlane-nginx/location.conf;
      auth_basic private;
      auth_basic_user_file ${join(work.path, 'passwords')};
    }
    location /cached/ {
      include agentlane-nginx/location.conf;
      expires 1h;
      add_header Cache-Control public;
    }
    location = /alias { rewrite ^ /faq/ last; }
    location = /shadowed { return 200 own; }`
  nginx = await serve(work, 'site', OPTIONS, locations)
})

afterAll(async () => {
  await nginx?.close()
  work.remove()
})

test.each([
  ['/', 'Home'],
  ['/index.html', 'Home'],
  ['/guide', 'Guide file'],
  ['/guide.html', 'Guide file'],
  ['/guide/', 'Guide folder'],
  ['/faq/?from=search', 'FAQ'],
  ['/caf%C3%A9%20100%25.html', 'Café'],
  ['/sitemap.html', 'Our map'],
  ['/docs/1.0/', 'Release'],
])('%s is HTML for people and private Markdown for agents', async (path, title) => {
  const [person, agent] = [await get(path, BROWSER), await get(path, MARKDOWN)]
  expectHtml(person, title)
  expect([person.vary, person.headers['cache-control']]).toEqual([['accept'], undefined])
  expectMarkdown(agent, title)
  expect(agent.headers).toMatchObject({
    'content-type': 'text/markdown; charset=utf-8',
    'cache-control': 'private',
    'x-content-type-options': 'nosniff',
    vary: 'Accept, User-Agent, Sec-Fetch-Dest, Sec-Fetch-Mode',
    'content-signal': OPTIONS.contentSignal,
  })
})

test.each([
  ['/index.md', 'Home'],
  ['/guide.md', 'Guide file'],
  ['/guide.html.md', 'Guide file'],
  ['/guide/index.md', 'Guide folder'],
  ['/faq.md', 'FAQ'],
  ['/faq/index.html.md', 'FAQ'],
  ['/sitemap.md', 'Home: site map'],
  ['/sitemap.html.md', 'Our map'],
])('%s is Markdown for anyone, and may be cached', async (path, title) => {
  for (const headers of [BROWSER, MARKDOWN]) {
    const response = await get(path, headers)
    expectMarkdown(response, title)
    expect(response.headers['cache-control']).toBeUndefined()
  }
})

test.each([
  [{ accept: 'TEXT/X-Markdown; charset=UTF-8' }, 'text/markdown'],
  [{ accept: 'text/html, text/markdown' }, 'text/markdown'],
  [{ accept: 'text/markdown;q=1.0, text/html;q=0.7, */*;q=0.1' }, 'text/markdown'],
  [{ accept: 'text/html, text/markdown;q=0.8' }, 'text/html'],
  [{ accept: 'text/markdown;q=0, */*' }, 'text/html'],
  [{ accept: 'application/json, text/plain, */*' }, 'text/html'],
  [CLAUDE, 'text/markdown'],
  [{ ...CLAUDE, accept: 'text/html, text/markdown;q=0.1' }, 'text/html'],
  [{ ...BROWSER, ...CLAUDE }, 'text/html'],
  [CHATGPT, 'text/plain'],
  [{ ...CHATGPT, ...MARKDOWN }, 'text/markdown'],
  [{ 'user-agent': 'Mozilla/5.0 (compatible; Googlebot/2.1)' }, 'text/html'],
])('%j gets %s', async (headers, type) => {
  const response = await get('/faq/', headers)
  if (type === 'text/html') expectHtml(response, 'FAQ')
  else expectMarkdown(response, 'FAQ', type)
})

test('ChatGPT gets a .md URL as plain text', async () => {
  expectMarkdown(await get('/faq.md', CHATGPT), 'FAQ', 'text/plain')
  expect((await get('/faq/index.md.plain')).status).toBe(404)
})

test('what has no Markdown is served as it is', async () => {
  expectHtml(await get('/skipped.html', MARKDOWN), 'Skipped')
  expect((await get('/data.json', MARKDOWN)).type).toBe('application/json')
  expect((await get('/SKILL.md')).text).toBe('# Kept   as *written*\n')
  expect((await get('/llms.txt', CLAUDE)).headers['content-type']).toBe('text/plain; charset=utf-8')
  for (const path of ['/nowhere', '/nowhere.md', '/skipped.md']) expect((await get(path, MARKDOWN)).status).toBe(404)
})

test("a folder's password guards every way to its Markdown", async () => {
  const authorization = `Basic ${btoa('reader:open')}`
  for (const path of ['/private', '/private/', '/private.md', '/private.html', '/private/index.md']) {
    for (const agent of [MARKDOWN, CHATGPT]) expect((await get(path, agent)).status, path).toBe(401)
    expectMarkdown(await get(path, { ...MARKDOWN, authorization }), 'Private')
  }
})

test("the user's own locations keep working", async () => {
  expect((await get('/shadowed', MARKDOWN)).text).toBe('own')
  expectHtml(await get('/alias', BROWSER), 'FAQ')
})

test("a location's own cache headers reach its HTML, and not its negotiated Markdown", async () => {
  expect((await get('/cached/', BROWSER)).headers['cache-control']).toBe('max-age=3600, public')
  for (const agent of [MARKDOWN, CHATGPT]) {
    const { headers, vary } = await get('/cached/', agent)
    expect([headers['cache-control'], headers.expires, vary.includes('accept')]).toEqual(['private', undefined, true])
  }
})

test('the policy blocks on every path but robots.txt and the excluded ones', async () => {
  const statuses = async (headers) =>
    Promise.all(
      ['/faq/', '/faq.md', '/data.json', '/robots.txt', '/skipped.html'].map(
        async (path) => (await get(path, headers)).status,
      ),
    )
  for (const name of ['Bytespider', 'KilnReader/2'])
    expect(await statuses({ 'user-agent': name })).toEqual([403, 403, 403, 200, 200])
  for (const headers of [CLAUDE, { ...BROWSER, 'user-agent': `${CHROME} KilnReader/2` }])
    expect(await statuses(headers)).toEqual([200, 200, 200, 200, 200])
  expect((await get('/', { 'user-agent': 'Bytespider' })).headers['cache-control']).toBe('private, no-store')
})

test('no client gets Markdown or a 403 that the middleware would not give it', async () => {
  const lane = agentlane(OPTIONS)
  const agents = Object.values(SAMPLES).flatMap((byName) => Object.values(byName).flat())
  let agreed = 0
  for (const userAgent of [...agents, ...PEOPLE, 'Acme "Bot" $1;']) {
    const headers = { 'user-agent': userAgent }
    const { status, type } = await get('/faq/', headers)
    const ours = await lane(new Request('http://site.test/faq/', { headers }), () => html(page('FAQ')))
    if (status === 200 && type === 'text/html') continue
    expect([status, status === 200 && type], userAgent).toEqual([
      ours.status,
      ours.ok && ours.headers.get('content-type').split(';')[0],
    ])
    agreed++
  }
  expect(agreed).toBeGreaterThan(0.8 * agents.length)
})

test('a site under a path works as one at the root does', async () => {
  const files = makeFolder({ 'site/docs/index.html': page('Docs'), 'site/index.html': page('Outside') })
  onTestFinished(files.remove)
  const { url, close } = await serve(files, 'site/docs', OPTIONS)
  onTestFinished(close)
  expectMarkdown(await send(url, '/docs/', MARKDOWN), 'Docs')
  expectHtml(await send(url, '/', { ...MARKDOWN, 'user-agent': 'Bytespider' }), 'Outside')
  expect((await send(url, '/docs/', { 'user-agent': 'Bytespider' })).status).toBe(403)
})

describe('conformance', () => {
  const files = makeFolder(staticSite('site'))
  let server: Awaited<ReturnType<typeof startNginx>>
  beforeAll(async () => {
    const own = `set $preload "";
      if ($uri ~ ^/guide/install) { set $preload '</style.css>; rel="preload"; as="style"'; }
      add_header Link $preload;
      add_header Vary Accept-Language;
      add_header Cache-Control "public, max-age=60";
      location = /old { return 301 /guide/install$is_args$args; }`
    server = await serve(files, 'site', { excludePaths: ['/api/*'] }, own)
  })
  afterAll(async () => {
    await server?.close()
    files.remove()
  })
  fileConformance(() => server.url, {
    "Zed's fetch tool gets Markdown as text/plain": {
      reason: 'a brand also names apps of people, which a map cannot tell',
      instead: async ({ get }) => expectHtml(await get('/guide', { 'user-agent': 'Zed/0.210.1' }), 'Guide'),
    },
    "an unlisted agent on Node's fetch is no browser, although it sets a language": {
      reason: 'the maps have no heuristic',
      instead: async ({ get }) => expectHtml(await get('/guide', { 'user-agent': 'AgentBot/1.0' }), 'Guide'),
    },
    'a redirect keeps its status, query and format': {
      reason: 'a redirect of /old does not cover /old.md',
      async instead({ get, url }) {
        expect((await get('/old.md')).status).toBe(404)
        expect((await get('/old?x=1', MARKDOWN)).headers.location).toBe(`${url}/guide/install?x=1`)
      },
    },
    'a missing page is a 404 in Markdown that points onward': OWN_404,
    'a 404 suggests the nearest page': OWN_404,
    'a section is one heading, and an unknown one lists them': {
      reason: 'nginx sends whole files',
      instead: async ({ get }) => expectMarkdown(await get('/guide/install.md?section=on-linux'), 'Install'),
    },
    'Markdown states its type, size and canonical page': {
      reason: 'nginx does not read the file',
      instead: ({ url }, holdsWith) =>
        holdsWith((response) =>
          withHeaders(response, { 'x-markdown-tokens': '1', link: `<${url}/guide/install>; rel="canonical"` }),
        ),
    },
    'negotiated Markdown varies on what decided it, and is private': {
      reason: "it has our Vary alone, without the site's",
      instead: (_, holdsWith) =>
        holdsWith((response) => ({ ...response, vary: [...response.vary, 'accept-language'] })),
    },
  })
})

test('Markdown answers HEAD and 304, and nginx has warned of nothing', async () => {
  const { headers } = await get('/faq/', MARKDOWN, { method: 'HEAD' })
  expect((await get('/faq/', { ...MARKDOWN, 'if-none-match': headers.etag })).status).toBe(304)
  expect((await get('/faq/', { ...BROWSER, 'if-none-match': headers.etag })).status).toBe(200)
  expect(nginx.errors()).not.toMatch(/\[(warn|crit|emerg|alert)\]/)
})
