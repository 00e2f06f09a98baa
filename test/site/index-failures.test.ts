import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { createLane } from '../../src/serve/lane.ts'
import { THIS_THREAD } from '../../src/site/indexer/workers.ts'
import { html, page, site } from '../support/site.ts'
import { file, HOUR, links, listed, llmsTxtAfter, numbered, SECOND, urlset } from './index-support.ts'

beforeEach(() => vi.useFakeTimers({ toFake: ['Date'] }))
afterEach(() => {
  vi.useRealTimers()
  vi.restoreAllMocks()
})

const status = (code, headers = {}) => html('', headers, code)
const brokenBody = () => html(new ReadableStream({ pull: (controller) => controller.error(new Error('reset')) }))

/** Pages in a sitemap. While `state.fault` gives a response for a path, that is the answer. */
function flakySite(paths, host = {}) {
  const state = { fault: (_path) => undefined }
  const onError = vi.fn()
  const routes = {
    '*': ({ url }) => {
      const { pathname } = new URL(url)
      const normal = () => (paths.includes(pathname) ? page(`Title ${pathname.slice(1)}`) : undefined)
      return state.fault(pathname) ?? (pathname === '/sitemap.xml' ? file(urlset(...paths))() : normal())
    },
  }
  const app = site(routes, undefined, createLane({ onError }, host).handle)
  const pageRequests = () => app.paths().filter((path) => paths.includes(path))
  return { ...app, state, pageRequests, errors: () => onError.mock.calls.map(([error]) => error.message) }
}

describe('a page that was known', () => {
  test.each([
    ['500', () => status(500)],
    ['503', () => status(503)],
    ['429', () => status(429)],
    ['408', () => status(408)],
    ['an exception', () => Promise.reject(new Error('no database'))],
    ['a body that breaks off', brokenBody],
    ['silence', () => new Promise(() => {})],
  ])('keeps its record and its text after %s, and onError is told', async (_, fault) => {
    const app = flakySite(['/a', '/b'], { bodyTimeout: 2000 })
    await llmsTxtAfter(app, 0)
    app.state.fault = (path) => (path === '/b' ? fault() : undefined)
    expect(listed(await llmsTxtAfter(app, HOUR / 4))).toEqual(['/a.md', '/b.md'])
    expect((await app.get('/llms-full.txt')).text).toContain('# Title b')
    expect(app.errors()[0]).toMatch(/^\/b could not be read for the index: ./)
  })

  test.each([404, 410, 401, 403])('is removed by a %i', async (code) => {
    const app = flakySite(['/a', '/b', '/c'])
    await llmsTxtAfter(app, 0)
    app.state.fault = (path) => (path === '/b' ? status(code) : undefined)
    const response = await llmsTxtAfter(app, HOUR / 4)
    expect([listed(response), response.headers['cache-control']]).toEqual([['/a.md', '/c.md'], 'public, max-age=300'])
    expect((await app.get('/.well-known/search?q=title')).text).not.toContain('/b.md')
    expect(app.errors()).toEqual([])
  })

  test('is no longer shown when it has given no answer for an hour', async () => {
    const app = flakySite(['/a', '/b'])
    await llmsTxtAfter(app, 0)
    app.state.fault = (path) => (path === '/b' ? status(500) : undefined)
    expect(listed(await llmsTxtAfter(app, HOUR - SECOND))).toEqual(['/a.md', '/b.md'])
    const later = await llmsTxtAfter(app, 2 * SECOND)
    expect([listed(later), later.headers['cache-control']]).toEqual([['/a.md'], 'no-store'])
  })

  test('stays while the sitemap fails', async () => {
    const app = flakySite(['/a', '/b'])
    await llmsTxtAfter(app, 0)
    app.state.fault = (path) => (path === '/sitemap.xml' ? status(502) : undefined)
    expect(listed(await llmsTxtAfter(app, HOUR / 4))).toEqual(['/a.md', '/b.md'])
  })

  test('stays in a crawl while the page that links to it fails', async () => {
    let isDown = false
    const routes = { '/': page('Home', links('/hub')), '/leaf': page('Leaf') }
    const app = site(
      { ...routes, '/hub': () => (isDown ? status(500) : page('Hub', links('/leaf'))) },
      { onError() {} },
    )
    const before = listed(await llmsTxtAfter(app, 0))
    isDown = true
    expect([before.length, listed(await llmsTxtAfter(app, HOUR / 4))]).toEqual([3, before])
  })
})

test('an index that lacks a failing page says so, is not cached, and asks again for that page alone', async () => {
  const app = flakySite(['/a', '/b'])
  app.state.fault = (path) => (path === '/b' ? status(500) : undefined)
  const cut = await llmsTxtAfter(app, 0)
  expect([listed(cut), cut.headers['cache-control']]).toEqual([['/a.md'], 'no-store'])
  for (const path of ['/llms.txt', '/sitemap.md', '/llms-full.txt', '/.well-known/search?q=title'])
    expect((await app.get(path)).text, path).toContain('some pages gave no answer')

  app.state.fault = () => undefined
  const whole = await llmsTxtAfter(app, 2 * SECOND)
  expect([listed(whole), whole.headers['cache-control']]).toEqual([['/a.md', '/b.md'], 'public, max-age=300'])
  expect(app.pageRequests()).toEqual(['/a', '/b', '/b'])
})

test('each try waits twice as long as the one before', async () => {
  const app = flakySite(['/a', '/b'])
  app.state.fault = (path) => (path === '/b' ? status(500) : undefined)
  const triedAt = []
  for (let second = 1; second <= 32; second++) {
    await llmsTxtAfter(app, SECOND)
    if (app.pageRequests().filter((path) => path === '/b').length > triedAt.length) triedAt.push(second)
  }
  expect(triedAt).toEqual([1, 3, 7, 15, 31])
})

test.each([
  ['seconds', () => '40'],
  ['a date', () => new Date(Date.now() + 40 * SECOND).toUTCString()],
])('a rate limit stops the crawl, which goes on from there after its Retry-After in %s', async (_, after) => {
  const paths = numbered(60)
  const app = flakySite(paths)
  app.state.fault = (path) =>
    path.startsWith('/p') && app.pageRequests().length > 20 ? status(429, { 'retry-after': after() }) : undefined
  const cut = await llmsTxtAfter(app, 0)
  expect([listed(cut).length, cut.headers['cache-control']]).toEqual([20, 'no-store'])
  const asked = app.pageRequests().length
  expect(asked).toBeLessThanOrEqual(24)

  app.state.fault = () => undefined
  await llmsTxtAfter(app, 38 * SECOND)
  expect(app.pageRequests()).toHaveLength(asked)
  expect(listed(await llmsTxtAfter(app, 3 * SECOND))).toHaveLength(60)
  expect(app.pageRequests()).toHaveLength(asked + 40)
})

test('a site that is down is not asked for all its pages', async () => {
  const app = flakySite(numbered(200))
  await llmsTxtAfter(app, 0)
  app.state.fault = (path) => (path.startsWith('/p') ? status(503) : undefined)
  expect(listed(await llmsTxtAfter(app, HOUR / 4))).toHaveLength(200)
  expect(app.pageRequests().length - 200).toBeLessThanOrEqual(20)
})

test('pages that always fail do not keep later ones out for good', async () => {
  const app = flakySite(numbered(50))
  app.state.fault = (path) => (/^\/p[12]?\d$/.test(path) ? status(500) : undefined)
  await llmsTxtAfter(app, 0)
  expect(listed(await llmsTxtAfter(app, 2 * SECOND))).toHaveLength(20)
})

test('a page that is too large is left out and reported, and the index is whole', async () => {
  const onError = vi.fn()
  const options = { maxHtmlBytes: 1000, site: { pages: ['/a', '/large'] }, onError }
  const response = await site({ '/a': page('A'), '/large': page('Large', 'x'.repeat(2000)) }, options).get('/llms.txt')
  expect([listed(response), response.headers['cache-control']]).toEqual([['/a.md'], 'public, max-age=300'])
  expect(onError.mock.calls.map(([{ message }]) => message)).toEqual([expect.stringMatching(/^\/large is left out/)])
})

test('a refresh asks conditionally, and converts only what has changed', async () => {
  const date = 'Tue, 03 Feb 2026 10:00:00 GMT'
  let title = 'Old'
  const app = site({
    '/sitemap.xml': file(urlset('/tagged', '/dated', '/plain', '/changing')),
    '/tagged': ({ headers }) =>
      headers.get('if-none-match') === '"1"' ? html(null, {}, 304) : html(page('Tagged'), { etag: '"1"' }),
    '/dated': ({ headers }) =>
      headers.get('if-modified-since') === date ? html(null, {}, 304) : html(page('Dated'), { 'last-modified': date }),
    '/plain': page('Plain'),
    '/changing': () => page(title),
  })
  await llmsTxtAfter(app, 0)
  const read = vi.spyOn(THIS_THREAD, 'read')
  app.requests.length = 0
  title = 'New'
  const { text } = await llmsTxtAfter(app, HOUR / 4)
  expect(text.match(/(?<=^- \[)\w+/gm)).toEqual(['Tagged', 'Dated', 'Plain', 'New'])
  expect(read.mock.calls.map(([job]) => job.path)).toEqual(['/changing'])
  const conditions = app.requests.map(({ headers }) => headers.get('if-none-match') ?? headers.get('if-modified-since'))
  expect(conditions.filter(Boolean)).toEqual(['"1"', date])
})

test('an index that has not been refreshed for hours is not shown', async () => {
  const app = flakySite(['/a', '/b'])
  await llmsTxtAfter(app, 0)
  app.state.fault = (path) => (path === '/b' ? status(401) : undefined)
  vi.setSystemTime(Date.now() + 4 * HOUR)
  expect(listed(await app.get('/llms.txt'))).toEqual(['/a.md'])
})

describe('onError', () => {
  const routes = {
    '/sitemap.xml': file(urlset('/a', ...numbered(15))),
    '/a': page('A'),
    '*': ({ url }) => (/\/p\d/.test(url) ? Promise.reject(new Error('a\n\u001b[2Jb')) : undefined),
  }

  test('prints by default, ten lines a minute at most, without control characters', async () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
    vi.setSystemTime(Date.now() + 24 * HOUR)
    await site(routes).get('/llms.txt')
    expect(warn).toHaveBeenCalledTimes(10)
    expect(warn.mock.calls[0]).toEqual(['agentlane: /p0 could not be read for the index: a [2Jb'])
  })

  test('may throw', async () => {
    vi.spyOn(console, 'warn').mockImplementation(() => {})
    const onError = vi.fn(() => Promise.reject(new Error('no logger')))
    expect(listed(await site(routes, { onError }).get('/llms.txt'))).toEqual(['/a.md'])
    expect(onError).toHaveBeenCalledTimes(15)
  })

  test('is told of a hook that threw', async () => {
    const [error, onError] = [new Error('no analytics'), vi.fn()]
    const app = site(routes, { onError, onVisit: () => Promise.reject(error) })
    expect((await app.get('/a.md')).status).toBe(200)
    await app.background()
    expect(onError.mock.calls.map(([told]) => told.cause ?? told)).toEqual([error])
  })
})
