import { expect, test } from 'vitest'
import { createLane } from '../../src/serve/lane.ts'
import { renderPage } from '../../src/site/page/render.ts'
import { BROWSER, MARKDOWN } from '../support/http.ts'
import { html, page, site } from '../support/site.ts'

const withHeaders = (headers, options = {}) =>
  site({ '/a': () => html(page('A'), headers) }, { site: { pages: ['/a'] }, ...options })
const COOKIE = { cookie: 'user=1' }

test.each([
  [undefined, '/a', MARKDOWN, {}, 'private'],
  ['public, max-age=60, s-maxage=600', '/a', MARKDOWN, {}, 'private, max-age=60'],
  ['private="set-cookie, x", no-cache', '/a', MARKDOWN, {}, 'private, no-cache'],
  ['no-store', '/a', MARKDOWN, {}, 'private, no-store'],
  ['public, max-age=60', '/a.md', COOKIE, {}, 'public, max-age=60'],
  [undefined, '/a.md', {}, {}, undefined],
  [undefined, '/a.md', COOKIE, {}, 'private'],
  [undefined, '/a.md', { authorization: 'Bearer x' }, {}, 'private'],
  ['public, max-age=60', '/a', MARKDOWN, { sharedCache: true }, 'public, max-age=60'],
  [undefined, '/a', { ...MARKDOWN, ...COOKIE }, { sharedCache: true }, 'private'],
])('the policy %s at %s for %j with %j becomes %s', async (policy, path, headers, options, expected) => {
  const { get } = withHeaders(policy ? { 'cache-control': policy } : {}, options)
  expect((await get(path, headers)).headers['cache-control']).toBe(expected)
})

test('negotiated Markdown has none of the headers that overrule Cache-Control at a CDN', async () => {
  const names = [
    'cdn-cache-control',
    'vercel-cdn-cache-control',
    'surrogate-control',
    'x-accel-expires',
    'akamai-cache-control',
    'x-litespeed-cache-control',
  ]
  const { get } = withHeaders(Object.fromEntries(names.map((name) => [name, 'max-age=60'])))
  expect(Object.keys((await get('/a', MARKDOWN)).headers).filter((name) => names.includes(name))).toEqual([])
  expect(Object.keys((await get('/a.md')).headers)).toEqual(expect.arrayContaining(names))
})

test("the site's own negotiated Markdown is private too", async () => {
  const own = () => new Response('# A', { headers: { 'content-type': 'text/markdown', 'cache-control': 'public' } })
  expect((await site({ '/a': own }).get('/a', MARKDOWN)).headers['cache-control']).toBe('private')
})

test('Vary is merged, and with sharedCache HTML has the list that Markdown has', async () => {
  expect((await withHeaders({ vary: 'Cookie, accept' }).get('/a', BROWSER)).headers.vary).toBe('Cookie, accept')
  expect((await withHeaders({ vary: '*' }).get('/a', MARKDOWN)).headers.vary).toBe('*')
  const { get } = withHeaders({ vary: 'Cookie' }, { sharedCache: true })
  const { vary } = (await get('/a', MARKDOWN)).headers
  expect(vary).toMatch(/^Cookie, Accept, .*User-Agent/)
  expect((await get('/a', BROWSER)).headers.vary).toBe(vary)
})

test("a person's 304 keeps Accept in Vary, which replaces the stored one", async () => {
  const { get } = site({ '/a': () => new Response(null, { status: 304, headers: { vary: 'Cookie' } }) })
  expect((await get('/a', BROWSER)).headers.vary).toBe('Cookie, Accept')
})

test('the ETag follows the text and the type', async () => {
  let title = 'A'
  const { get } = site({ '/a': () => html(page(title), { etag: '"same"' }) })
  const { etag } = (await get('/a.md')).headers
  expect((await get('/a.md', { 'if-none-match': `"x", ${etag.slice(2)}` })).status).toBe(304)
  expect((await get('/a.md', { 'if-none-match': etag, 'user-agent': 'ChatGPT-User' })).status).toBe(200)
  title = 'B'
  expect(await get('/a.md', { 'if-none-match': etag })).toMatchObject({
    status: 200,
    text: expect.stringContaining('# B'),
  })
})

test('pages that differ in one byte are never taken for each other, even from a buffer that is reused', async () => {
  const buffer = Buffer.from(page('User 1'))
  const { get } = site({ '/a': () => html(ReadableStream.from([buffer])) })
  for (const user of '1212') {
    buffer.write(page(`User ${user}`))
    expect((await get('/a.md')).text).toContain(`# User ${user}`)
  }
})

test('one Host never gets the links of another', async () => {
  const { get } = site({ '/a': page('A', '<a href="/b">B</a>') })
  await get('https://first.test/a.md')
  expect((await get('https://second.test/a.md')).text).not.toContain('first.test')
})

/** A lane whose conversions wait until the test lets them go. */
function heldLane(routes) {
  const jobs = []
  let release = () => {}
  const released = new Promise((resolve) => {
    release = resolve
  })
  const render = (job) => jobs.push(job) && released.then(() => renderPage(job))
  return { ...site(routes, undefined, createLane({}, { workers: { render } }).handle), jobs, release }
}

test('concurrent and later requests for one page share one conversion', async () => {
  const { get, jobs, release, requests } = heldLane({ '/a': page('A') })
  const responses = Promise.all(Array.from({ length: 20 }, () => get('/a', MARKDOWN)))
  await expect.poll(() => requests.length === 20 && jobs.length).toBe(1)
  release()
  expect(new Set([...(await responses), await get('/a', MARKDOWN)].map(({ text }) => text)).size).toBe(1)
  expect(jobs).toHaveLength(1)
})

test.each([
  ['small', 300, page('A'), 256],
  ['large', 80, `${page('A')}<!--${' '.repeat(2 ** 20)}-->`, 68],
])('waiting %s pages are bounded, with a 503 past the bound', async (_, count, text, bound) => {
  const { get, release } = heldLane({ '*': text })
  const refused = []
  const responses = Array.from({ length: count }, async (_, at) => {
    const response = await get(`/${at}`, MARKDOWN)
    if (response.status !== 200) refused.push(response)
  })
  await expect.poll(() => refused.length, { timeout: 30_000 }).toBe(count - bound)
  release()
  await Promise.all(responses)
  expect(refused).toHaveLength(count - bound)
  expect(refused[0]).toMatchObject({ status: 503, headers: { 'retry-after': '2', 'cache-control': 'no-store' } })
  expect((await get('/again', MARKDOWN)).status).toBe(200)
})
