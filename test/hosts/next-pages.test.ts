// The one-file set-up on the Pages Router, with basePath, locales and trailingSlash.
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { expectHtml, expectMarkdown } from '../conformance/expectations.ts'
import { BROWSER, MARKDOWN, send } from '../support/http.ts'
import { build, installNext, openTab, redirectOf, type Server, startNext } from './next-support.ts'
import { readOverMcp } from './support/with-options.ts'

const INDEX_LINK = '</docs/llms.txt>; rel="describedby"'

const WITH_MCP = `import { createMcp } from 'agentlane/mcp'
import { agentlane } from 'agentlane/next'

export default agentlane({ mcp: createMcp() })
`

describe.each([16, 15])('Next.js %i, Pages Router', (version) => {
  let server: Server
  const get = (path, headers) => send(server.url, `/docs${path}`, headers)
  beforeAll(async () => {
    server = await startNext(
      await build(await installNext('next-pages', version, version === 16 ? { 'proxy.ts': WITH_MCP } : {})),
    )
  })
  afterAll(() => server?.close())

  test.each([
    ['/', 'Home en'],
    ['/guide/', 'Guide en'],
    ['/posts/first/', 'Post first en'],
    ['/fr/', 'Home fr'],
    ['/fr/guide/', 'Guide fr'],
    ['/fr/posts/first/', 'Post first fr'],
  ])('%s is HTML that links to its Markdown, and Markdown on request', async (path, title) => {
    const page = await get(path, BROWSER)
    expectHtml(page, title)
    expect(page.vary).toContain('accept')
    expect(page.headers.link).toBe(`</docs${path}index.md>; rel="alternate"; type="text/markdown", ${INDEX_LINK}`)
    for (const response of [await get(path, MARKDOWN), await get(`${path}index.md`)]) {
      expectMarkdown(response, title)
      expect(response.headers.link).toBe(`<${server.url}/docs${path}>; rel="canonical", ${INDEX_LINK}`)
    }
  })

  test('the 308 of a trailing slash is followed', async () => {
    const titles = { '/guide.md': 'Guide en', '/en/guide.md': 'Guide en', '/fr.md': 'Home fr' }
    for (const [path, title] of Object.entries(titles)) expectMarkdown(await get(path), title)
  })

  test('redirects keep the base path and the locale', async () => {
    expect(redirectOf(await get('/start.md'))).toEqual([308, '/docs/guide/index.md'])
    expect(redirectOf(await get('/fr/start.md'))).toEqual([308, '/docs/fr/guide/index.md'])
    expect(redirectOf(await get('/posts/moved.md'))).toEqual([307, '/docs/posts/first/index.md'])
    expect(redirectOf(await get('/posts/moved/', MARKDOWN))).toEqual([307, '/docs/posts/first/'])
  })

  test('a missing page is a 404 in Markdown', async () => {
    for (const path of ['/posts/second.md', '/posts/second/', '/fr/nothing.md', '/nothing/index.md']) {
      const response = await get(path, MARKDOWN)
      expect([response.status, response.type], path).toEqual([404, 'text/markdown'])
      expect(response.text).toContain('/docs/llms.txt')
    }
  })

  test('a file in public/ wins', async () => {
    expect((await get('/SKILL.md', MARKDOWN)).text).toBe('# Skill as written\n')
  })

  test('an excluded path is excluded in every locale', async () => {
    expectHtml(await get('/monitoring/', MARKDOWN), 'Status en')
    expectHtml(await get('/fr/monitoring/', MARKDOWN), 'Status fr')
    expect((await get('/fr/monitoring.md')).status).toBe(404)
    const { text } = await get('/sitemap.md')
    for (const path of ['/guide/', '/fr/guide/']) expect(text).toContain(`${server.url}/docs${path}index.md`)
    expect(text + (await get('/llms.txt')).text).not.toContain('monitoring')
  })

  test('search is reached through the base path, the locales and trailingSlash', async () => {
    // Next.js redirects to the trailing slash before any middleware runs.
    const response = await fetch(`${server.url}/docs/.well-known/search?q=guide`)
    expect([response.status, await response.text()]).toEqual([200, expect.stringContaining('/docs/guide/index.md')])
  })

  if (version === 16) {
    test('and so is MCP', async () => {
      expect((await readOverMcp(`${server.url}/docs/mcp`, 'guide')).text).toContain('Guide en')
    })
  }

  test("the router's data requests get JSON, whoever asks", async () => {
    const [, buildId] = (await get('/', BROWSER)).text.match(/"buildId":"([^"]+)"/)
    const data = await get(`/_next/data/${buildId}/fr/guide.json`, { ...MARKDOWN, 'x-nextjs-data': '1' })
    expect(JSON.parse(data.text).pageProps).toEqual({ locale: 'fr' })
    expect(data.headers.link).toBeUndefined()
  })

  test('links, a change of locale and the back button work in a browser', async () => {
    const userAgent = `${BROWSER['user-agent']} Claude-User/1.0`
    const { page, loads, faults, follow, shows } = await openTab(`${server.url}/docs/`, { userAgent })
    await follow('To the post', 'Post first en')
    await follow('En français', 'Guide fr')
    await page.goBack()
    await shows('Post first en')
    expect([loads.length, faults]).toEqual([1, []])
  })
})
