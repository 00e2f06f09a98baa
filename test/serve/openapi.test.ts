// An API's pages behind the middleware: how they are found and served, and who may read them.
import { afterEach, expect, test, vi } from 'vitest'
import { page, site } from '../support/site.ts'

const MARKDOWN = { accept: 'text/markdown' }
const DESCRIPTION = JSON.stringify({
  openapi: '3.0.3',
  info: { title: 'Loom API', version: '1' },
  paths: {
    '/bolts': {
      post: {
        operationId: 'weaveBolt',
        summary: 'Weave a bolt',
        responses: { 409: { description: 'The shuttle is jammed.' } },
      },
    },
  },
})
const json = () => new Response(DESCRIPTION, { headers: { 'content-type': 'application/json' } })
const VIEWER = '<!doctype html><title>API</title><redoc spec-url="/specs/v2.json"></redoc><script src="/r.js"></script>'
const SHELL = '<!doctype html><title>App</title><div id="root"></div><script src="/app.js"></script>'
const routes = {
  '/': page('Loom', '<p>See <a href="/reference">the API</a>.</p>'),
  '/reference': VIEWER,
  '/specs/v2.json': json,
}
const quiet = { onError() {} }

afterEach(() => vi.useRealTimers())

test("a viewer's operations are listed, searched and served, and the viewer has the overview", async () => {
  const { get } = site(routes)
  expect((await get('/reference', MARKDOWN)).text).toContain('[Weave a bolt](https://site.test/specs/v2/weaveBolt.md)')
  expect((await get('/llms.txt')).text).toContain('(https://site.test/specs/v2/weaveBolt.md): POST /bolts')
  expect((await get('/.well-known/search?q=shuttle+jammed')).text).toContain('/specs/v2/weaveBolt.md')
  expect(await get('/specs/v2/weaveBolt.md')).toMatchObject({
    status: 200,
    type: 'text/markdown',
    text: expect.stringContaining("curl -X POST 'https://site.test/bolts'"),
  })
  expect((await get('/specs/v2/weaveBolt.md?section=errors')).text).toMatch(
    /## Errors\n\n- `409`: The shuttle is jammed.\n$/,
  )
  expect((await get('/specs/v2/weaveBolt', MARKDOWN)).status).toBe(200)
  expect((await get('/specs/v2/weaveBolt', { accept: 'text/html', 'sec-fetch-mode': 'navigate' })).status).toBe(404)
  expect((await get('/specs/v2/other.md')).status).toBe(404)
})

test.each([
  ['without a crawl', { crawl: false }, {}],
  ['beside site.pages', { pages: ['/'] }, {}],
  ['on an app that has a shell at every path', {}, { '*': SHELL, '/robots.txt': new Response(null, { status: 404 }) }],
])('a named description is served %s', async (_, options, more) => {
  const { get } = site(
    { '/': page('Loom'), '/specs/v2.json': json, ...more },
    { ...quiet, site: { openapi: '/specs/v2.json', ...options } },
  )
  expect((await get('/specs/v2/weaveBolt.md')).text).toContain('`POST /bolts`')
})

test('once the description is behind a login, only those who may read it get its pages', async () => {
  vi.useFakeTimers({ toFake: ['Date'] })
  let isOpen = true
  const guarded = (request) =>
    isOpen || request.headers.get('cookie') === 'id=ada' ? json() : new Response(null, { status: 401 })
  const { get } = site({ ...routes, '/specs/v2.json': guarded }, quiet)
  expect((await get('/llms.txt')).text).toContain('weaveBolt')
  isOpen = false
  const member = await get('/specs/v2/weaveBolt?format=md', { cookie: 'id=ada' })
  expect(member).toMatchObject({ status: 200, headers: { 'cache-control': expect.stringContaining('private') } })
  vi.setSystemTime(Date.now() + 61_000)
  for (const path of ['/specs/v2/weaveBolt.md', '/specs/v2.md', '/reference.md', '/.well-known/search?q=weave'])
    expect((await get(path)).text).not.toMatch(/POST \/bolts|Weave a bolt/)
})

test('a description that is broken or excluded costs an error, and the other pages are listed', async () => {
  const errors = []
  const options = { onError: ({ message }) => errors.push(message), site: { openapi: ['/api/openapi.json'] } }
  const { get } = site({ ...routes, '/specs/v2.json': () => new Response('openapi: 3.0.0\npaths: [') }, options)
  expect((await get('/llms.txt')).text).toContain('/reference.md')
  expect(errors).toEqual([
    expect.stringMatching(/^\/specs\/v2\.json:\d+:\d+: /),
    expect.stringContaining('excludePaths covers it'),
  ])
})

test('a description that robots.txt disallows is not requested', async () => {
  const robots = () => new Response('User-agent: *\nDisallow: /*.json$\n')
  const { get, paths } = site({ ...routes, '/robots.txt': robots }, quiet)
  expect((await get('/llms.txt')).text).toContain('/reference.md')
  expect(paths()).not.toContain('/specs/v2.json')
})
