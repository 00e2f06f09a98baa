import { AsyncLocalStorage } from 'node:async_hooks'
import { gzipSync } from 'node:zlib'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { createLane } from '../../src/serve/lane.ts'
import { MARKDOWN } from '../support/http.ts'
import { html, page, redirect, site } from '../support/site.ts'
import { file, links, listed, urlset } from './index-support.ts'

const PAGES = { '/a': page('A'), '/b': page('B'), '/c': page('C') }

afterEach(() => vi.useRealTimers())

test('llms.txt, sitemap.md and llms-full.txt of a crawled site', async () => {
  const { get } = site({
    '/': page('Acme', links('/guide/', '/faq'), '<meta name="description" content="Tools for all.">'),
    '/faq': () =>
      html(page('FAQ', '<p>Asked often. Answered once.</p>'), { 'last-modified': 'Tue, 03 Feb 2026 10:00:00 GMT' }),
    '/guide/': page('Guide', links('step-10', 'step-2', '/blog/2026/hello')),
    '/guide/step-2': page('Two'),
    '/guide/step-10': page('Ten'),
    '/blog/2026/hello': page('Hello'),
  })
  const { text } = await get('/llms.txt')
  expect(text).toMatch(/^# Acme\n\n> Tools for all\.\n/)
  expect(text).toContain('https://site.test/.well-known/search?q=')
  expect(text).toContain('- [FAQ](https://site.test/faq.md): Asked often. Answered once.\n')
  expect(listed({ text })).toHaveLength(6)
  expect((await get('/sitemap.md')).text).toBe(`# Acme: site map

> Tools for all.

- [Acme](https://site.test/index.md): Tools for all. (overview)
- [FAQ](https://site.test/faq.md): Asked often. Answered once. (FAQ, updated 2026-02-03)
- Blog
  - 2026
    - [Hello](https://site.test/blog/2026/hello.md) (article)
- [Guide](https://site.test/guide/index.md) (guide)
  - [Two](https://site.test/guide/step-2.md) (guide)
  - [Ten](https://site.test/guide/step-10.md) (guide)
`)
  expect((await get('/llms-full.txt')).text).toContain(
    '---\n\nSource: <https://site.test/faq>\n\n# FAQ\n\nAsked often. Answered once.\n\n',
  )
})

describe('where pages come from', () => {
  test('site.pages wins, with its titles', async () => {
    const pages = async () => ['/b', { path: '/a', title: 'Named', description: 'By the owner.' }, '/gone']
    const response = await site(
      { ...PAGES, '/sitemap.xml': file(urlset('/c')) },
      { site: { pages, title: 'Own' } },
    ).get('/llms.txt')
    expect(listed(response)).toEqual(['/b.md', '/a.md'])
    expect(response.text).toMatch(/^# Own\n.*\[Named\].*: By the owner\.\n/s)
  })

  test('a gzipped sitemap in an index that robots.txt names, all on the production host', async () => {
    const { get, requests } = site({
      ...PAGES,
      '/robots.txt': file('User-agent: *\nDisallow: /c\nSitemap: https://live.example/maps.xml', 'text/plain'),
      '/maps.xml': file(
        '<sitemapindex><sitemap><loc>https://live.example/1.xml.gz</loc></sitemap><sitemap><loc>https://live.example/maps.xml</loc></sitemap></sitemapindex>',
      ),
      '/1.xml.gz': file(
        gzipSync(urlset('https://live.example/a', 'https://live.example/c', 'https://else.example/b')),
        'application/gzip',
      ),
    })
    expect(listed(await get('/llms.txt'))).toEqual(['/a.md'])
    expect(new Set(requests.map(({ url }) => new URL(url).host))).toEqual(new Set(['site.test']))
  })

  test.each([
    ['is no XML', file('<<<\u0000')],
    ['is corrupt gzip', file(Buffer.from([0x1f, 0x8b, 9, 9, 9]))],
    ['is the HTML shell', page('Shell')],
    ['lists only missing pages', file(urlset('/gone'))],
    ['redirects to itself', () => redirect('/sitemap.xml')],
    ['throws', () => Promise.reject(new Error('down'))],
  ])('a crawl, when the sitemap %s', async (_, sitemap) => {
    const { get } = site({ ...PAGES, '/': page('Home', links('/a')), '/sitemap.xml': sitemap })
    expect(listed(await get('/llms.txt'))).toEqual(['/index.md', '/a.md'])
  })
})

test('only public, indexable pages of this origin are listed, and a failing page costs only its entry', async () => {
  const routes = {
    '/a': page('A'),
    '/meta': page('No', '', '<meta name="robots" content="noindex">'),
    '/header': () => html(page('No'), { 'x-robots-tag': 'noindex' }),
    '/login': ({ headers }) => (headers.has('cookie') ? page('No') : html('', {}, 401)),
    '/api/x': page('No'),
    '/throws': () => Promise.reject(new Error('boom')),
    '/loop': () => redirect('/loop2'),
    '/loop2': () => redirect('/loop'),
    '/away': () => redirect('https://other.example/b'),
    '/moved': page('No', '', '<meta http-equiv="refresh" content="0; url=/c">'),
    '/data': file('{}', 'application/json'),
  }
  const { get, requests } = site({
    ...PAGES,
    ...routes,
    '/': page('Home', links(...Object.keys(routes), '//other.example/b', '/a?x=1#y', '/index.html')),
    '/index.html': page('Home'),
  })
  for (const path of ['/llms.txt', '/sitemap.md'])
    expect(listed(await get(path, { cookie: 'user=1' }))).toEqual(['/index.md', '/a.md', '/c.md'])
  expect((await get('/llms-full.txt', { cookie: 'user=1' })).text).not.toContain('# No')
  expect(requests.filter(({ url }) => !url.startsWith('https://site.test/'))).toEqual([])
})

test('a crawl without end stops, and the index says that it is cut', async () => {
  const { get } = site({ '*': ({ url }) => (url.endsWith('/') ? page('Deep', links('deeper/')) : undefined) })
  expect((await get('/llms.txt')).text).toContain('This index is cut')
})

test("the site's own files win, and an HTML fallback is none", async () => {
  const { get } = site({
    '/llms.txt': file('# Own', 'text/plain'),
    '/llms-full.txt': () => redirect('/docs/llms-full.txt'),
    '/docs/llms-full.txt': file('# Moved', 'text/plain'),
    '*': page('Shell'),
  })
  expect((await get('/llms.txt')).text).toBe('# Own')
  expect((await get('/llms-full.txt')).headers.location).toBe('/docs/llms-full.txt')
  expect(listed(await get('/sitemap.md'))).toEqual(['/index.md'])
})

test('a site that redirects every path to a locale has an index, named for its home page', async () => {
  const { get } = site({
    '/en/': page('Acme', links('a', 'hidden')),
    '/en/a': page('A'),
    '/en/hidden': page('No'),
    '/en/robots.txt': file('User-agent: *\nDisallow: /en/hidden', 'text/plain'),
    '*': ({ url }) => (url.includes('/en/') ? undefined : redirect(`/en${new URL(url).pathname}`, 307)),
  })
  const response = await get('/llms.txt')
  expect([response.text.split('\n')[0], listed(response)]).toEqual(['# Acme', ['/en/index.md', '/en/a.md']])
})

test("a sitemap's URLs lose the base URL's path, and keep their queries and dotted names", async () => {
  const urls = ['a', '?p=1', 'package.json'].map((path) => `https://site.test/docs/${path}`)
  const routes = {
    ...PAGES,
    '/': page('Post'),
    '/package.json': page('Manifest'),
    '/sitemap.xml': file(urlset(...urls)),
  }
  const { get } = site(routes, { site: { baseUrl: 'https://site.test/docs' } })
  expect(listed(await get('http://inner.test/llms.txt'))).toEqual([
    '/docs/a.md',
    '/docs/index.md?p=1',
    '/docs/package.json.md',
  ])
})

test('the index outlasts an outage, but not a site that has gone behind a login', async () => {
  vi.useFakeTimers({ toFake: ['Date'] })
  let status = 200
  const { get, paths, background } = site({ '/': () => html(page('Known'), {}, status) })
  const afterRefresh = async () => {
    const before = paths().filter((path) => path === '/').length
    vi.setSystemTime(Date.now() + 600_000)
    await get('/llms.txt')
    await background()
    expect(paths().filter((path) => path === '/').length).toBeGreaterThan(before)
    return (await get('/llms.txt')).text
  }
  expect(await afterRefresh()).toContain('Known')
  status = 503
  expect(await afterRefresh()).toContain('Known')
  status = 401
  expect(await afterRefresh()).not.toContain('Known')
})

test('404s for made-up Hosts leave room for the real one', async () => {
  const { get } = site({
    '/': page('Home'),
    '/robots.txt': ({ url }) => (url.includes('site.test') ? undefined : new Promise(() => {})),
  })
  await Promise.all(Array.from({ length: 12 }, (_, at) => get(`https://host-${at}.test/gone.md`)))
  expect(listed(await get('/llms.txt'))).toEqual(['/index.md'])
})

test('onVisit is told why an index is empty', async () => {
  const [error, onVisit] = [new Error('the database is down'), vi.fn()]
  const { headers } = await site({}, { site: { pages: () => Promise.reject(error) }, onVisit }).get('/llms.txt')
  expect([headers['cache-control'], onVisit.mock.calls[0][0].error]).toEqual(['no-store', error])
})

test('authored Markdown gives the title and the full text', async () => {
  const { get } = site(
    { '/': page('Converted') },
    { markdown: () => '---\ndescription: "Said: here"\n---\n# Written\n\nBy hand.' },
  )
  expect((await get('/llms.txt')).text).toContain('[Written](https://site.test/index.md): Said: here')
  expect((await get('/llms-full.txt')).text).toMatch(/# Written\n\nBy hand\.\n/)
})

test('it is built once for concurrent callers, a few pages at a time, and refreshed in the background', async () => {
  vi.useFakeTimers({ toFake: ['Date'] })
  const paths = Array.from({ length: 20 }, (_, at) => `/p${at}`)
  let [title, open, most] = ['Old', 0, 0]
  const slow = async () => {
    most = Math.max(most, ++open)
    await new Promise((resolve) => setTimeout(resolve, 2))
    open--
    return page(title)
  }
  const app = site(Object.fromEntries(paths.map((path) => [path, slow])), { site: { pages: paths } })
  await Promise.all(['/llms.txt', '/llms.txt', '/sitemap.md'].map((path) => app.get(path)))
  expect([app.paths().filter((path) => paths.includes(path)).length, most]).toEqual([20, 4])
  title = 'New'
  vi.setSystemTime(Date.now() + 3_600_000)
  expect((await app.get('/llms.txt')).text).not.toContain('New')
  await expect.poll(async () => (await app.get('/llms.txt')).text, { timeout: 10_000 }).not.toContain('Old')
})

test('a 404 does not wait for an index that hangs', async () => {
  expect((await site({ '/robots.txt': () => new Promise(() => {}) }).get('/gone', MARKDOWN)).status).toBe(404)
})

test('each Host has its own index', async () => {
  const { get } = site({ '/': ({ url }) => page(`Tenant ${new URL(url).host}`) })
  await get('https://first.test/llms.txt')
  expect((await get('https://second.test/llms.txt')).text).not.toContain('first')
})

test('under a subrequest limit each request stays within it, and the index is finished over several', async () => {
  const paths = Array.from({ length: 25 }, (_, at) => `/p${at}`)
  const routes = {
    ...Object.fromEntries(paths.map((path) => [path, page('Read')])),
    '/sitemap.xml': file(urlset(...paths)),
  }
  const { get, requests } = site(routes, undefined, createLane({}, { maxSubrequests: 10 }).handle)
  const first = await get('/llms.txt')
  expect([listed(first).length, requests.length, first.headers['cache-control']]).toEqual([7, 11, 'no-store'])
  expect(first.text).toContain('still being built')
  await get('/llms.txt')
  expect((await get('/llms.txt')).text.match(/\[Read\]/g)).toHaveLength(25)
  requests.length = 0
  expect((await get('/llms-full.txt')).text.match(/^# Read$/gm)).toHaveLength(25)
  expect(requests).toHaveLength(1)
})

test.each([
  ['/guide/instal', '/guide/install.md'],
  ['/guide/isntall.md', '/guide/install.md'],
  ['/Guide/INSTALL', '/guide/install.md'],
  ['/v1/docs/configuration.html', '/reference/configuration.md'],
  ['/reference/config', '/reference/configuration.md'],
  ['/fqa', '/faq.md'],
  ['/wp-admin/xmlrpc.php', undefined],
])('the 404 for %s suggests %s first', async (path, nearest) => {
  const pages = [
    '/',
    '/faq',
    '/guide/',
    '/guide/install',
    '/guide/uninstall',
    '/guide/deploy',
    '/reference/configuration',
    '/reference/cli',
  ]
  const { get } = site(Object.fromEntries(pages.map((each) => [each, page('P')])), { site: { pages } })
  expect(listed(await get(path, MARKDOWN))[0]).toBe(nearest ?? '/sitemap.md')
})

test("a visitor's async context reaches neither the index's requests nor the owner's functions", async () => {
  const users = new AsyncLocalStorage()
  const { get } = site(
    {
      '/': page('Home'),
      '/account': () => (users.getStore() ? page('Secret') : html('', {}, 401)),
      '/b': page('Secret'),
    },
    {
      site: { pages: () => ['/', '/account', ...(users.getStore() ? ['/b'] : [])] },
      markdown: () => users.getStore() && '# Secret',
    },
  )
  for (const path of ['/llms.txt', '/llms-full.txt', '/sitemap.md']) {
    const { text } = await users.run('member', () => get(path))
    expect(text).toContain('Home')
    expect(text).not.toContain('Secret')
  }
})
