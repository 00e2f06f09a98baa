// What `build --platform` writes, on each vendor's own local runtime.
import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { expectHtml, expectMarkdown } from '../conformance/expectations.ts'
import { ROOT, runCli } from '../support/cli.ts'
import { BROWSER, freePort, MARKDOWN, send } from '../support/http.ts'
import { MCP_HEADERS, toolCall } from '../support/mcp.ts'
import { ADDRESS, blocks, CI_COMMANDS, DEPLOYED_FOLDER } from '../support/tutorial.ts'
import { CLOUDFLARE_DIFFERENCES, NETLIFY_FAULTS, VERCEL_FAULTS } from './support/emulator-faults.ts'
import { pathWithNode24 } from './support/node24.ts'
import { installProject } from './support/project.ts'
import { FILE_MCP_RULES, fileConformance, staticSite } from './support/static-site.ts'

const REDIRECTS = '/old /guide/install 301\n/away https://login.example/start 302\n'
const INSTALL_HEADERS = {
  'Cache-Control': 'public, max-age=60',
  Vary: 'Accept-Language',
  Link: '</style.css>; rel="preload"; as="style"',
  'X-Release': '7',
}
const HEADERS = `/guide/install*\n${Object.entries(INSTALL_HEADERS)
  .map(([name, value]) => `  ${name}: ${value}\n`)
  .join('')}`
/** The user's own function: a page for GET, and an echo for POST. */
const OWN = `async (request) => request.method === 'POST' ? new Response(await request.text())
  : new Response('<title>Live</title><h1>Live</h1>', { headers: { 'content-type': 'text/html', vary: 'Cookie' } })`
const CLOUDFLARE_FILES = { 'dist/_redirects': `${REDIRECTS}/alias /guide 200\n`, 'dist/_headers': HEADERS }
const VERCEL = '--global-config ../vercel-config'
const WRANGLER = '--ip 127.0.0.1 --port $PORT --inspector-port 0'

const HOSTS = {
  netlify: {
    platform: 'netlify',
    start: 'node ../on-netlify.mjs',
    exceptions: NETLIFY_FAULTS,
    files: {
      'netlify.toml': '[build]\npublish = "dist"\n',
      'dist/_redirects': '/old /guide/install 301\n/alias /guide.html 200\n',
      'dist/_headers': HEADERS,
      'netlify/functions/live.mjs': `export default ${OWN}\nexport const config = { path: '/live' }`,
    },
  },
  vercel: {
    platform: 'vercel',
    start: `vercel build ${VERCEL} && node --no-experimental-require-module ../on-vercel.mjs`,
    exceptions: VERCEL_FAULTS,
    files: {
      'package.json': '{}',
      '.vercel/project.json': '{ "settings": {} }',
      'vercel.json': JSON.stringify({
        framework: null,
        outputDirectory: 'dist',
        cleanUrls: true,
        redirects: [
          { source: '/old', destination: '/guide/install', statusCode: 301 },
          { source: '/away', destination: 'https://login.example/start', statusCode: 302 },
        ],
        rewrites: [
          { source: '/alias', destination: '/guide' },
          { source: '/live', destination: '/api/live' },
        ],
        headers: [
          {
            source: '/guide/install(.*)',
            headers: Object.entries(INSTALL_HEADERS).map(([key, value]) => ({ key, value })),
          },
        ],
      }),
      'api/live.js': `export default ${OWN}\nexport const config = { runtime: 'edge' }`,
    },
  },
  'cloudflare-workers': {
    platform: 'cloudflare-workers --worker-first',
    exceptions: CLOUDFLARE_DIFFERENCES,
    start: `wrangler dev ${WRANGLER}`,
    files: CLOUDFLARE_FILES,
  },
  'cloudflare-own-worker': {
    platform: 'cloudflare',
    exceptions: CLOUDFLARE_DIFFERENCES,
    start: `wrangler dev ${WRANGLER}`,
    files: {
      ...CLOUDFLARE_FILES,
      'wrangler.toml': `name = "own"
        main = "src/index.js"
        compatibility_date = "2026-01-01"
        compatibility_flags = ["nodejs_compat"]
        assets = { directory = "dist", binding = "ASSETS", run_worker_first = true, not_found_handling = "404-page" }`,
      'src/index.js': `import { withAgentlane } from '../agentlane-cloudflare.js'
        const live = ${OWN}
        export default withAgentlane({
          fetch: (request, env) => (new URL(request.url).pathname === '/live' ? live(request) : env.ASSETS.fetch(request)),
        })`,
    },
  },
  'cloudflare-pages': {
    platform: 'cloudflare-pages',
    exceptions: CLOUDFLARE_DIFFERENCES,
    start: `wrangler pages dev dist --compatibility-date 2026-01-01 --compatibility-flag nodejs_compat ${WRANGLER}`,
    files: {
      ...CLOUDFLARE_FILES,
      'functions/live.js': `const answer = ${OWN}\nexport const onRequest = ({ request }) => answer(request)`,
    },
  },
}

/** Projects that only the tests at the end use. */
const VARIANTS = {
  'vercel-dev': HOSTS.vercel,
  'cloudflare-default': {
    files: {
      'dist/mcp.html': '<title>MCP</title><h1>MCP</h1>',
      ...Object.fromEntries(Array.from({ length: 30 }, (_, at) => [`dist/batch-${at}/index.html`, '<h1>Batch</h1>'])),
    },
  },
}

let project: Awaited<ReturnType<typeof installProject>>
beforeAll(async () => {
  const files = Object.entries({ ...HOSTS, ...VARIANTS }).flatMap(([name, host]) =>
    Object.entries({ ...staticSite('dist'), ...host.files }).map(([file, text]) => [`${name}/${file}`, text]),
  )
  project = await installProject('test/hosts/platforms', {
    files: Object.fromEntries(files),
    env: { PATH: pathWithNode24() },
  })
})

/** Runs shell commands in a project's folder. The last one starts a server on $PORT. */
async function startIn(name, commands) {
  // No install script has run to link Deno's binary, and Netlify would download one.
  const deno = join(project.path, 'node_modules/@deno')
  const env = {
    PATH: join(deno, readdirSync(deno).sort()[0]) + delimiter + pathWithNode24(),
    HOME: project.path,
    ORIGIN_PORT: String(await freePort()),
    CLOUDFLARE_CF_FETCH_ENABLED: 'false',
    WRANGLER_HIDE_BANNER: 'true',
    WRANGLER_SEND_METRICS: 'false',
    VERCEL_TELEMETRY_DISABLED: '1',
    NO_UPDATE_NOTIFIER: '1',
  }
  return project.start(['sh', '-c', [`cd ${name}`, ...commands].join(' && ')], { env })
}

function startHost(name, { platform, start } = HOSTS[name]) {
  const build = `agentlane build dist --base-url http://127.0.0.1:$PORT --exclude '/api/*' --policy bytespider=block`
  return startIn(name, [`${build} --platform ${platform}`, start])
}

describe.each(Object.keys(HOSTS))('%s', (name) => {
  let server: Awaited<ReturnType<typeof startHost>>
  const get = (path, headers = {}, init = {}) => send(server.url, path, headers, init)
  const startAndWait = async () => {
    server = await startHost(name)
    await vi
      .waitFor(async () => expect((await get('/', MARKDOWN)).type).toBe('text/markdown'), 120_000)
      .catch(async (cause) => {
        await server.close()
        throw new Error(`${name} gave no Markdown:\n${server.output()}`, { cause })
      })
  }
  beforeAll(() =>
    startAndWait().catch((error) => {
      // On rare occasions wrangler closes its port again before it has loaded the Worker.
      if (error.cause?.code !== 'ECONNREFUSED') throw error
      console.warn(error.message)
      return startAndWait()
    }),
  )
  afterAll(() => server?.close())

  fileConformance(() => server.url, HOSTS[name].exceptions, FILE_MCP_RULES)

  test.each([
    ['/', 'Home'],
    ['/docs/1.0', 'Release'],
    ['/legacy.html', 'Legacy'],
    ['/by-hand', 'By hand'],
  ])('%s is Markdown for text/markdown;q=1.0, after any redirect of the host', async (path, title) => {
    const response = await fetch(server.url + path, { headers: { accept: 'text/markdown;q=1.0, text/html;q=0.7' } })
    expect((await response.text()).split('\n')).toContain(`# ${title}`)
    expect(response.headers.get('content-type')).toBe('text/markdown; charset=utf-8')
    expect(Number(response.headers.get('x-markdown-tokens'))).toBeGreaterThan(0)
    expect(response.headers.get('cache-control')).toContain('private')
  })

  test('a person gets the built file byte for byte, and never Markdown', async () => {
    await get('/guide/install', MARKDOWN)
    const { status, raw } = await get('/guide/install', BROWSER)
    expect([status, raw]).toEqual([200, readFileSync(join(project.path, name, 'dist/guide/install.html'))])
  })

  test("a page's Markdown is its built file, with the page's opt-out", async () => {
    const { text, headers } = await get('/draft', MARKDOWN)
    expect([text, headers['x-robots-tag']]).toEqual([
      readFileSync(join(project.path, name, 'dist/draft.md'), 'utf8'),
      'noindex',
    ])
  })

  test('a long page links to its sections', async () => {
    const [link] = (await get('/long', MARKDOWN)).text.match(/\/long\S*section=two/)
    expect((await get(link)).text).toMatch(/^(?![\s\S]*## One)[\s\S]*## Two/)
  })

  test("search's link to a definition gives that definition", async () => {
    const { results } = JSON.parse(
      (await get('/.well-known/search?q=kiln.fire+heats', { accept: 'application/json' })).text,
    )
    expect(results[0].url).toBe(`${server.url}/reference.md?section=kiln.fire`)
    const { text } = await get(results[0].url.slice(server.url.length))
    expect([text.includes('Heats.'), text.includes('Waits.')]).toEqual([true, false])
    expect((await get('/llms.txt')).text).toContain('/.well-known/search')
  })

  test("the user's rewrite keeps working", async () => {
    expectHtml(await get('/alias', BROWSER), 'Guide')
    expectMarkdown(await get('/alias', MARKDOWN), 'Guide')
  })

  if (Object.values(HOSTS[name].files).join().includes('Live')) {
    test("the user's function keeps working", async () => {
      const person = await get('/live', BROWSER)
      expectHtml(person, 'Live')
      expect(person.vary).toContain('cookie')
      expectMarkdown(await get('/live', MARKDOWN), 'Live')
      expect(
        (await get('/live', { ...MARKDOWN, 'content-type': 'text/plain' }, { method: 'POST', body: 'sent' })).text,
      ).toBe('sent')
    })
  }

  test('the policy blocks, and is stated once', async () => {
    expect((await get('/guide', { 'user-agent': 'Bytespider' })).status).toBe(403)
    expect((await get('/robots.txt')).text.match(/bytespider/gi)).toHaveLength(1)
  })

  test("an agent's visit is one log line, which report reads, and a person's is none", async () => {
    await get('/legacy', BROWSER)
    await get('/reference', { 'user-agent': 'PerplexityBot/1.0' })
    await vi.waitFor(() => expect(server.output()).toContain('PerplexityBot'), 10_000)
    const lines = server.output().match(/\{"time".*\}/g)
    expect(new Set(lines.map((line) => JSON.parse(line).client))).toEqual(new Set(['agent']))
    const input = lines.filter((line) => line.includes('PerplexityBot')).join('\n')
    const { pages } = JSON.parse((await runCli(['report', '-', '--json'], { input })).stdout)
    expect(pages).toMatchObject([{ path: '/reference', requests: 1 }])
  })
})

test("the tutorial's CI deploys a site to Netlify that answers agents and logs their searches for the report", async () => {
  const folder = join(project.path, 'tutorial')
  cpSync(join(ROOT, 'examples/site'), join(folder, 'dist'), { recursive: true })
  project.write('tutorial/questions.jsonl', blocks('json')[0])
  // Netlify's local runtime takes the folder from netlify.toml, where `netlify deploy` takes it from --dir.
  project.write('tutorial/netlify.toml', `[build]\npublish = "${DEPLOYED_FOLDER}"\n`)
  const steps = CI_COMMANDS.map((line) => line.replace('npx ', '').replace(ADDRESS, 'http://127.0.0.1:$PORT'))
  const server = await startIn('tutorial', [...steps, HOSTS.netlify.start])
  onTestFinished(server.close)
  const get = (path) => send(server.url, path, { 'user-agent': 'Claude-User' })
  await vi.waitFor(async () => expectMarkdown(await get('/guide/retries'), 'Retries'), 120_000)
  expect((await get('/.well-known/search?q=where+do+failed+jobs+go')).text).toContain('for 14 days')

  await vi.waitFor(() => expect(server.output()).toContain('failed jobs'), 10_000)
  const input = server
    .output()
    .match(/\{"time".*\}/g)
    .join('\n')
  const { searches } = JSON.parse((await runCli(['report', '-', '--json'], { input })).stdout)
  expect(searches).toMatchObject([{ query: 'where do failed jobs go', top: '/guide/retries' }])
}, 300_000)

test('vercel dev finds the middleware and runs it', async () => {
  rmSync(join(project.path, 'vercel-dev/.vercel'), { recursive: true })
  const start = `vercel dev --local --listen 127.0.0.1:$PORT ${VERCEL}`
  const { url, close } = await startHost('vercel-dev', { platform: 'vercel', start })
  onTestFinished(close)
  expectMarkdown(await send(url, '/guide', MARKDOWN), 'Guide')
  const person = await send(url, '/guide', BROWSER)
  expectHtml(person, 'Guide')
  expect(person.vary).toContain('accept')

  // As when agentlane is not among the project's dependencies.
  project.write('vercel-dev/agentlane-vercel.mjs', "import 'a-package-that-is-missing'")
  await vi.waitFor(async () => expectHtml(await send(url, '/guide', MARKDOWN), 'Guide'), 60_000)
}, 300_000)

test('by default Cloudflare serves every file without the Worker, which answers the rest', async () => {
  // So low a limit leaves out the copies under short names.
  const platform = 'cloudflare-workers --max-files 150'
  const server = await startHost('cloudflare-default', { platform, start: `wrangler dev ${WRANGLER}` })
  onTestFinished(server.close)
  const get = (path, headers, init) => send(server.url, path, headers, init)
  await vi.waitFor(async () => expect((await get('/')).status).toBe(200), 120_000)
  const agent = { 'user-agent': 'PerplexityBot/1.0' }
  expectHtml(await get('/guide', agent), 'Guide')
  expectHtml(await get('/mcp', agent), 'MCP')
  expectMarkdown(await get('/guide.md', agent), 'Guide')
  expect(await get('/gone', { ...BROWSER, ...agent })).toMatchObject({ status: 404, type: 'text/html' })

  expect(existsSync(join(project.path, 'cloudflare-default/dist/docs/1.0.md'))).toBe(false)
  expectMarkdown(await get('/docs/1.0.md'), 'Release')
  expect((await get('/guide/instal', MARKDOWN)).text).toContain('/guide/install.md')
  expect((await get('/.well-known/search?q=kiln.fire')).text).toContain('Heats.')
  const call = { method: 'POST', body: toolCall('search', { query: 'kiln.fire' }) }
  expect((await get('/agentlane-mcp', MCP_HEADERS, call)).text).toContain('Heats.')
  await vi.waitFor(() => expect(server.output()).toContain('kiln.fire'), 10_000)
  expect(server.output()).not.toContain('PerplexityBot')
}, 300_000)
