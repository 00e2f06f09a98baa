import { writeFileSync } from 'node:fs'
import { afterAll, afterEach, expect, onTestFinished, test, vi } from 'vitest'
import {
  clearLlmsTxtCache,
  createLlmsFullTxtHandler,
  createLlmsTxtHandler,
} from '../../../dist/adapters/next/handler.js'
import { makeFolder } from '../../support/folder.ts'
import { listen } from '../../support/http.ts'

const folder = makeFolder({
  'app/(home)/page.md': '# Welcome\n\nTea for all.\n',
  'app/about/page.md': '---\ntitle: About [us]\n---\n\nSince 1990.\n',
  'app/pricing/page.md': '# Prices\n\nThree euros.\n',
  'app/plans/page.md': '---\nredirect: /pricing\n---\n',
  'app/blog/[slug]/page.md': '# A post\n',
  'app/api/docs/page.md': '# API\n',
})
afterAll(folder.remove)
afterEach(() => {
  vi.useRealTimers()
  vi.restoreAllMocks()
})

const CONFIG = { siteTitle: 'Acme', baseUrl: 'https://example.com/', appDir: `${folder.path}/app` }
const textOf = async ({ GET }) => (await GET()).text()

async function serving(statusOf) {
  const asked = []
  const { url, close } = await listen((request, response) => {
    asked.push(request.url)
    response.writeHead(statusOf(request.url), { 'content-type': 'text/html' }).end('<h1>Page</h1>')
  })
  onTestFinished(close)
  return { asked, config: { ...CONFIG, internalBaseUrl: url } }
}

test('llms.txt lists page.md files, and entries override them', async () => {
  const entries = [
    { path: '/pricing', title: 'Plans' },
    { path: '/openapi.json', title: 'Schema', description: 'One\nline' },
  ]
  expect(await textOf(createLlmsTxtHandler({ ...CONFIG, siteDescription: 'Tea', entries }))).toBe(`# Acme

> Tea

## Pages

- [Welcome](https://example.com/): Tea for all.
- [About \\[us\\]](https://example.com/about): Since 1990.
- [Schema](https://example.com/openapi.json): One line
- [Plans](https://example.com/pricing)
`)
})

test('llms-full.txt has their text, and that of a dynamic route for an entry', async () => {
  const text = await textOf(createLlmsFullTxtHandler({ ...CONFIG, entries: [{ path: '/blog/a', title: 'A' }] }))
  for (const part of ['# Welcome\n\nTea for all.', 'Since 1990.', 'Three euros.', '# A post']) {
    expect(text).toContain(part)
  }
  expect(text).not.toMatch(/redirect|title:|# API/)
})

test('a page behind a login has no text, even as an entry', async () => {
  const { config } = await serving((path) => (path === '/pricing' ? 401 : 200))
  const text = await textOf(createLlmsFullTxtHandler({ ...config, entries: [{ path: '/pricing', title: 'Plans' }] }))
  expect([text.includes('Since 1990.'), text.includes('Three euros.')]).toEqual([true, false])
})

test('the file is built once for cacheTtlSeconds, by each handler for itself', async () => {
  vi.useFakeTimers({ toFake: ['Date'] })
  const { asked, config } = await serving(() => 200)
  const builds = () => asked.filter((path) => path === '/about').length
  const { GET } = createLlmsTxtHandler({ ...config, cacheTtlSeconds: 60 })
  const [{ headers }] = await Promise.all([GET(), GET()])
  await GET()
  expect([headers.get('cache-control'), builds()]).toEqual(['public, max-age=60', 1])
  vi.advanceTimersByTime(60_000)
  await GET()
  expect(builds()).toBe(2)
  expect(await textOf(createLlmsTxtHandler({ ...CONFIG, siteTitle: 'Other' }))).toMatch(/^# Other/)
})

test('clearLlmsTxtCache makes both handlers read the files again', async () => {
  const own = makeFolder({ 'page.md': '# Before\n' })
  onTestFinished(own.remove)
  const handlers = [createLlmsTxtHandler, createLlmsFullTxtHandler].map((create) =>
    create({ ...CONFIG, appDir: own.path }),
  )
  const titles = async () => (await Promise.all(handlers.map(textOf))).map((text) => text.match(/Before|After/)[0])
  await titles()
  writeFileSync(`${own.path}/page.md`, '# After\n')
  expect(await titles()).toEqual(['Before', 'Before'])
  clearLlmsTxtCache()
  expect(await titles()).toEqual(['After', 'After'])
})

test('a list that lacks a failing page is not kept', async () => {
  vi.spyOn(console, 'warn').mockImplementation(() => {})
  let status = 500
  const handler = createLlmsTxtHandler((await serving((path) => (path === '/about' ? status : 200))).config)
  expect((await handler.GET()).headers.get('cache-control')).toBe('no-store')
  status = 200
  expect(await textOf(handler)).toContain('Since 1990.')
})

test('a page that fails later keeps its place, and one that has gone loses it', async () => {
  vi.spyOn(console, 'warn').mockImplementation(() => {})
  let status = 200
  const { config } = await serving((path) => (path === '/about' ? status : 200))
  const handler = createLlmsFullTxtHandler({ ...config, cacheTtlSeconds: 0 })
  const isListed = []
  for (status of [200, 503, 429, 404]) isListed.push((await textOf(handler)).includes('Since 1990.'))
  expect(isListed).toEqual([true, true, true, false])
})

test("a page that robots.txt denies has no text, and is listed only as the owner's entry", async () => {
  const { url, close } = await listen((request, response) => {
    if (request.url === '/robots.txt') response.end('User-agent: *\nDisallow: /about\nDisallow: /pricing\n')
    else response.setHeader('content-type', 'text/html').end('<h1>Page</h1>')
  })
  onTestFinished(close)
  const config = { ...CONFIG, internalBaseUrl: url, entries: [{ path: '/pricing', title: 'Plans' }] }
  expect((await textOf(createLlmsTxtHandler(config))).match(/(?<=^- \[)\w+/gm)).toEqual(['Welcome', 'Plans'])
  expect(await textOf(createLlmsFullTxtHandler(config))).not.toMatch(/Since 1990|Three euros/)
})

test.each([
  [undefined, 'siteTitle'],
  [{ ...CONFIG, baseUrl: 'example.com' }, 'baseUrl'],
  [{ ...CONFIG, entries: [{ path: '//other.test', title: 'A' }] }, 'entries'],
  [{ ...CONFIG, entries: [null] }, 'entries'],
  [{ ...CONFIG, cacheTtlSeconds: -1 }, 'cacheTtlSeconds'],
  [{ ...CONFIG, internalBaseUrl: 'here' }, 'internalBaseUrl'],
  [{ ...CONFIG, title: 'A' }, 'title'],
])('a wrong option is named, case %#', (config, name) => {
  expect(() => createLlmsTxtHandler(config)).toThrow(new RegExp(`^${name}: `))
})

test.each([
  ['standalone', false],
  ['export', true],
])('during a build for %s output, a page.md that no entry names is published: %s', async (output, isPublished) => {
  onTestFinished(() => vi.unstubAllEnvs())
  vi.stubEnv('NEXT_PHASE', 'phase-production-build').stubEnv('__NEXT_CONFIG_OUTPUT', output)
  const text = await textOf(createLlmsFullTxtHandler({ ...CONFIG, entries: [{ path: '/pricing', title: 'Plans' }] }))
  expect([text.includes('Three euros'), text.includes('Since 1990')]).toEqual([true, isPublished])
})
