import { getRequestListener } from '@hono/node-server'
import { getConnInfo } from '@hono/node-server/conninfo'
import { agentlane } from 'agentlane/hono'
import { Hono } from 'hono'
import { basicAuth } from 'hono/basic-auth'
import { compress } from 'hono/compress'
import { cors } from 'hono/cors'
import { describe, expect, test, vi } from 'vitest'
import { expectMarkdown } from '../conformance/expectations.ts'
import { needsLogin, respond } from '../conformance/site.mjs'
import { expectSnippets } from '../conformance/snippets.ts'
import { conformance } from '../conformance/suite.ts'
import { BROWSER, listen, MARKDOWN } from '../support/http.ts'
import { page } from '../support/site.ts'
import onNode from './apps/hono.mjs'
import anywhere from './apps/hono-anywhere.mjs'
import { serveForTest } from './apps/serve.ts'

conformance('Hono on Node', { start: () => listen(getRequestListener(onNode.fetch)) })
conformance('Hono by app.fetch alone', {
  start: () => listen(getRequestListener((request) => anywhere.fetch(request))),
})
conformance('Hono under /docs, after compression and the login check', {
  basePath: '/docs',
  start() {
    const app = new Hono()
      .use(compress({ threshold: 0 }))
      .use((c, next) => (needsLogin(c.req.path, c.req.header('cookie')) ? c.text('Sign in', 401) : next()))
    app
      .basePath('/docs')
      .use(agentlane())
      .all('*', (c) => respond(c.req.raw, '/docs'))
    return listen(getRequestListener(app.fetch))
  },
})

test('the docs show this app', () => {
  expectSnippets('docs/frameworks.md', 'Hono', 'test/adapters/apps/hono-anywhere.mjs')
})

test("on Node, the page request has the visitor's connection", async () => {
  const app = new Hono().use(agentlane()).get('/a', (c) => c.html(page(getConnInfo(c).remote.address)))
  expectMarkdown(await (await serveForTest(getRequestListener(app.fetch))).get('/a.md'), '127.0.0.1')
})

describe('under app.request', () => {
  test('with the app, earlier middleware guards .md URLs and keeps its headers', async () => {
    const app = new Hono()
    app.use(cors({ origin: ['https://app.example'] }))
    app.use('/admin', basicAuth({ username: 'a', password: 'b' }))
    app.use(agentlane({ app, site: { pages: ['/admin'] } }))
    app.get('/:name{admin|open}', (c) => c.html(page(c.req.param('name'))))
    expect((await app.request('/admin.md')).status).toBe(401)
    const signedIn = await app.request('/admin.md', { headers: { authorization: `Basic ${btoa('a:b')}` } })
    expect(await signedIn.text()).toContain('# admin')
    for (const path of ['/open', '/sitemap.md']) {
      const { headers } = await app.request(path, { headers: { ...MARKDOWN, origin: 'https://app.example' } })
      expect(headers.get('access-control-allow-origin')).toBe('https://app.example')
      expect(headers.get('vary')).toMatch(path === '/open' ? /Origin.*User-Agent|User-Agent.*Origin/ : /Origin/)
    }
  })

  test("bindings and waitUntil reach the page, and the index has not the visitor's address", async () => {
    const app = new Hono()
    app.use(agentlane({ app, onVisit() {} }))
    app.get('/', (c) => c.html(page(`${c.env.NAME} ${c.env.remoteAddr.hostname} ${c.executionCtx.name}`)))
    const context = { name: 'context', waitUntil: vi.fn() }
    const get = async (path, headers = {}) =>
      (await app.request(path, { headers }, { NAME: 'Bound', remoteAddr: { hostname: '10.0.0.1' } }, context)).text()
    await get('/', BROWSER)
    expect(context.waitUntil).toHaveBeenCalledTimes(1)
    expect(await get('/index.md')).toContain('# Bound 10.0.0.1 context')
    expect(await get('/llms.txt')).toContain('Bound 192.0.2.1 context')
  })

  test('a fetched response, whose headers are immutable, gets Vary and Link', async () => {
    const app = new Hono().use(agentlane()).get('/a', () => fetch('data:text/html,<h1>A</h1>'))
    const response = await app.request('/a', { headers: BROWSER })
    expect([response.headers.get('vary'), await response.text()]).toEqual(['Accept', '<h1>A</h1>'])
    expect(response.headers.get('link')).toContain('/a.md')
  })

  describe('without the app', () => {
    const app = new Hono()
      .use(agentlane())
      .all('/guide/install', (c) => respond(c.req.raw))
      .all('/SKILL.md', (c) => respond(c.req.raw))
      .onError((error, c) => c.text(error.message, 500))

    test('pages are negotiated, a missing one is a 404, and a real .md file is served', async () => {
      const response = await app.request('/guide/install', { headers: { ...MARKDOWN, 'if-none-match': '"v1"' } })
      expect(await response.text()).toContain('# Install')
      expect(response.headers.get('etag')).not.toBe('"v1"')
      const missing = await app.request('/nothing', { headers: MARKDOWN })
      expect([missing.status, missing.headers.get('content-type')]).toEqual([404, 'text/markdown; charset=utf-8'])
      expect(await (await app.request('/SKILL.md')).text()).toContain('*written*')
    })

    test.each(['/guide/install.md', '/llms.txt'])('%s is an error that says what to write', async (path) => {
      expect(await (await app.request(path)).text()).toContain('app.use(agentlane({ app }))')
    })
  })
})

test.each([
  [{ app: {} }, /^app: /],
  [{ app: new Hono(), exclude: [] }, /^exclude: /],
  ['docs', /^options: /],
])('wrong options %# throw at start-up', (options, message) => expect(() => agentlane(options)).toThrow(message))
