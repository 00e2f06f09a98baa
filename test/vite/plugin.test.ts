import { build, createLogger, createServer, preview } from 'vite'
import { describe, expect, onTestFinished, test } from 'vitest'
import { agentlane } from '../../src/adapters/vite.ts'
import { toRequest } from '../../src/http/messages.ts'
import { sendResponse } from '../../src/node/http/send-response.ts'
import { plainRequest } from '../../src/node/http/translate.ts'
import { page, site } from '../build/site.ts'
import { expectHtml, expectMarkdown } from '../conformance/expectations.ts'
import { needsLogin, respond } from '../conformance/site.mjs'
import { expectSnippets } from '../conformance/snippets.ts'
import { conformance } from '../conformance/suite.ts'
import { makeFolder } from '../support/folder.ts'
import { BROWSER, freePort, MARKDOWN, send } from '../support/http.ts'
import documented from './vite.config.js'

const QUIET = { configFile: false, logLevel: 'silent' }

/** The conformance site, added as a framework's plugin adds its own. */
function framework(basePath) {
  const install = ({ middlewares }) => {
    middlewares.use((req, res, next) =>
      needsLogin(req.url.split('?')[0], req.headers.cookie) ? res.writeHead(401).end('Log in') : next(),
    )
    middlewares.use((req, res) => sendResponse(res, respond(toRequest(plainRequest(req, req.url)), basePath)))
  }
  return { name: 'framework', configureServer: install, configurePreviewServer: install }
}

const SERVERS = {
  dev: async (config) => (await createServer({ ...config, optimizeDeps: { noDiscovery: true } })).listen(),
  preview,
}

async function start(kind, config) {
  const address = { host: '127.0.0.1', port: await freePort(), cors: false }
  const server = await SERVERS[kind]({ ...QUIET, server: { ...address, ws: false }, preview: address, ...config })
  return { url: `http://127.0.0.1:${server.httpServer.address().port}`, close: () => server.close() }
}

for (const [kind, basePath] of [
  ['dev', '/docs'],
  ['preview', ''],
]) {
  conformance(`vite ${kind}${basePath && ` under ${basePath}`}`, {
    basePath,
    async start() {
      const root = makeFolder({ 'dist/empty.txt': '' })
      // The plugin comes first wherever it stands in the list.
      const plugins = [framework(basePath), ...documented.plugins]
      const server = await start(kind, { root: root.path, base: `${basePath}/`, plugins })
      return { url: server.url, close: () => server.close().then(root.remove) }
    },
  })
}

test('the docs show what is run here', () => {
  expectSnippets('docs/vite-astro-sveltekit.md', 'Vite', 'test/vite/vite.config.js')
})

test('a wrong option throws when the config is read', () => {
  expect(() => agentlane({ announce: 'yes' })).toThrow('announce: "yes" is not true or false')
})

describe('a project of HTML pages', () => {
  const FILES = {
    'index.html': page('Home', '<p><a href="guide/">Guide</a></p><script type="module" src="/main.js"></script>'),
    'guide/index.html': page('Guide'),
    'main.js': "import notes from './notes.md?raw'\nconsole.log(notes)",
    'notes.md': '# Notes\n',
    'public/terms.html': page('Terms'),
    'public/terms.md': '# Terms, by hand\n',
  }
  const configOf = (root, more = {}) => ({
    ...QUIET,
    ...documented,
    root: root.path,
    appType: 'mpa',
    build: { rollupOptions: { input: [root.at('index.html'), root.at('guide/index.html')] } },
    ...more,
  })
  async function visit(kind, config) {
    const { url, close } = await start(kind, config)
    onTestFinished(close)
    return (path, headers) => send(url, path, headers)
  }

  test('in development is negotiated, and Markdown can still be imported', async () => {
    const get = await visit('dev', configOf(site(FILES), { plugins: [agentlane({ site: { crawl: true } })] }))
    expectHtml(await get('/guide/', BROWSER), 'Guide')
    expectMarkdown(await get('/guide/', MARKDOWN), 'Guide')
    expectMarkdown(await get('/guide.md'), 'Guide')
    expect((await get('/llms.txt')).text).toMatch(/\(http:\/\/127\.0\.0\.1:\d+\/guide\/index\.md\)/)
    const module = await get('/notes.md?import&raw', { ...BROWSER, accept: '*/*', 'sec-fetch-dest': 'script' })
    expect([module.type, module.text]).toEqual(['text/javascript', expect.stringContaining('export default "# Notes')])
  })

  test('is built with its .md and index files, which the preview serves', async () => {
    const root = site(FILES)
    const config = configOf(root, { base: '/docs/' })
    await build(config)
    for (const name of ['index', 'guide/index', 'terms']) {
      expect(root.read('dist/llms.txt')).toContain(`(https://example.com/docs/${name}.md)`)
    }
    expect(root.read('dist/terms.md')).toBe(FILES['public/terms.md'])
    const get = await visit('preview', config)
    expect((await get('/docs/guide/index.md')).text).toBe(root.read('dist/guide/index.md'))
    expectMarkdown(await get('/docs/guide/', MARKDOWN), 'Guide')
    expectHtml(await get('/docs/guide/', BROWSER), 'Guide')
  })

  test('is built without a base URL too, with a warning', async () => {
    const root = site(FILES)
    const warnings = []
    const customLogger = { ...createLogger('silent'), warn: (message) => warnings.push(message) }
    await build(configOf(root, { base: './', plugins: [agentlane()], customLogger }))
    expect(root.read('dist/index.md')).toContain('[Guide](/guide/index.md)')
    expect(warnings).toEqual([expect.stringContaining('site.baseUrl is not set')])
  })

  test.each([{ ssr: 'main.js' }, { lib: { entry: 'main.js', formats: ['es'] } }])('%j builds no site', async (kind) => {
    const root = site(FILES)
    await build(configOf(root, { build: kind }))
    expect([root.has('dist/terms.html'), root.has('dist/llms.txt')]).toEqual([true, false])
  })
})
