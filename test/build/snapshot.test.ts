import { readFileSync } from 'node:fs'
import { pathToFileURL } from 'node:url'
import { describe, expect, onTestFinished, test } from 'vitest'
import { createServerLane } from '../../src/adapters/server-lane.ts'
import { BROWSER, listen } from '../support/http.ts'
import { BASE, page, site } from './site.ts'

/** Builds the prerendered files beside a server whose only page is /live, and gives the way to ask that server. */
async function serverBeside(files, { options = {}, plan = {}, assets = undefined } = {}) {
  const [folder, module] = [site(files), site({}).at('snapshot.mjs')]
  const warnings = []
  await folder.build(options, { snapshotFile: module, onWarning: (text) => warnings.push(text), ...plan })
  const app = ({ url }) =>
    url.endsWith('/live')
      ? new Response(page('Live'), { headers: { 'content-type': 'text/html' } })
      : new Response('Not here', { status: 404 })
  const crawling = { ...options, site: { crawl: true, ...options.site } }
  const lane = createServerLane(crawling, { basePath: '', load: () => import(pathToFileURL(module).href) })
  const get = async (path, headers = {}) =>
    (await lane(new Request(BASE + path, { headers }), { resume: app, request: app, assets })).text()
  return { folder, get, warnings }
}

test("a server's index has every listed prerendered page, linked to or not, and what they link to", async () => {
  const { folder, get } = await serverBeside({
    'index.html': page('Home'),
    'alone.html': page('"Tea" &amp; &lt;/title&gt;', '<p><a href="/live">Live</a></p>'),
    'draft.html': page('Draft', '', '<meta name="robots" content="noindex">'),
  })
  expect(folder.has('llms.txt')).toBe(false)
  const index = await get('/llms.txt')
  expect(index.match(/(?<=\]\(https:\/\/docs.example.com).*?(?=\))/g)).toEqual([
    '/index.md',
    '/alone.html.md',
    '/live.md',
  ])
  expect(index).toMatch(/"Tea" \\?& \\?<\/title\\?>/)
  expect(await get('/alone.md')).toBe(folder.read('alone.md'))
})

test.each([
  ['only to each other, the index is whole', '/a', false],
  ["to the server's pages, the index says that it lacks those", '/live', true],
])('without a crawl, where prerendered pages link %s', async (_, link, isCut) => {
  const files = { 'index.html': page('Home', `<a href="${link}">More</a>`), 'a.html': page('A') }
  const { get } = await serverBeside(files, { options: { site: { crawl: false }, onError() {} } })
  const index = await get('/llms.txt')
  expect([index.includes('/a.html.md'), index.includes('/live'), index.includes('This index is cut')]).toEqual([
    true,
    false,
    isCut,
  ])
})

test('a person never gets a page from the snapshot', async () => {
  const { get } = await serverBeside({ 'a.html': page('A') })
  expect(await get('/a', BROWSER)).toBe('Not here')
})

test('search finds a prerendered page', async () => {
  const { get } = await serverBeside({
    'index.html': page('Home', '<h2 id="brew">Making tea</h2><p>Use a samovar.</p>'),
  })
  expect(await get('/.well-known/search?q=samovar')).toMatch(/index\.md.*Use a samovar/s)
})

const long = (title) => page(title, `<p>${'word '.repeat(250_000)}</p>`)
const LONG_PAGES = { 'a.html': long('A'), 'index.html': long('Home') }

test("pages past the snapshot's size point to their file, with a warning", async () => {
  const { get, warnings } = await serverBeside(LONG_PAGES)
  const full = await get('/llms-full.txt')
  expect(full).toContain('# A\n\nword word')
  expect(full).toContain("# Home\n\nThis page's text is at [/index.md](/index.md).")
  expect(warnings).toEqual([expect.stringContaining('set site.index to "/llms-index"')])
})

test('a server that no platform limits has them all', async () => {
  const { get, warnings } = await serverBeside(LONG_PAGES, { plan: { serverMayBeLarge: true } })
  expect([(await get('/llms-full.txt')).includes('# Home\n\nword word'), warnings]).toEqual([true, []])
})

describe('with site.index, the build stores the index and the server reads it', () => {
  const FILES = { 'index.html': page('Home', '<p>Use a samovar.</p>') }
  const index = '/llms-index'
  const fileIn = (folder, url) => readFileSync(folder.at(new URL(url, BASE).pathname.slice(1)))

  test('from site.baseUrl', async () => {
    const host = await listen(({ url }, response) => response.end(fileIn(folder, url)))
    onTestFinished(host.close)
    const { folder, get } = await serverBeside(FILES, { options: { site: { index, baseUrl: host.url } } })
    expect(await get('/.well-known/search?q=samovar')).toContain('Use a samovar.')
  })

  test("from Cloudflare's assets", async () => {
    const assets = { fetch: async ({ url }) => new Response(fileIn(folder, url)) }
    const { folder, get } = await serverBeside(FILES, { options: { site: { index } }, assets })
    expect(await get('/.well-known/search?q=samovar')).toContain('Use a samovar.')
  })

  test('or says what it needs for that', async () => {
    const errors = []
    const { get } = await serverBeside(FILES, {
      options: { site: { index }, onError: (error) => errors.push(error.message) },
    })
    expect(await get('/.well-known/search?q=samovar')).not.toContain('Use a samovar.')
    expect(errors).toEqual([expect.stringContaining('set site.baseUrl')])
  })
})
