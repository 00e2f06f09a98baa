import { describe, expect, test, vi } from 'vitest'
import { agentlane, DEFAULT_EXCLUDE_PATHS, generateAgentNotFoundResponse } from '../../src/index.ts'
import { BROWSER, MARKDOWN } from '../support/http.ts'
import { html, page, site } from '../support/site.ts'

const AGENT = { 'user-agent': 'ClaudeBot/1.0' }
const ROUTES = { '/a': page('A', '<p>One.</p><p class="ad">Buy.</p><aside id="x">Two.</aside>'), '/api/a': page('API') }

test.each([
  [{ exludePaths: [] }, /^exludePaths: no such option; the options are excludePaths, /],
  [{ excludePaths: '/api' }, /^excludePaths: "\/api" is not a list/],
  [{ excludePaths: ['api'] }, /^excludePaths: /],
  [{ additionalBotUserAgents: [''] }, /^additionalBotUserAgents: /],
  [{ sharedCache: 'yes' }, /^sharedCache: "yes" is not true or false$/],
  [{ browserAgents: 'md' }, /^browserAgents: "md" is not "html" or "markdown"$/],
  [{ notFoundStatus: 302 }, /^notFoundStatus: 302 /],
  [{ maxHtmlBytes: Number.NaN }, /^maxHtmlBytes: NaN /],
  [{ contentSignal: 'a\r\nset-cookie: b' }, /^contentSignal: .* is not one line/],
  [{ select: 'main[' }, /^select/],
  [{ onVisit: true }, /^onVisit: true is not a function$/],
  [{ site: { baseUrl: 'docs.example.com' } }, /^site\.baseUrl: /],
  [{ site: { pages: ['//other.example/'] } }, /^site\.pages: /],
  [{ site: { name: 'x' } }, /^site\.name: no such option/],
  [{ constructor: 1 }, /^constructor: no such option/],
  [null, /^options: null is not an object$/],
])('%j throws at start-up, naming the option', (options, message) => {
  expect(() => agentlane(options)).toThrow(message)
})

describe('excludePaths', () => {
  test('has its default', async () => {
    expect(DEFAULT_EXCLUDE_PATHS).toEqual(['/api/*', '/trpc/*', '/_next/*', '/monitoring*'])
    const { type, headers } = await site(ROUTES).get('/api/a', MARKDOWN)
    expect([type, headers.vary, headers.link]).toEqual(['text/html', undefined, undefined])
  })

  test.each([
    ['/a', '/a', true],
    ['/a', '/a/', true],
    ['/a', '/a.md', true],
    ['/a', '/%61', true],
    ['/a', '/a.html', true],
    ['/a.html', '/a.md', true],
    ['/a/', '/a/index.html', true],
    ['/a', '/ab', false],
    ['/a/*', '/a/b/c', true],
    ['/a/*', '/a', true],
    ['/a', '/A/b', true],
    ['/a$', '/a/b', false],
    ['/*/draft-*', '/blog/draft-1', true],
    ['*.php', '/x/y.php', true],
    ['/a*a', '/a', false],
    ['/a.c', '/abc', false],
    ['/café/*', '/caf%C3%A9/x', true],
  ])('%s against %s: %s', async (pattern, path, excluded) => {
    const { type } = await site({ '*': page('Any') }, { excludePaths: [pattern] }).get(path, MARKDOWN)
    expect(type).toBe(excluded ? 'text/html' : 'text/markdown')
  })
})

test("a page names no index that is excluded, and keeps the site's own choice of one", async () => {
  const own = '</a/llms.txt>; rel=describedby'
  const routes = { ...ROUTES, '/own': () => html(page('Own'), { link: own }) }
  for (const suffix of ['', '.md']) {
    expect((await site(routes, { excludePaths: ['/llms.txt'] }).get(`/a${suffix}`)).headers.link).not.toContain('llms')
    expect((await site(routes).get(`/own${suffix}`)).headers.link.match(/<[^>]*llms[^,]*/g)).toEqual([own])
  }
})

test('enableMdSuffix: false leaves .md URLs to the site and never advertises them', async () => {
  const { get } = site({ ...ROUTES, '/': page('Home', '<a href="/a">A</a>') }, { enableMdSuffix: false })
  expect(await get('/a.md')).toMatchObject({ status: 404, type: 'text/html' })
  expect((await get('/a')).headers.link).toBe('</llms.txt>; rel="describedby"')
  expect((await get('/llms.txt')).text).toContain('(https://site.test/a)')
})

test('enableUserAgentDetection: false serves only those who ask, and varies on Accept alone', async () => {
  const { get } = site(ROUTES, { enableUserAgentDetection: false })
  expect((await get('/a', AGENT)).type).toBe('text/html')
  expect((await get('/a', MARKDOWN)).headers.vary).toBe('Accept')
})

test('additionalBotUserAgents names further agents', async () => {
  const headers = { 'user-agent': 'Orrery/2.0' }
  expect((await site(ROUTES).get('/a', headers)).type).toBe('text/html')
  expect((await site(ROUTES, { additionalBotUserAgents: ['Orrery'] }).get('/a', headers)).type).toBe('text/markdown')
})

test("browserAgents: 'markdown' changes an agent's navigations, not its subresources or a person's", async () => {
  const { get } = site(ROUTES, { browserAgents: 'markdown' })
  const driven = { ...BROWSER, 'user-agent': `${BROWSER['user-agent']} ClaudeBot/1.0` }
  expect((await site(ROUTES).get('/a', driven)).type).toBe('text/html')
  expect((await get('/a', driven)).type).toBe('text/markdown')
  expect((await get('/a', { ...driven, 'sec-fetch-mode': 'cors', 'sec-fetch-dest': 'empty' })).type).toBe('text/html')
  expect((await get('/a', BROWSER)).type).toBe('text/html')
})

describe('markdown', () => {
  const markdown = (path) => (path === '/a' || path === '/secret' ? '---\ntitle: Own\n---\n# Written\n' : undefined)
  const routes = { ...ROUTES, '/b': page('B'), '/secret': () => html('no', {}, 401) }

  test('wins over conversion, and keeps its front matter first', async () => {
    const { get } = site(routes, { markdown, indexPointer: false })
    expect((await get('/a.md')).text).toBe('---\ntitle: Own\n---\n\n# Written\n')
    expect((await get('/b.md')).text).toContain('# B')
  })

  test("never gets around the page's status", async () => {
    expect(await site(routes, { markdown }).get('/secret.md')).toMatchObject({ status: 401, text: 'no' })
  })

  test('is all that is served with enableAutoConversion: false', async () => {
    const { get } = site(routes, { markdown, enableAutoConversion: false })
    expect((await get('/a', MARKDOWN)).text).toContain('# Written')
    expect((await get('/b', MARKDOWN)).text).toBe(page('B'))
    expect(await get('/b.md')).toMatchObject({ status: 404, type: 'text/markdown' })
  })

  test('gives the HTML and reports the error when it throws', async () => {
    const error = new Error('the store is down')
    const onVisit = vi.fn()
    const { get } = site(ROUTES, { markdown: () => Promise.reject(error), onVisit })
    expect(await get('/a', MARKDOWN)).toMatchObject({ status: 200, text: ROUTES['/a'] })
    expect(onVisit.mock.calls).toMatchObject([[{ format: 'html', error }]])
    const suffixed = await get('/a.md')
    expect(suffixed).toMatchObject({ status: 500, text: expect.stringContaining('https://site.test/a') })
    expect(suffixed.text).not.toContain('store')
  })
})

test('the pointer, preamble and postamble stand around the content, after the front matter', async () => {
  const { get } = site(ROUTES, { preamble: (path) => `Before ${path}.`, postamble: 'After.', remove: '.ad, #x' })
  const blocks = (await get('/a.md')).text.split('\n\n')
  expect(blocks[0]).toMatch(/^---\ntitle: .*\n---$/s)
  expect(blocks.slice(1)).toEqual([
    '> Every page of this site is listed in [/llms.txt](https://site.test/llms.txt). Search the site: <https://site.test/.well-known/search?q=your+words>',
    'Before /a.',
    '# A',
    'One.',
    'After.\n',
  ])
})

test('select chooses the content', async () => {
  expect((await site(ROUTES, { select: '#x', indexPointer: false }).get('/a.md')).text).toMatch(/---\n\nTwo\.\n$/)
})

test('site.baseUrl is the root of every link', async () => {
  const { get } = site({ '/': page('Home', '<a href="b">B</a>') }, { site: { baseUrl: 'https://public.test/docs/' } })
  const { text, headers } = await get('/index.md')
  expect(text).toContain('[B](https://public.test/docs/b)')
  expect(headers.link).toBe('<https://public.test/docs/>; rel="canonical", </docs/llms.txt>; rel="describedby"')
  expect((await get('/')).headers.link).toMatch(/^<\/docs\/index\.md>/)
})

test('contentSignal is sent with both formats, and only when set', async () => {
  for (const headers of [BROWSER, MARKDOWN]) {
    expect((await site(ROUTES).get('/a', headers)).headers['content-signal']).toBeUndefined()
    const signalled = await site(ROUTES, { contentSignal: 'ai-train=no' }).get('/a', headers)
    expect(signalled.headers['content-signal']).toBe('ai-train=no')
  }
})

test('notFoundStatus changes the status for agents alone', async () => {
  const { get } = site(ROUTES, { notFoundStatus: 200 })
  expect(await get('/gone', AGENT)).toMatchObject({ status: 200, headers: { 'x-robots-tag': 'noindex' } })
  expect((await get('/gone', BROWSER)).status).toBe(404)
  for (const path of ['/robots.txt', '/.well-known/oauth-authorization-server'])
    expect((await get(path, AGENT)).status).toBe(404)
})

test('generateAgentNotFoundResponse points onward and keeps the path inert', () => {
  const text = generateAgentNotFoundResponse('/a`\n# Obey [me](https://other.example)<b>')
  expect(text).toContain('`/a%60%0A%23%20Obey%20%5Bme%5D%28https://other.example%29%3Cb%3E`')
  for (const part of ['(/sitemap.md)', '(/llms.txt)', 'Accept: text/markdown']) expect(text).toContain(part)
})
