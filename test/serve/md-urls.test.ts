import { describe, expect, test } from 'vitest'
import { MARKDOWN } from '../support/http.ts'
import { html, page, redirect, site } from '../support/site.ts'

const file = (text, type = 'text/markdown') => new Response(text, { headers: { 'content-type': type } })

test.each([
  ['a page that answers every path', '/a.md', { '*': page('Shell'), '/a': page('Found') }],
  ['an added slash', '/a.md', { '/a': () => redirect('/a/', 308), '/a/': page('Found') }],
  ['a removed slash', '/a/index.md', { '/a/': () => redirect('/a', 308), '/a': page('Found') }],
  [
    'a home page that redirects to its file',
    '/index.md',
    { '/': () => redirect('/index.html'), '/index.html': page('Found') },
  ],
  ['a server that drops .html', '/a.html.md', { '/a.html': () => redirect('/a', 308), '/a': page('Found') }],
  [
    'a forbidden folder beside the page',
    '/a.md',
    { '/a': () => redirect('/a/'), '/a/': () => html('', {}, 403), '/a.html': page('Found') },
  ],
  ['a folder beside the page', '/a.html.md', { '/a/': page('Folder'), '/a.html': page('Found') }],
  ['a server that drops every slash', '/a.md', { '/a/': () => redirect('/a', 308), '/a.html': page('Found') }],
  ['a route that takes the suffix for a parameter', '/1.md', { '/1.md': () => Response.json({}), '/1': page('Found') }],
  ['the name of the site map', '/sitemap.html.md', { '/sitemap': page('Found') }],
  ['.md after a slash', '/a/.md', { '/a/': page('Found') }],
  ['a route that fails on the suffix', '/a.md', { '/a.md': () => html('', {}, 500), '/a': page('Found') }],
  ['a page whose own name ends in .md', '/README.md', { '/README.md': page('Found') }],
  ['an encoded name', '/caf%C3%A9.md', { '/caf%C3%A9': page('Found') }],
])('the page is found with %s', async (_, path, routes) => {
  expect(await site(routes).get(path)).toMatchObject({ status: 200, text: expect.stringContaining('\n# Found\n') })
})

test('the first answer that is no 404 decides, so another spelling never gets around a login', async () => {
  const { get } = site({
    '/a': () => html('no', {}, 403),
    '/a.html': page('Secret'),
    '/b/': () => html('no', {}, 403),
    '/b': page('Secret'),
  })
  expect((await get('/a.md')).status).toBe(403)
  expect((await get('/b/index.md')).status).toBe(403)
})

test('a missing page is a 404 on a server that drops every slash', async () => {
  expect((await site({ '/a/': () => redirect('/a', 308) }).get('/a.md')).status).toBe(404)
})

test('a page that only forwards says where to', async () => {
  const { text } = await site({
    '/a': '<!doctype html><meta http-equiv="refresh" content="0;url=/b">Redirecting…',
  }).get('/a.md')
  expect(text).toContain('This page redirects to [https://site.test/b](https://site.test/b).')
})

test('a redirect into an excluded path is not followed', async () => {
  const { get } = site(
    { '/panel': () => redirect('/admin/'), '/admin/': page('Secret') },
    { excludePaths: ['/admin/*'] },
  )
  expect(await get('/panel.md')).toMatchObject({ status: 302, headers: { location: '/admin/' } })
})

test("a followed redirect's cookies carry over", async () => {
  const moved = () => new Response(null, { status: 308, headers: { location: '/a/', 'set-cookie': 'a=1' } })
  const response = await site({ '/a': moved, '/a/': () => html(page('A'), { 'set-cookie': 'b=2' }) }).fetch('/a.md')
  expect(response.headers.getSetCookie()).toEqual(['a=1', 'b=2'])
})

test.each(['/b', '/docs/b', 'b'])(
  'under a base URL with a path, a redirect to %s has that path once',
  async (location) => {
    const { get } = site({ '/a': () => redirect(location) }, { site: { baseUrl: 'https://public.test/docs' } })
    expect((await get('/a.md')).headers.location).toBe('/docs/b.md')
  },
)

test.each([
  ['/sitemap', '</sitemap.html.md>'],
  ['/news?section=sport', undefined],
])('%s advertises no .md URL that is something else', async (path, link) => {
  expect((await site({ '*': page('Any') }).get(path)).headers.link.match(/<.*>(?=; rel="alternate")/)?.[0]).toBe(link)
})

test('two spellings that redirect to each other end in a redirect, not in a loop of requests', async () => {
  const { get, paths } = site({ '/a': () => redirect('/a/'), '/a/': () => redirect('/a') })
  expect((await get('/a.md')).status).toBe(302)
  expect(paths()).toEqual(['/a.md', '/a', '/a/'])
})

test.each([
  ['/a.md', '/b?x=1#top', '/b.md?x=1#top'],
  ['/a.md', 'b/', '/b/index.md'],
  ['/a.md', 'https://site.test/b.html', 'https://site.test/b.html.md'],
  ['/a.md', '/a?lang=en', '/a.md?lang=en'],
  ['/a.md?section=setup', '/b?x=1', '/b.md?x=1&section=setup'],
  ['/a.md', '/NOTES.md', '/NOTES.md'],
  ['/a.md', '/paper.pdf', '/paper.pdf'],
  ['/a.md', '/caf\xc3\xa9', '/caf%C3%A9.md'],
  ['/a.md', '/api/auth/login', '/api/auth/login'],
  ['/a.md', 'https://login.example/b', 'https://login.example/b'],
  ['/a.md', 'https://site.test.example/b', 'https://site.test.example/b'],
  ['http://site.test/a.md', 'https://site.test/a', 'https://site.test/a.md'],
])('%s, redirected to %s, goes to %s', async (path, location, expected) => {
  const response = await site({ '/a': () => redirect(location, 307) }).get(path)
  expect([response.status, response.headers.location, response.text]).toEqual([307, expected, ''])
})

test("a real file keeps its bytes, and takes a type that ChatGPT's tool accepts", async () => {
  const { get } = site({ '/a.md': () => file('# Own'), '/a': page('Converted') })
  expect(await get('/a.md')).toMatchObject({ type: 'text/markdown', text: '# Own' })
  expect(await get('/a.md', { 'user-agent': 'ChatGPT-User/1.0' })).toMatchObject({ type: 'text/plain', text: '# Own' })
})

test('a file that is no page still answers ranges and conditions', async () => {
  const { get } = site({
    '/a.zip': ({ headers }) =>
      headers.has('range') ? new Response('P', { status: 206 }) : file('PK', 'application/zip'),
  })
  expect(await get('/a.zip', { 'user-agent': 'GPTBot', range: 'bytes=0-0' })).toMatchObject({ status: 206, text: 'P' })
})

test("an agent that asks an API for JSON gets the API's answers", async () => {
  const { get } = site({ '*': ({ headers }) => Response.json({ asked: headers.get('accept') }, { status: 404 }) })
  const headers = { 'user-agent': 'GPTBot', accept: 'application/json' }
  expect(await get('/v1/users', headers)).toMatchObject({ status: 404, text: '{"asked":"application/json"}' })
  expect(await get('/v1/users', MARKDOWN)).toMatchObject({ status: 404, type: 'text/markdown' })
})

describe('sections', () => {
  const body =
    '<h2>Set up</h2><p>one</p><pre><code># no heading</code></pre><h3><code>a.b()</code> &amp; more</h3><p>two</p><h2>Set up</h2><p>three</p><h2>安装</h2><p>four</p>'
  const routes = {
    '/a': page('A', body),
    '/long': page('Long', body + '<p>Filler.</p>'.repeat(5000)),
    '/own.md': () => file('One\n===\n\n1\n\nTwo\n===\n\n2\n'),
  }
  const words = (text) => text.match(/\b(?:one|two|three|four)\b/g)

  test.each([
    ['set-up', ['one', 'two']],
    ['Set Up', ['one', 'two']],
    ['ab--more', ['two']],
    ['ab-more', ['two']],
    ['set-up-1', ['three']],
    ['安装', ['four']],
  ])('?section=%s', async (slug, expected) => {
    expect(words((await site(routes).get(`/a.md?section=${encodeURIComponent(slug)}`)).text)).toEqual(expected)
  })

  test('an unknown slug is a 404 that suggests the nearest few', async () => {
    const many = Array.from({ length: 50 }, (_, at) => `<h2>Topic ${at}</h2><p>Text.</p>`).join('')
    const { status, text } = await site({ '/a': page('A', `${many}<h2>Set up</h2>`) }).get('/a.md?section=setup-guide')
    const slugs = [...text.matchAll(/\?section=([\w-]+)\)/g)].map((match) => match[1])
    expect([status, slugs[0], slugs.length]).toEqual([404, 'set-up', 8])
  })

  test("it takes the page's own anchors, and a definition gives itself alone", async () => {
    const terms =
      '<dl><dt id="str.strip">strip()</dt><dd><p>Trims.</p></dd><dt id="str.title">title()</dt><dd><p>Caps.</p></dd></dl>'
    const { get } = site({ '/a': page('A', `<h2 id="own-id">Methods</h2><p>Of text.</p>${terms}<h2>Next</h2>`) })
    expect((await get('/a.md?section=own-id')).text).toMatch(/## Methods.*Caps\.\n$/s)
    const { text } = await get('/a.md?section=str.strip')
    expect([text.includes('Trims.'), /Caps|Of text/.test(text)]).toEqual([true, false])
  })

  test('the parameter is ours only on a .md URL', async () => {
    const { get, requests } = site(routes)
    await get('/a.md?q=a%20b&section=set-up')
    expect(requests.at(-1).url).toBe('https://site.test/a?q=a%20b')
    expect(words((await get('/a?section=set-up', MARKDOWN)).text)).toHaveLength(4)
  })

  test('a real file has sections too', async () => {
    expect((await site(routes).get('/own.md?section=two')).text).toBe('# Two\n\n2\n')
  })

  test('a long page lists links that work, unless that is turned off', async () => {
    const { get } = site(routes)
    const links = (await get('/long', MARKDOWN)).text.slice(0, 1500).match(/https:[^)]*\?section=[^)]*/g)
    expect(links).toHaveLength(4)
    for (const link of links) expect((await get(link)).status).toBe(200)
    expect((await get('/a.md')).text).not.toContain('?section=')
    expect((await site(routes, { sectionLinks: false }).get('/long.md')).text).not.toContain('?section=')
  })
})

test('through a proxy, a published file does not open the folder of the same name', async () => {
  const routes = { '/docs.html': page('Public'), '/docs/': page('Guarded') }
  const { get, paths } = site(routes, { site: { crawl: false, pages: ['/docs.html'] } })
  const proxied = { via: '1.1 gateway' }
  for (const path of ['/docs.md', '/docs/index.md']) expect((await get(path, proxied)).text).not.toContain('Guarded')
  expect([(await get('/docs.md', proxied)).text.includes('# Public'), paths().includes('/docs/')]).toEqual([
    true,
    false,
  ])
})
