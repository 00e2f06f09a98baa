import { agentlane } from 'agentlane/koa'
import Koa from 'koa'
import { expect, test } from 'vitest'
import { expectMarkdown } from '../conformance/expectations.ts'
import { expectSnippets } from '../conformance/snippets.ts'
import { conformance } from '../conformance/suite.ts'
import { listen } from '../support/http.ts'
import { page } from '../support/site.ts'
import app from './apps/koa.mjs'
import { serveForTest } from './apps/serve.ts'

conformance('Koa', { start: () => listen(app.callback()) })

test('the docs show this app', () => expectSnippets('docs/frameworks.md', 'Koa', 'test/adapters/apps/koa.mjs'))

test("under a mount, earlier middleware sees the Markdown, and Koa's own 404 becomes ours", async () => {
  const mount = async (ctx, next) => {
    ctx.path = ctx.path.slice('/docs'.length) || '/'
    ctx.vary('Origin')
    await next()
    ctx.set('x-seen', `${ctx.status} ${ctx.type}`)
  }
  const home = (ctx) => {
    if (ctx.path === '/') ctx.body = page(`For ${ctx.ip}`)
  }
  const { get, url } = await serveForTest(new Koa().use(mount).use(agentlane()).use(home).callback())
  const response = await get('/docs/index.md')
  expectMarkdown(response, 'For 127.0.0.1')
  expect(response.headers['x-seen']).toBe('200 text/markdown')
  expect((await get('/docs/nothing.md')).text).toContain(`${url}/docs/llms.txt`)
  expect((await get('/docs/llms.txt')).vary).toContain('origin')
})
