import { Hono } from 'hono'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { agentlane } from '../../src/adapters/hono/index.ts'
import { html, page, redirect, site } from '../support/site.ts'
import { file, HOUR, links, listed, llmsTxtAfter, urlset } from './index-support.ts'

afterEach(() => vi.useRealTimers())

const PAGES = { '/': page('Home', links('/a', '/b')), '/a': page('A', 'Aardvark.'), '/b': page('B', 'Bobolink.') }
const WITHOUT_B = ['/index.md', '/a.md']
const RULES = 'User-agent: *\nDisallow: /b\n'
const robots = (text) => file(text, 'text/plain')
const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')

test.each([
  ['as HTML', file(RULES, 'text/html')],
  ['as a download', file(RULES, 'application/octet-stream')],
  ['with a byte order mark and CRLF', robots(`\uFEFF${RULES.replaceAll('\n', '\r\n')}`)],
  ['in UTF-16', robots(utf16(RULES))],
  ['in UTF-16, big-endian, under a wrong charset', file(utf16(RULES).swap16(), 'text/plain; charset=utf-8')],
  ['behind a redirect', () => redirect('/rules.txt')],
])('a robots.txt %s is obeyed', async (_, answer) => {
  const app = site({ ...PAGES, '/robots.txt': answer, '/rules.txt': robots(RULES) })
  expect(listed(await app.get('/llms.txt'))).toEqual(WITHOUT_B)
  expect(app.paths()).not.toContain('/b')
})

test.each([
  ['answers 503', () => html('', {}, 503), /status 503/],
  [
    'redirects to another host',
    () => redirect('https://cdn.example/robots.txt'),
    /redirects to https:\/\/cdn\.example/,
  ],
])('while robots.txt %s the last copy counts, and without one nothing is listed', async (_, fault, reason) => {
  vi.useFakeTimers({ toFake: ['Date'] })
  let answer = fault
  const onError = vi.fn()
  const app = site({ ...PAGES, '/robots.txt': () => answer() }, { onError })
  const none = await llmsTxtAfter(app, 0)
  expect([listed(none), none.headers['cache-control']]).toEqual([[], 'no-store'])
  expect(onError.mock.calls[0][0].message).toMatch(reason)
  answer = robots(RULES)
  expect(listed(await llmsTxtAfter(app, HOUR))).toEqual(WITHOUT_B)
  answer = fault
  expect(listed(await llmsTxtAfter(app, HOUR))).toEqual(WITHOUT_B)
  expect(app.requests.filter(({ url }) => !url.startsWith('https://site.test/') || url.endsWith('/b'))).toEqual([])
})

test.each([
  ['a sitemap in UTF-16', { '/sitemap.xml': file(utf16(urlset('/a'))) }],
  [
    "/sitemap.xml, when robots.txt names only a CDN's",
    { '/robots.txt': robots('Sitemap: https://cdn.example/maps/1.xml'), '/sitemap.xml': file(urlset('/a')) },
  ],
])('the list comes from %s', async (_, routes) => {
  expect(listed(await site({ ...PAGES, ...routes }).get('/llms.txt'))).toEqual(['/a.md'])
})

test('max-image-preview: none is no noindex', async () => {
  const routes = { ...PAGES, '/b': page('B', '', '<meta name="robots" content="max-image-preview: none">') }
  expect(listed(await site(routes).get('/llms.txt'))).toContain('/b.md')
})

describe("a page's text", () => {
  const textsOf = async (routes) => {
    const { get } = site({ ...PAGES, ...routes })
    const paths = ['/llms-full.txt', '/.well-known/search?q=aardvark+bobolink']
    return Promise.all(paths.map(async (path) => (await get(path)).text.match(/Aardvark|Bobolink/g).sort()))
  }

  test.each([
    ['robots.txt', { '/robots.txt': robots('User-agent: GPTBot\nDisallow: /b') }],
    ['a meta tag', { '/b': page('B', 'Bobolink.', '<meta name="GPTBot" content="noindex">') }],
    ['a header', { '/b': () => html(PAGES['/b'], { 'x-robots-tag': 'ClaudeBot: noindex' }) }],
  ])('is kept back when %s denies it to one agent', async (_, routes) => {
    expect(await textsOf(routes)).toEqual([['Aardvark'], ['Aardvark']])
  })

  test.each([
    ['an agent that may not read llms-full.txt either', 'User-agent: GPTBot\nDisallow: /'],
    ['a crawler that is no agent', 'User-agent: SomeLinkChecker\nDisallow: /b'],
  ])('is given when it is denied only to %s', async (_, rules) => {
    const both = ['Aardvark', 'Bobolink']
    expect(await textsOf({ '/robots.txt': robots(rules) })).toEqual([both, both])
  })
})

test("a site under a prefix finds its home page there, and obeys its host's robots.txt", async () => {
  const app = new Hono()
  app.get('/robots.txt', (c) => c.text('User-agent: *\nDisallow: /docs/b'))
  app.use('/docs/*', agentlane({ app, site: { crawl: true } }))
  app.get('/docs', (c) => c.html(page('Home', links('/docs/a', '/docs/b'))))
  app.get('/docs/:name{[ab]}', (c) => c.html(page(c.req.param('name'))))
  const text = await (await app.request('https://site.test/docs/llms.txt')).text()
  expect(listed({ text })).toEqual(['/docs/index.md', '/docs/a.md'])
})
