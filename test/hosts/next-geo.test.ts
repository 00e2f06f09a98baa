// next-geo's forms, in a standalone build with a base path.
import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { expectHtml, expectMarkdown } from '../conformance/expectations.ts'
import { ROUTES } from '../conformance/site.mjs'
import { conformance } from '../conformance/suite.ts'
import { BROWSER, listen, MARKDOWN, send } from '../support/http.ts'
import { build, installNext, openTab, type Project, redirectOf, startNext, startStandalone } from './next-support.ts'
import { readOverMcp } from './support/with-options.ts'

const USER = { cookie: 'user=first' }

const alias = (path) => `---\nredirect: ${path}\n---\n`
const PAGE_FILES = {
  'src/app/(marketing)/(sales)/pricing/page.md': '---\nowner: sales\n---\n\n# Our prices\n\nTea costs 3 euros.\n',
  'src/app/blog/[slug]/page.md': '# Any post\n',
  'src/app/team/account/page.md': '# Team secrets\n',
  'src/app/admin/users/page.md': '# Admin secrets\n',
  'src/app/late/page.md': '# Late secrets\n',
  'src/app/hidden/page.md': '# Unlisted\n',
  'src/app/plans/page.md': alias('/pricing'),
  'src/app/to/special/page.md': alias('/blog/special'),
  'src/app/to/team/page.md': alias('/team/account'),
  'src/app/to/admin/page.md': alias('/admin/users'),
  'src/app/to/itself/page.md': alias('/to/itself'),
  'src/app/to/home/page.md': alias('/'),
  'src/outside/page.md': '# Outside secrets\n',
}

const IMPOSSIBLE = {
  'HTML names the index': {
    reason: "addDiscoveryHeaders sets next-geo's Link and no other",
    async instead(site) {
      expect((await site.get('/guide', BROWSER)).headers.link).toContain('rel="alternate"')
    },
  },
  'Markdown answers If-Modified-Since': {
    reason: "this site's preamble is a function, of which the page's date says nothing",
    async instead(site) {
      expect((await site.get('/poem.md')).headers['last-modified']).toBeUndefined()
    },
  },
}

// Next.js 15 runs middleware on the edge runtime, where it cannot reach the server's response.
const reason = "addDiscoveryHeaders sets Link before the route runs, and Next.js then drops the route's"
const IMPOSSIBLE_ON_EDGE = {
  "HTML keeps the page's own Link values": {
    reason,
    async instead(site) {
      const { link } = (await site.get('/guide/install', BROWSER)).headers
      expect(link).toBe('</site/guide/install.md>; rel="alternate"; type="text/markdown"')
    },
  },
  'cookies and other headers carry over, once': {
    reason,
    async instead(site) {
      expect((await site.get('/welcome.md')).headers['set-cookie']).toEqual(ROUTES['/welcome'].cookies)
      expect((await site.get('/guide/install.md')).headers['x-release']).toBe('7')
    },
  },
}

for (const version of [16, 15]) {
  let project: Project
  conformance(`Next.js ${version}, next-geo's forms`, {
    basePath: '/site',
    mcp: true,
    async start() {
      project = await build(await installNext('next-geo', version, PAGE_FILES))
      const root = join(project.path, '.next/standalone')
      symlinkSync(join(project.path, 'src/outside'), join(root, 'src/app/blog/linked'))
      return startStandalone(project, 'localhost', { OPTIONS: JSON.stringify({ mcp: true }) })
    },
    impossible: { ...IMPOSSIBLE, ...(version === 15 && IMPOSSIBLE_ON_EDGE) },
    more(site) {
      pageFiles(site)
      directCalls(site)
      indexFiles(site)

      test("the middleware's options hold, and its result is a NextResponse", async () => {
        expectMarkdown(await site.get('/guide', { 'user-agent': 'Acme-Reader/2' }), 'Guide')
        expectHtml(await site.get('/admin/users', MARKDOWN), 'Admin')
        expect((await site.get('/pricing.md')).headers['set-cookie']).toEqual(['reader=agent; Path=/'])
      })

      test("the config's headers cannot make negotiated Markdown public", async () => {
        const { headers, vary } = await site.get('/pricing', MARKDOWN)
        expect([headers['cache-control'], headers['cdn-cache-control']]).toEqual(['private', 'no-store'])
        expect(vary).toEqual(expect.arrayContaining(['accept', 'user-agent', 'origin']))
        expect(Object.keys(headers).join()).not.toContain('agentlane')
      })

      test("HTML has Vary: Accept on the wire, beside the config's own", async () => {
        // Edge middleware cannot reach the response, and a standalone server does not run withGeo.
        const server = version === 15 ? await startNext(project) : undefined
        onTestFinished(() => server?.close())
        // Next.js listens before it loads its config, so a server's first request may come before withGeo.
        if (server) await send(server.url, '/site/pricing', BROWSER)
        const { vary } = await send(server?.url ?? site.url, '/site/pricing', BROWSER)
        expect(vary).toEqual(expect.arrayContaining(['accept', 'origin', 'rsc']))
      })

      test('options that are given to both pieces work: mcp, policy and comments', async () => {
        const pages = ['/pricing', '/team/account', '/bread']
        const options = { mcp: true, comments: true, policy: { bytespider: 'block' }, site: { pages } }
        const { url, close, output } = await startStandalone(project, 'localhost', { OPTIONS: JSON.stringify(options) })
        onTestFinished(close)
        expect((await readOverMcp(`${url}/site/mcp`, 'euros')).text).toContain('Tea costs 3 euros.')
        expect((await send(url, '/site/team/account.md', USER)).text).toContain('Team secrets')
        expect((await send(url, '/site/llms-full.txt', USER)).text).not.toContain('secrets')
        expect((await send(url, '/site/bread.md')).text).toContain('Mine came out flat')
        for (const method of ['GET', 'POST']) {
          expect((await send(url, '/site/form', { 'user-agent': 'Bytespider' }, { method })).status).toBe(403)
        }
        expect(output()).not.toContain('to have effect')
      })

      test('it works behind TLS termination', async () => {
        const response = await site.get('/pricing?format=md', { host: 'acme.test', 'x-forwarded-proto': 'https' })
        expectMarkdown(response, 'Our prices')
        expect(response.headers.link).toContain('<https://acme.test/site/pricing>')
      })

      test('links and the back button work in a browser', async () => {
        const { page, loads, faults, follow, shows } = await openTab(`${site.url}/pricing`)
        await follow('To the post', 'Post')
        await page.goBack()
        await shows('Pricing')
        expect([loads.length, faults]).toEqual([1, []])
      })

      if (version === 16) {
        test('next dev serves a page.md as soon as it is saved', async () => {
          const { url, close } = await startNext(project, {}, 'dev')
          onTestFinished(close)
          expectMarkdown(await send(url, '/site/blog/special.md'), 'Special')
          project.write('src/app/blog/special/page.md', '# Just written\n')
          expectMarkdown(await send(url, '/site/blog/special.md'), 'Just written')
        })
      }
    },
  })
}

function pageFiles(site) {
  test.each([
    ['through route groups', '/pricing', 'Our prices'],
    ['in a dynamic segment', '/blog/green', 'Any post'],
    ['not for a page that hides that segment', '/blog/special', 'Special'],
    ['nor for one in pages/', '/blog/archive', 'Archive'],
    ['nor after a rewrite to such a page', '/blog/latest', 'Special'],
    ['never through a symbolic link', '/blog/linked', 'Any post'],
    ['of the page that a redirect names', '/plans', 'Our prices'],
    ['or that page converted', '/to/special', 'Special'],
    ['or the home page', '/to/home', 'Home'],
  ])('page.md is served %s', async (_, path, title) => {
    expectMarkdown(await site.get(path, MARKDOWN), title)
    expectMarkdown(await site.get(`${path}.md`), title)
  })

  test('it stands between preamble and postamble, without its front matter', async () => {
    const { text } = await site.get('/pricing.md')
    expect(text).toContain('> The Markdown of /pricing.\n\n# Our prices\n\nTea costs 3 euros.\n\nWritten by Acme.\n')
    expect(text).not.toContain('owner')
  })

  test("the page's status decides, also when it comes late or through a redirect", async () => {
    expect((await site.get('/team/account.md')).status).toBe(401)
    expect((await site.get('/to/team.md')).status).toBe(401)
    expect(redirectOf(await site.get('/late.md'))).toEqual([307, '/site/pricing.md'])
    expectMarkdown(await site.get('/team/account?format=md', USER), 'Team secrets')
    expectMarkdown(await site.get('/to/team?format=md', USER), 'Team secrets')
    expectMarkdown(await site.get('/late?format=md', USER), 'Late secrets')
  })

  test('a redirect to itself or to an excluded path is a 404', async () => {
    for (const path of ['/to/itself.md', '/to/admin.md']) expect((await site.get(path)).status, path).toBe(404)
  })
}

function directCalls(site) {
  const call = (path, headers) => site.get(`/api/geo?${new URLSearchParams({ path })}`, headers)

  test("the handler's route gives a page's Markdown", async () => {
    expectMarkdown(await call('/pricing'), 'Our prices')
    expectMarkdown(await call('/', MARKDOWN), 'Home')
    expectMarkdown(await site.get('/', MARKDOWN), 'Home')
    expectMarkdown(await site.get('/api/geo?path=/&asked=/site/pricing&signal=user-agent'), 'Our prices')
    expectMarkdown(await call('/account', { cookie: 'user=first' }), 'Account of first')
    expect((await site.get('/api/geo')).status).toBe(400)
  })

  test("through a proxy it leads to an unpublished page's own URL, whatever the call claims", async () => {
    const proxied = { 'x-forwarded-for': '198.51.100.9' }
    for (const query of ['path=/pricing', 'path=/pricing%3Fformat=md', 'path=/&asked=/site/pricing&signal=user-agent'])
      expect(redirectOf(await site.get(`/api/geo?${query}`, proxied)), query).toEqual([307, '/site/pricing?format=md'])
    expect((await site.get('/api/geo?path=/&asked=/site/llms-full.txt', proxied)).status).toBe(404)
  })

  test('it reaches no other host and no file outside the app folder', async () => {
    const reached = vi.fn((_, response) => response.end())
    const other = await listen(reached)
    onTestFinished(other.close)
    const { host } = new URL(other.url)
    const paths = [other.url, `//${host}/`, `/\\${host}/`, `@${host}/`, `/\t/${host}`, '/../outside', '/%2e%2e/outside']
    for (const path of paths) expect((await call(path)).status, path).toBe(400)
    expect((await call('/..%2foutside')).status).toBe(404)
    expectMarkdown(await call('/guide', { host, 'x-forwarded-host': host }), 'Guide')
    expect(reached).not.toHaveBeenCalled()
  })

  test("it reaches no excluded path, even one that only the middleware's list has", async () => {
    for (const path of ['/admin/users', '/%61dmin/users', '/admin/users.md', '/api/users', '/api/geo']) {
      const asked = new URLSearchParams({ path: '/', asked: `/site${path}`, signal: 'user-agent' })
      const responses = [
        await call(path),
        await site.get(`/api/geo?${asked}`),
        await site.get('/api/geo', { 'x-llm-target-path': path }),
      ]
      expect(
        responses.map(({ status }) => status),
        path,
      ).toEqual([404, 404, 404])
    }
  })

  test('it reaches no page that the visitor may not see, whatever marker is sent', async () => {
    expect((await call('/team/account')).status).toBe(401)
    for (const marker of [{ 'x-agentlane-page': 'index' }, { 'x-llm-internal-fetch': '1' }]) {
      for (const response of [await call('/team/account', marker), await site.get('/team/account', marker)]) {
        expect([401, 404]).toContain(response.status)
      }
    }
  })

  test("a visitor's headers and query cannot change which page a URL gives", async () => {
    const forged = { 'x-llm-target-path': '/guide', 'x-agentlane-asked': '/site/guide' }
    expectMarkdown(await site.get('/pricing.md?path=/guide&asked=/site/guide', forged), 'Our prices')
    expectMarkdown(await call('/pricing', forged), 'Our prices')
    expect((await site.get('/api/geo', forged)).headers['cache-control']).toContain('private')
  })
}

// The handlers are mounted in a folder, which leaves the site's own index to the conformance suite.
function indexFiles(site) {
  test('llms.txt lists the entries and the page.md files that a stranger may read', async () => {
    const { text, headers } = await site.get('/authored/llms.txt', USER)
    expect(text).toBe(`# Acme

> Tools for tea

## Pages

- [Green tea](https://example.com/site/blog/green): How to brew it
- [Our prices](https://example.com/site/pricing): Tea costs 3 euros.
`)
    expect(headers['cache-control']).toBe('public, max-age=3600')
  })

  test('a static route, made when there is no app to ask, lists only the pages that its owner named', async () => {
    const { text } = await site.get('/static/llms.txt')
    expect(text).toContain('Our prices')
    expect(text).not.toContain('Team secrets')
  })

  test('llms-full.txt has their text and no other', async () => {
    const { text } = await site.get('/authored/llms-full.txt', { ...USER, ...MARKDOWN })
    expect(text).toContain('# Our prices\n\nTea costs 3 euros.')
    expect(text).not.toMatch(/secrets|Unlisted|redirect|owner/)
  })
}
