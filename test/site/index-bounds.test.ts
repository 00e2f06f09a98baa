import { afterEach, expect, test, vi } from 'vitest'
import { createLane } from '../../src/serve/lane.ts'
import { MemoryShare } from '../../src/site/store/memory-share.ts'
import { MARKDOWN } from '../support/http.ts'
import { page, site } from '../support/site.ts'
import { file, HOUR, links, listed, numbered, urlset } from './index-support.ts'

afterEach(() => vi.useRealTimers())

const SMALL = { '/': page('Home', links('/a')), '/a': page('A') }

test('indexes that want more than the process may hold get equal shares, and a small one keeps all of its own', () => {
  vi.useFakeTimers({ toFake: ['Date'] })
  const dropped = []
  const [small, first, second] = ['small', 'first', 'second'].map((name) => new MemoryShare(() => dropped.push(name)))
  const grow = (share, wanted) => {
    let pages = 0
    while (pages < wanted && share.hasRoom(pages + 1, 0)) pages++
    share.settle(pages, 0, pages < wanted)
    return pages
  }
  expect([grow(small, 1250), grow(first, 20_000), dropped]).toEqual([1250, 8750, []])
  expect([grow(second, 20_000), dropped]).toEqual([4375, ['first']])
  expect([grow(first, 20_000), dropped]).toEqual([4375, ['first']])

  vi.setSystemTime(Date.now() + 4 * HOUR)
  first.markUsed()
  expect([grow(first, 20_000), new Set(dropped.slice(1))]).toEqual([10_000, new Set(['small', 'second'])])
  expect(first.hasRoom(1, 257 * 2 ** 20)).toBe(false)
  for (const share of [small, first, second]) share.leave()
})

test('the index files and search cost the application one request each, once the site is read', async () => {
  const app = site(SMALL)
  await app.get('/llms.txt')
  app.requests.length = 0
  const paths = ['/llms-full.txt', '/llms-full.txt', '/sitemap.md', '/.well-known/search']
  for (const path of paths) expect((await app.get(`${path}?q=home`)).text).toContain('Home')
  expect(app.paths()).toEqual(paths)
})

test('with site.baseUrl, no Host starts a crawl of its own or gets into one', async () => {
  const app = site(SMALL, { site: { baseUrl: 'https://site.test' } })
  for (const at of [1, 2, 3]) expect(listed(await app.get(`https://made-up-${at}.test/llms.txt`))).toHaveLength(2)
  expect(app.requests.map(({ url }) => url).filter((url) => url.endsWith('/a'))).toEqual(['https://site.test/a'])
})

test('without it, a flood of made-up Hosts starts few readings', async () => {
  vi.useFakeTimers({ toFake: ['Date'] })
  const app = site(SMALL)
  await app.get('/llms.txt')
  const statuses = []
  for (let at = 0; at < 50; at++) statuses.push((await app.get(`https://made-up-${at}.test/llms.txt`)).status)
  expect(app.paths().filter((path) => path === '/a')).toHaveLength(8)
  expect(statuses.at(-1)).toBe(503)
  expect(listed(await app.get('/llms.txt'))).toHaveLength(2)
})

test('all readings of the process together have at most 16 requests open', async () => {
  let [open, most] = [0, 0]
  const slow = async () => {
    most = Math.max(most, ++open)
    await new Promise((resolve) => setTimeout(resolve, 200))
    open--
    return page('Slow')
  }
  const pages = numbered(8)
  const apps = Array.from({ length: 8 }, () =>
    site(Object.fromEntries(pages.map((path) => [path, slow])), { site: { pages } }),
  )
  for (const response of await Promise.all(apps.map(({ get }) => get('/llms.txt'))))
    expect(listed(response)).toHaveLength(8)
  expect(most).toBe(16)
})

test('on an edge platform a 404 starts no reading', async () => {
  const app = site(SMALL, undefined, createLane({}, { maxSubrequests: 40 }).handle)
  expect((await app.get('/gone', MARKDOWN)).status).toBe(404)
  await app.background()
  expect(app.paths()).toEqual(['/gone'])
})

// Last, since it takes all the room of the process.
test('a site with more pages than fit in memory says so, and names the way out', { timeout: 240_000 }, async () => {
  const app = site(
    {
      '/sitemap.xml': file(urlset(...numbered(10_001))),
      '*': ({ url }) => (/\/p\d+$/.test(url) ? page('P') : undefined),
    },
    { search: false },
  )
  await app.get('/gone.md')
  await app.background()
  const { text, headers } = await app.get('/sitemap.md')
  expect(text).toMatch(/This index is cut: .*`agentlane index`/)
  expect(headers['cache-control']).toBe('no-store')
  expect(app.paths()).not.toContain('/p10000')
})
