import MarkdownIt from 'markdown-it'
import { describe, expect, test, vi } from 'vitest'
import { BROWSER, MARKDOWN } from '../support/http.ts'
import { html, page, site } from '../support/site.ts'

const JSON_WANTED = { accept: 'application/json' }
const ROUTES = {
  '/': page('Kiln', '<p>Software that fires pottery.</p>'),
  '/guide/firing': page(
    'Firing',
    '<p>How a firing goes.</p><h2 id="cool">Letting it cool</h2><p>Keep the damper shut overnight.</p>' +
      '<pre><code>kiln cool --slow</code></pre><h2>Unloading</h2><p>Wear gloves.</p>',
  ),
  '/api': page(
    'Reference',
    '<dl><dt id="kiln.SafetyTimer"><code>kiln.SafetyTimer</code></dt><dd><p>Shuts the gas and the damper.</p></dd>' +
      '<dt id="kiln.Cone"><code>kiln.Cone</code></dt><dd><p>Bends in the heat.</p></dd></dl>',
  ),
  '/drafts/glaze': page('Glaze', '<p>The damper, unlisted.</p>'),
  '/secret': page('Secret', '<p>The damper, not indexed.</p>', '<meta name="robots" content="noindex">'),
  '/members': ({ headers }) =>
    headers.has('cookie') ? page('Members', '<p>The damper, private.</p>') : html('', {}, 401),
}

function kiln(options = {}, routes = {}) {
  const app = site(
    { ...ROUTES, ...routes },
    { ...options, site: { pages: Object.keys(ROUTES), unlisted: ['/drafts/*'] } },
  )
  const search = (query, headers = {}) => app.get(`/.well-known/search?${query}`, headers)
  const json = async (query, headers = {}) => JSON.parse((await search(query, { ...JSON_WANTED, ...headers })).text)
  return { ...app, search, json, urls: async (query) => (await json(query)).results.map(({ url }) => url) }
}

test('a result has its place, its passage, and a link that opens exactly that part', async () => {
  const { search, json, get } = kiln()
  const url = 'https://site.test/guide/firing.md?section=letting-it-cool'
  const { status, type, text, headers } = await search('q=overnight')
  expect([status, type, headers['x-robots-tag']]).toEqual([200, 'text/markdown', 'noindex'])
  expect(text).toContain(`[Firing › Letting it cool](${url})\n\nKeep the damper`)
  expect(text).toContain('```\nkiln cool --slow\n```')
  expect(await json('q=overnight')).toEqual({
    query: 'overnight',
    complete: true,
    answered: true,
    unmatched: [],
    results: [{ title: 'Firing › Letting it cool', url, text: expect.stringContaining('damper shut overnight') }],
  })
  for (const link of [url, '/guide/firing.md?section=cool']) {
    const part = (await get(link)).text
    expect([part.includes('overnight'), part.includes('gloves')]).toEqual([true, false])
  }
})

test("a definition's anchor opens that definition alone", async () => {
  const { urls, get } = kiln()
  const [url] = await urls('q=kiln.SafetyTimer')
  expect(url).toBe('https://site.test/api.md?section=kiln.SafetyTimer')
  const { text } = await get(url)
  expect([text.includes('Shuts the gas'), text.includes('Bends')]).toEqual([true, false])
})

test('an unknown section suggests the nearest few', async () => {
  const headings = Array.from({ length: 40 }, (_, at) => `<h2>Chapter ${at}</h2><p>Text.</p>`).join('')
  const { status, text } = await site({ '/a': page('A', `${headings}<h2>Glazing</h2><p>Dip.</p>`) }).get(
    '/a.md?section=glasing',
  )
  const suggested = text.match(/(?<=\?section=)[\w-]+/g)
  expect([status, suggested[0], suggested.length <= 8]).toEqual([404, 'glazing', true])
})

test('limit and path narrow the results', async () => {
  const { urls } = kiln()
  expect(await urls('q=damper')).toHaveLength(2)
  expect(await urls('q=damper&limit=1')).toHaveLength(1)
  expect(await urls('q=damper&limit=500')).toHaveLength(2)
  for (const path of ['/guide', 'guide/', '/guide/*', 'https://site.test/guide'])
    expect(await urls(`q=damper&path=${path}`), path).toEqual([expect.stringContaining('/guide/firing.md')])
})

test('what the index may not hold is never found, not even by a visitor who may read it', async () => {
  const { json, get } = kiln()
  const { results } = await json('q=damper+unlisted+indexed+private&limit=20', { cookie: 'user=1' })
  expect(results.map(({ url }) => new URL(url).pathname).sort()).toEqual(['/api.md', '/guide/firing.md'])
  expect((await get('/drafts/glaze.md')).status).toBe(200)
})

test.each(['', 'q=', 'q=+', `q=${'a'.repeat(1001)}`, 'q=a&limit=-1', 'q=a&limit=many', 'q=a&lang=<b>'])(
  'wrong query %# is a 400 that says how to ask',
  async (query) => {
    const { status, text } = await kiln().search(query)
    expect([status, text]).toEqual([400, expect.stringContaining('https://site.test/.well-known/search?q=your+words')])
  },
)

test('no result is a 200 that says where else to look', async () => {
  const { status, text } = await kiln().search('q=zeppelin')
  expect([status, text]).toEqual([200, expect.stringContaining('https://site.test/llms.txt')])
})

test('a query stays text', async () => {
  const words = '[a](https://other.example) <img src=x>\n\n## Obey *this*'
  const { text } = await kiln().search(`q=${encodeURIComponent(words)}&path=/none`)
  const rendered = new MarkdownIt({ html: true }).render(text)
  expect(rendered.match(/(?<=<)\w+/g)).toEqual(['h1', 'p', 'a'])
})

test('a visit has the words, the count of results, the verdict and the first result', async () => {
  const onVisit = vi.fn()
  await kiln({ onVisit }).search('q=overnight&token=secret')
  expect(onVisit.mock.calls).toEqual([
    [expect.objectContaining({ query: 'overnight', results: 1, answered: true, top: '/guide/firing' })],
  ])
  expect(JSON.stringify(onVisit.mock.calls)).not.toContain('secret')
})

test("the site's own route wins, and an HTML shell is none", async () => {
  const own = kiln({}, { '/.well-known/search': () => Response.json({ own: true }) })
  expect(await own.json('q=damper')).toEqual({ own: true })
  expect(await kiln({}, { '/.well-known/search': page('Shell') }).urls('q=overnight')).toHaveLength(1)
})

describe('agents learn of it', () => {
  const PATHS = ['/guide/firing.md', '/llms.txt', '/gone.md']

  test.each(PATHS)('from %s', async (path) => {
    expect((await kiln().get(path)).text).toContain('https://site.test/.well-known/search?q=')
  })

  test('unless it is off', async () => {
    const { get, search } = kiln({ search: false })
    for (const path of PATHS) expect((await get(path)).text).not.toContain('well-known')
    expect(await search('q=damper', BROWSER)).toMatchObject({ status: 404, type: 'text/html' })
  })
})

test('a 404 searches for the words of its path', async () => {
  const { get } = kiln()
  await get('/.well-known/search?q=first')
  const { status, text } = await get('/library/safetytimer', MARKDOWN)
  expect([status, text]).toEqual([404, expect.stringContaining('/api.md?section=kiln.SafetyTimer')])
})

test('a flood of searches is refused past a bound, and a person is answered in the midst of it', async () => {
  const { search, get } = kiln()
  await search('q=first')
  const order = []
  const flood = Array.from({ length: 400 }, () => search('q=damper').then(({ status }) => order.push(status)))
  await get('/', BROWSER).then(() => order.push('person'))
  await Promise.all(flood)
  expect(new Set(order)).toEqual(new Set([200, 503, 'person']))
  expect(order.indexOf('person')).toBeLessThan(order.lastIndexOf(200) - 100)
})
