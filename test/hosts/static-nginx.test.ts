// The nginx rules of docs/static-sites.md, read from that page and run in front of a built folder.
import { spawnSync } from 'node:child_process'
import { chmodSync, copyFileSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { BASE, page } from '../build/site.ts'
import { expectHtml, expectMarkdown } from '../conformance/expectations.ts'
import { ROOT, runCli } from '../support/cli.ts'
import { makeFolder } from '../support/folder.ts'
import { BROWSER, MARKDOWN, send } from '../support/http.ts'
import { startNginx } from './support/daemons.ts'
import { program } from './support/programs.ts'

const CLAUDE = { 'user-agent': 'Mozilla/5.0 (compatible; Claude-User/1.0)' }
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
  'site/data.json': '{}',
  passwords: 'reader:{PLAIN}open\n',
})
let nginx: Awaited<ReturnType<typeof startNginx>>
const get = (path, headers = {}, init = {}) => send(nginx.url, path, headers, init)

beforeAll(async () => {
  const at = (name) => join(work.path, name)
  expect((await runCli(['build', at('site'), '--base-url', BASE, '--exclude', '/skipped'])).code).toBe(0)
  // Started as root, nginx reads files as another user.
  chmodSync(work.path, 0o755)
  const defaults = spawnSync(program('nginx'), ['-V'], { encoding: 'utf8' }).stderr.match(/--conf-path=(\S+)/)[1]
  nginx = await startNginx((address, folder) => {
    copyFileSync(join(dirname(defaults), 'mime.types'), join(folder, 'mime.types'))
    return readFileSync(join(ROOT, 'docs/static-sites.md'), 'utf8')
      .match(/```nginx\n([\s\S]*?)```/)[1]
      .replace('listen 80;', `listen ${address};`)
      .replace('root /var/www/site;', `root ${at('site')};`)
      .replace(/\}\s*$/, `location /private/ { auth_basic private; auth_basic_user_file ${at('passwords')}; } }`)
  })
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
])('%s is HTML for people and private Markdown for agents', async (path, title) => {
  const [person, agent] = [await get(path, BROWSER), await get(path, MARKDOWN)]
  expectHtml(person, title)
  expect([person.vary, person.headers['cache-control']]).toEqual([['accept'], undefined])
  expectMarkdown(agent, title)
  expect(agent.headers).toMatchObject({
    'content-type': 'text/markdown; charset=utf-8',
    'cache-control': 'private',
    'x-content-type-options': 'nosniff',
    vary: 'Accept, User-Agent, Sec-Fetch-Dest',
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

test('Markdown answers HEAD and 304, and nginx has warned of nothing', async () => {
  const { headers } = await get('/faq/', MARKDOWN, { method: 'HEAD' })
  expect((await get('/faq/', { ...MARKDOWN, 'if-none-match': headers.etag })).status).toBe(304)
  expect((await get('/faq/', { ...BROWSER, 'if-none-match': headers.etag })).status).toBe(200)
  expect(nginx.errors()).not.toMatch(/\[(warn|crit|emerg|alert)\]/)
})
