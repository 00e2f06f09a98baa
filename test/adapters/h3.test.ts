import { getRequestListener } from '@hono/node-server'
import { agentlane } from 'agentlane/h3'
import { createApp, eventHandler, getRequestIP as getRequestIP1, toNodeListener, toWebHandler } from 'h3'
import { getRequestIP, H3, HTTPError, html } from 'h3-v2'
import { toNodeHandler } from 'h3-v2/node'
import { expect, onTestFinished, test, vi } from 'vitest'
import { expectMarkdown } from '../conformance/expectations.ts'
import { expectSnippets } from '../conformance/snippets.ts'
import { conformance } from '../conformance/suite.ts'
import { BROWSER, listen, MARKDOWN } from '../support/http.ts'
import { page } from '../support/site.ts'
import version1 from './apps/h3-v1.mjs'
import version2 from './apps/h3-v2.mjs'
import { serveForTest } from './apps/serve.ts'

conformance('h3 1', { start: () => listen(toNodeListener(version1)) })
conformance('h3 2 on Node', { start: () => listen(toNodeHandler(version2)) })
conformance('h3 2 by app.fetch alone', {
  start: () => listen(getRequestListener((request) => version2.fetch(request), { overrideGlobalObjects: false })),
})

test('the docs show these apps', () => {
  expectSnippets('docs/frameworks.md', 'h3', 'test/adapters/apps/h3-v2.mjs')
  expectSnippets('docs/frameworks.md', 'h3', 'test/adapters/apps/h3-v1.mjs')
})

const asHtml = (event, text) => {
  event.res.headers.set('content-type', 'text/html')
  return text
}

test.each([
  [
    'h3 1',
    () => {
      const home = eventHandler((event) => (event.path === '/' ? page(`For ${getRequestIP1(event)}`) : undefined))
      return toNodeListener(createApp().use('/docs', agentlane()).use('/docs', home))
    },
  ],
  [
    'h3 2',
    () => {
      const docs = new H3().use(agentlane()).get('/', (event) => asHtml(event, page(`For ${getRequestIP(event)}`)))
      return toNodeHandler(new H3().mount('/docs', docs))
    },
  ],
])("%s under a prefix has the visitor's address, and the index another", async (_, create) => {
  const { get, url } = await serveForTest(create())
  expectMarkdown(await get('/docs/index.md'), 'For 127.0.0.1')
  expect((await get('/docs/llms.txt')).text).toContain(`[For 192.0.2.1](${url}/docs/index.md)`)
})

test("h3 1's web handler serves people, and says why it cannot serve agents", async () => {
  const onError = vi.fn()
  const handler = toWebHandler(
    createApp({ onError })
      .use(agentlane())
      .use(eventHandler(() => page('A'))),
  )
  const silenced = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => silenced.mockRestore())
  expect(await (await handler(new Request('http://site.example/a', { headers: BROWSER }))).text()).toBe(page('A'))
  expect((await handler(new Request('http://site.example/a.md'))).status).toBe(500)
  expect(onError.mock.calls[0][0].message).toContain('no Node server accepted this request')
})

test('h3 2 adds to whatever a handler returns, and reports what it throws', async () => {
  const onVisit = vi.fn()
  const app = new H3()
    .use(agentlane({ onVisit }))
    .get('/text', (event) => asHtml(event, page('A')))
    .get('/helper', () => html`<h1>A</h1>`)
    .get('/json', () => ({ status: 500, headers: {} }))
    .get('/closed', () => Promise.reject(new HTTPError({ status: 403 })))
  const headersOf = async (path) => (await app.request(path, { headers: BROWSER })).headers
  for (const path of ['/text', '/helper']) {
    const headers = await headersOf(path)
    expect([headers.get('vary'), headers.get('link')]).toEqual(['Accept', expect.stringContaining(`${path}.md`)])
  }
  expect((await headersOf('/json')).get('link')).toBeNull()
  await headersOf('/closed')
  await headersOf('/nothing')
  expect(onVisit.mock.calls.map(([visit]) => visit.status)).toEqual([200, 200, 403, 404])
})

test("h3 2 does not lay an earlier middleware's headers over the Markdown's", async () => {
  const app = new H3()
    .use((event) => {
      event.res.headers.set('cache-control', 'public, max-age=60')
      event.res.headers.set('set-cookie', 'a=1')
    })
    .use(agentlane())
    .get('/a', (event) => asHtml(event, page(`For ${getRequestIP(event)}`)))
  const request = Object.assign(new Request('http://site.example/a', { headers: MARKDOWN }), { ip: '203.0.113.9' })
  const response = await app.fetch(request)
  expect(await response.text()).toContain('# For 203.0.113.9')
  expect(response.headers.get('cache-control')).toMatch(/private/)
  expect(response.headers.getSetCookie()).toEqual(['a=1'])
})
