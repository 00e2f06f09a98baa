// The App Router behind agentlane(), composed with a login check.
import { appendFileSync, readFileSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { expectHtml, expectMarkdown } from '../conformance/expectations.ts'
import { conformance } from '../conformance/suite.ts'
import { BROWSER, listen, MARKDOWN, send } from '../support/http.ts'
import {
  build,
  installNext,
  openTab,
  type Project,
  redirectOf,
  type Server,
  startNext,
  startStandalone,
} from './next-support.ts'
import { withOptions } from './support/with-options.ts'

const AGENT_BROWSER = `${BROWSER['user-agent']} Claude-User/1.0`

const EDGE_LIMITS = {
  "HTML keeps the page's own Link values": {
    reason: "edge middleware sets Link before the route runs, and Next.js then drops the route's",
    async instead(site) {
      const { link } = (await site.get('/guide/install', BROWSER)).headers
      expect(link).toBe('</guide/install.md>; rel="alternate"; type="text/markdown", </llms.txt>; rel="describedby"')
    },
  },
}

const SET_UPS = [
  { name: 'Next.js 16', version: 16, start: (project, env) => startStandalone(project, 'localhost', env) },
  {
    name: 'Next.js 15, Node.js middleware',
    version: 15,
    // Bound to this address, Next.js leaves "localhost" in the redirects of middleware.
    start: (project, env) => startStandalone(project, '127.0.0.1', env),
    prepare: ({ path }) => appendFileSync(join(path, 'middleware.ts'), readFileSync(join(path, 'node-runtime.ts'))),
  },
  {
    name: 'Next.js 15, edge middleware and withGeo',
    version: 15,
    isEdge: true,
    start: startNext,
    prepare({ path, write }) {
      renameSync(join(path, 'next.config.mjs'), join(path, 'base.mjs'))
      const imports = "import { withGeo } from 'agentlane/next/config'\nimport base from './base.mjs'\n"
      const options = "{ serverHook: JSON.parse(process.env.OPTIONS ?? '{}').serverHook }"
      write('next.config.mjs', `${imports}export default withGeo({ ...base, output: undefined }, ${options})\n`)
    },
  },
]

for (const { name, version, isEdge, start, prepare } of SET_UPS) {
  let project: Project
  let server: Server
  const startAnother = async (options) => {
    const other = await start(project, { OPTIONS: JSON.stringify(options) })
    onTestFinished(other.close)
    return other
  }
  conformance(name, {
    async start() {
      project = await installNext('next-app', version)
      prepare?.(project)
      server = await start(await build(project))
      return server
    },
    impossible: isEdge ? EDGE_LIMITS : {},
    more(site) {
      pages(site)
      lateOutcomes(site)
      logins(site)
      addresses(site, startAnother)
      people(site, startAnother)
      withOptions(
        (env) => start(project, env),
        () => join(project.path, 'public'),
      )

      test('your middleware runs once for a negotiated request, and once for a .md URL', async () => {
        await site.get('/counted?negotiated', MARKDOWN)
        await site.get('/counted.md?named')
        await site.get('/counted?last', BROWSER)
        await vi.waitFor(() => expect(server.output()).toContain('middleware ?last'))
        expect(server.output().match(/(?<=^middleware \?)(?:negotiated|named)/gm)).toEqual(['negotiated', 'named'])
      })

      test('onVisit is told once of each visit, and not of our own page requests', async () => {
        const told = () => server.output().match(/^visit \/shop\/(?:caf|unknown).*/gm) ?? []
        const before = told().length
        await site.get('/shop/caf%C3%A9.md')
        await site.get('/shop/unknown', BROWSER)
        await vi.waitFor(() => expect(told().length).toBeGreaterThan(before + 1))
        // The edge runtime reports before the page has answered.
        const missing = `visit /shop/unknown ${isEdge ? 200 : 404} html`
        expect(told().slice(before)).toEqual(['visit /shop/caf%C3%A9.md 200 markdown', missing])
      })

      test("HTML has Vary: Accept on the wire, and a Link beside the config's own", async () => {
        for (const path of ['/shop', '/shop/tea', '/shop/alias', '/late/content']) {
          const { vary, headers } = await site.get(path, BROWSER)
          expect(vary, path).toEqual(expect.arrayContaining(['accept', 'rsc']))
          expect(headers.link).toContain(`<${path}.md>; rel="alternate"`)
          expect(Object.keys(headers).join()).not.toContain('agentlane')
        }
        const { vary, headers } = await site.get('/shop/cached', BROWSER)
        expect(vary).toContain('accept')
        expect(headers.link.includes('rel="author"')).toBe(!isEdge)
      })

      test("so has a server's first response", async () => {
        const { url } = await startAnother({})
        for (const response of await Promise.all([send(url, '/shop', BROWSER), send(url, '/shop/tea', BROWSER)])) {
          expect([response.status, response.type]).toEqual([200, 'text/html'])
          expect(response.vary).toEqual(expect.arrayContaining(['accept', 'rsc']))
          expect(response.headers.link).toContain('.md>; rel="alternate"')
        }
      })

      test('with serverHook: false agents are served, and Next.js has the last word on Vary', async () => {
        const { url } = await startAnother({ serverHook: false })
        expectMarkdown(await send(url, '/shop', MARKDOWN), 'Shop')
        const { vary, headers } = await send(url, '/shop/tea', BROWSER)
        expect(headers.link).toContain('</shop/tea.md>; rel="alternate"')
        expect(vary).toContain('rsc')
        expect(vary).not.toContain('accept')
      })
    },
  })
}

function pages(site) {
  test('static, dynamic and rewritten pages are Markdown', async () => {
    const titles = { '/shop': 'Shop', '/shop/tea': 'Item tea', '/shop/caf%C3%A9': 'Item café', '/shop/alias': 'Shop' }
    for (const [path, title] of Object.entries(titles)) {
      for (const response of [await site.get(path, MARKDOWN), await site.get(`${path}.md`)]) {
        expectMarkdown(response, title)
        expect(response.text).toContain('Prices are in euros')
      }
    }
  })

  test("notFound() is a 404, and a config's redirect leads to Markdown", async () => {
    const missing = await site.get('/shop/coffee.md')
    expect([missing.status, missing.type]).toEqual([404, 'text/markdown'])
    expect(redirectOf(await site.get('/store.md', { host: 'shop.test' }))[1]).toMatch(
      /^(http:\/\/shop.test)?\/shop\.md$/,
    )
  })

  test("Markdown that the site's middleware rewrites to wins", async () => {
    for (const [path, headers] of [
      ['/shop/manual', MARKDOWN],
      ['/shop/manual', { 'user-agent': 'Claude-User/1.0' }],
      ['/shop/manual.md', BROWSER],
    ]) {
      expect((await site.get(path, headers)).text, path).toBe('# Manual\n\nWith   every tab.\n')
    }
  })

  test('files in public/ and the build stay as they are', async () => {
    expect((await site.get('/NOTES.md')).text).toBe('# Notes as written\n')
    const part = await site.get('/theme.txt', { ...MARKDOWN, range: 'bytes=0-3' })
    expect([part.status, part.text]).toEqual([206, 'body'])
    const [script] = (await site.get('/shop', BROWSER)).text.match(/\/_next\/static\/[^"]+\.js/)
    const file = await site.get(script, MARKDOWN)
    expect([file.status, file.type, file.headers.link]).toEqual([200, 'application/javascript', undefined])
  })

  test("the config's headers cannot make negotiated Markdown public", async () => {
    const { headers } = await site.get('/shop/cached', MARKDOWN)
    expect([headers['cache-control'], headers['cdn-cache-control']]).toEqual(['private', 'no-store'])
    expect((await site.get('/shop/cached', BROWSER)).headers['cdn-cache-control']).toBe('max-age=600')
  })
}

function lateOutcomes(site) {
  test('streamed content and metadata replace their fallback', async () => {
    expect((await site.get('/late/content', BROWSER)).text).toContain('<p>Loading</p>')
    const { text } = await site.get('/late/content.md')
    expect(text).toMatch(/title: "?A late title/)
    expect(text).toContain('The late part.')
    expect(text).not.toContain('Loading')
  })

  test.each([
    ['missing', 404],
    ['missing?soon', 404],
    ['untitled', 404],
    ['forbidden', 403],
    ['moved', 307, '/shop/tea?a=1;2&b=%C3%A9'],
    ['moved?soon', 307, '/shop/tea?a=1;2&b=%C3%A9'],
    ['gone', 308, '/shop'],
  ])('a late %s is a real %i', async (outcome, status, location) => {
    const path = `/late/${outcome}`
    const asMarkdown = (url) => url?.replace(/\?|$/, '.md$&')
    const answerTo = async (...request) => {
      const response = await site.get(...request)
      return [response.status, response.headers.location?.replace(/^http:\/\/[^/]+/, '')]
    }
    expect((await site.get(path, BROWSER)).status).toBe(200)
    expect(await answerTo(path, MARKDOWN)).toEqual([status, location])
    expect(await answerTo(asMarkdown(path))).toEqual([status, asMarkdown(location)])
  })

  test('a late redirect to another site is passed on', async () => {
    expect(redirectOf(await site.get('/late/away.md'))).toEqual([307, 'https://login.example/start'])
  })

  test('a page that only mentions the markers is a page', async () => {
    const response = await site.get('/late/mention.md')
    expectMarkdown(response, 'Late')
    expect(response.text).toContain('NEXT_REDIRECT;replace')
  })
}

function logins(site) {
  test('our marker does not get past the login check', async () => {
    for (const marker of ['visitor', 'index', '1']) {
      const headers = { ...MARKDOWN, 'x-agentlane-page': marker }
      expect((await site.get('/account', headers)).status).toBe(401)
      expect((await site.get('/members', headers)).status).toBe(307)
      expect((await site.get('/account.md', headers)).status).toBe(404)
    }
  })

  test("a login redirect leads to the login page's Markdown, at the visitor's address", async () => {
    const [status, location] = redirectOf(await site.get('/members.md', { host: 'shop.test' }))
    expect([status, new URL(location, 'http://shop.test').href]).toEqual([307, 'http://shop.test/login.md'])
    expectMarkdown(await site.get('/members?format=md', { cookie: 'user=first' }), 'Members')
  })

  test('a check that depends on Host guards Markdown too', async () => {
    for (const path of ['/shop', '/shop.md']) {
      expect((await site.get(path, { ...MARKDOWN, host: 'staff.test' })).status).toBe(403)
    }
  })

  test("the middleware's cookies reach people and agents, once", async () => {
    for (const headers of [BROWSER, MARKDOWN]) {
      expect((await site.get('/shop/tea', headers)).headers['set-cookie']).toEqual(['seen=tea; Path=/'])
    }
  })
}

function addresses(site, startAnother) {
  const BEHIND_TLS = { host: 'shop.test', 'x-forwarded-proto': 'https', 'x-forwarded-for': '203.0.113.7' }

  test('behind TLS termination the page sees the visitor, and links are public', async () => {
    const response = await site.get('/echo?format=md', BEHIND_TLS)
    expectMarkdown(response, 'shop.test https 203.0.113.7')
    expect(response.headers.link).toContain('<https://shop.test/echo>; rel="canonical"')
    const { location } = (await site.get('/members.md', BEHIND_TLS)).headers
    expect(new URL(location, 'https://shop.test').href).toBe('https://shop.test/members?format=md')
  })

  test('a host that the client names is never fetched', async () => {
    const reached = vi.fn((_, response) => response.end())
    const other = await listen(reached)
    onTestFinished(other.close)
    const { host } = new URL(other.url)
    expectMarkdown(await site.get('/shop?format=md', { host, 'x-forwarded-host': host }), 'Shop')
    expect((await site.get('/llms.txt', { host })).status).toBe(200)
    expect(reached).not.toHaveBeenCalled()
  })

  test('internalBaseUrl is where pages come from; when it is down, agents get the HTML', async () => {
    const origin = await listen((_, response) => response.setHeader('content-type', 'text/html').end('<h1>Other</h1>'))
    onTestFinished(origin.close)
    const { url, output } = await startAnother({ internalBaseUrl: origin.url })
    expectMarkdown(await send(url, '/shop', MARKDOWN), 'Other')
    await origin.close()
    expectHtml(await send(url, '/shop', MARKDOWN), 'Shop')
    await vi.waitFor(() => expect(output()).toContain(`internalBaseUrl: the app cannot reach itself at ${origin.url}`))
  })
}

function people(site, startAnother) {
  async function shop(url, options) {
    const { page, loads, faults, follow, shows } = await openTab(`${url}/shop`, options)
    await follow('To the tea', 'Item tea')
    await page.goBack()
    await shows('Shop')
    await follow('To the order', 'Order of nothing')
    await page.locator('form button').click()
    await shows('Order of tea')
    expect(loads).toHaveLength(1)

    // The browser's cache now holds Markdown for the URL that the back button returns to.
    expect(faults).toEqual([])
    await page.goto(`${url}/shop`)
    const fetched = await page.evaluate((headers) => fetch('/shop', { headers }).then((each) => each.text()), MARKDOWN)
    expect(fetched).toContain('# Shop')
    await page.goto(`${url}/guide`)
    await page.goBack()
    await shows('Shop')
  }

  test('links, prefetch, a server action and the back button work for a person', () => shop(site.url))

  test('and for an agent that drives a browser', () => shop(site.url, { userAgent: AGENT_BROWSER }))

  test('and with announce and copyButton', async () => {
    const { url } = await startAnother({ announce: true, copyButton: true })
    expect((await send(url, '/shop', BROWSER)).text).toMatch(/agentlane-copy\.js[\s\S]*\/llms\.txt/)
    await shop(url)
  })

  test("the router's requests are left alone where a browser sends no Sec-Fetch headers", async () => {
    const response = await site.get('/shop?_rsc', { 'user-agent': AGENT_BROWSER, rsc: '1', 'next-url': '/shop/tea' })
    expect(response.type).not.toBe('text/markdown')
    expect(response.status).toBeLessThan(400)
  })
}
