import { expect, test, vi } from 'vitest'
import { html, page, redirect, site } from '../support/site.ts'
import { file, links, listed } from './index-support.ts'

test('without a list of pages no link is followed, and the owner hears the three remedies once', async () => {
  const onError = vi.fn()
  const app = site({ '/': page('Home', links('/a')), '/a': page('A') }, { site: { crawl: undefined }, onError })
  await app.get('/gone.md')
  const index = await app.get('/llms.txt')
  expect([listed(index), index.headers['cache-control']]).toEqual([['/index.md'], 'no-store'])
  expect(index.text).toContain('has not listed its pages')
  expect(app.paths()).not.toContain('/a')
  expect(onError.mock.calls).toEqual([[new Error(onError.mock.calls[0][0].message)]])
  expect(onError.mock.calls[0][0].message).toMatch(/sitemap\.xml.*site\.pages.*site\.crawl/)
})

test.each([
  ['rel="noopener NOFOLLOW"'],
  ['data-method="delete"'],
  ['data-confirm="Sure?"'],
  ['data-turbo-method=delete'],
  ['hx-delete="/x"'],
  ['onclick="return confirm(\'Sure?\')"'],
])('a crawl follows no link with %s, although the page has it without too', async (attribute) => {
  const app = site({ '/': page('Home', `<a href="/x" ${attribute}>Delete</a>${links('/x', '/a')}`), '/a': page('A') })
  expect(listed(await app.get('/llms.txt'))).toEqual(['/index.md', '/a.md'])
  expect(app.paths()).not.toContain('/x')
})

test.each([
  ['a meta tag', page('Home', links('/x'), '<meta name="robots" content="nofollow">')],
  ['a header', () => html(page('Home', links('/x')), { 'x-robots-tag': 'agentlane: nofollow' })],
])('a crawl follows no link of a page that says nofollow in %s', async (_, home) => {
  const app = site({ '/': home })
  expect(listed(await app.get('/llms.txt'))).toEqual(['/index.md'])
  expect(app.paths()).not.toContain('/x')
})

test('a crawl follows frames and rel="next"', async () => {
  const { get } = site({
    '/': '<html><head><title>Home</title></head><frameset><frame src="/a"></frameset></html>',
    '/a': page('A', '<iframe src="/b"></iframe>', '<link rel="next" href="/c">'),
    '/b': page('B'),
    '/c': page('C'),
  })
  expect(listed(await get('/sitemap.md'))).toEqual(['/index.md', '/a.md', '/b.md', '/c.md'])
})

test('a copy is listed under its canonical address, but pages that all name the home page stay', async () => {
  const naming = (path) => `<link rel="canonical" href="${path}">`
  const { get } = site({
    '/': page('Home', links('/print/a', '/b')),
    '/print/a': page('A', '<p>Text.</p>', naming('/a')),
    '/a': page('A', '<p>Text.</p>', naming('/a')),
    '/b': page('B', '', naming('/')),
  })
  expect(listed(await get('/sitemap.md'))).toEqual(['/index.md', '/a.md', '/b.md'])
})

test.each([
  ['wants a login', { '/': page('Home', links('/docs')), '/docs': () => html('', {}, 401) }],
  [
    'wants a login',
    { '/': () => redirect('/start'), '/start': page('Welcome', '<form><input type="password"></form>') },
  ],
  ['wants a login', { '/': () => redirect('https://sso.example/authorize') }],
  ['redirects in a loop', { '/': () => redirect('/a'), '/a': () => redirect('/') }],
  ['robots.txt keeps them out', { '/': page('Home'), '/robots.txt': file('User-agent: *\nDisallow: /', 'text/plain') }],
  ['has no page that is public', {}],
])('a near-empty index is never complete, and says that the site %s', async (reason, routes) => {
  const { get } = site(routes)
  const { text, headers } = await get('/llms.txt')
  expect([text, headers['cache-control']]).toEqual([expect.stringContaining(reason), 'no-store'])
  expect(JSON.parse((await get('/.well-known/search?q=a', { accept: 'application/json' })).text).complete).toBe(false)
})

test.each([
  ['X-Forwarded-Proto', ({ headers }) => headers.get('x-forwarded-proto') === 'https'],
  ['the URL', ({ url }) => url.startsWith('https:')],
])('an app that forces HTTPS by %s has an index', async (_, isSecure) => {
  const routes = { '/': page('Home', links('/a')), '/a': page('A') }
  const { get } = site({
    '/llms.txt': () => undefined,
    '*': (request) =>
      isSecure(request) ? routes[new URL(request.url).pathname] : redirect(request.url.replace('http:', 'https:'), 301),
  })
  expect((await get('http://site.test/llms.txt')).text).toContain('http://site.test/a.md')
})

test('a published page that redirects publishes no other page, but only itself in a locale', async () => {
  const onError = vi.fn()
  const routes = {
    '/': () => redirect('/en/'),
    '/en/': page('Home'),
    '/start': () => redirect('/account'),
    '/account': page('Account'),
  }
  const app = site(routes, { site: { crawl: false, pages: ['/', '/start'] }, onError })
  expect(listed(await app.get('/llms.txt'))).toEqual(['/en/index.md'])
  expect(app.paths()).not.toContain('/account')
  expect(onError.mock.calls.map(([{ message }]) => message)).toEqual([
    expect.stringMatching(/^\/start redirects to \/account/),
  ])
})
