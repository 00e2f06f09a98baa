import { cpSync, existsSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, beforeAll, expect, onTestFinished, test, vi } from 'vitest'
import { runCli } from '../support/cli.ts'
import { makeFolder } from '../support/folder.ts'
import { failOnError, html, page, redirect, site } from '../support/site.ts'
import { listed, SECOND } from './index-support.ts'

const MANIFEST = 'agentlane-index.json'
const SEARCH = '/.well-known/search?q=damper'
const READERS = ['/llms.txt', '/sitemap.md', '/llms-full.txt', SEARCH]
const PAGES = { '/': page('Kiln'), '/firing.html': page('Firing', '<p>Shut the <a href="/">damper</a>.</p>') }

let made: string

async function indexOf(files) {
  const folder = makeFolder(files)
  await runCli(['index', folder.path, '--out', join(folder.path, 'out')])
  return { ...folder, path: join(folder.path, 'out') }
}

beforeAll(async () => {
  const { path, remove } = await indexOf({ 'index.html': PAGES['/'], 'firing.html': PAGES['/firing.html'] })
  made = path
  return remove
})
afterEach(() => vi.useRealTimers())

function copy() {
  const { path, remove } = makeFolder()
  onTestFinished(remove)
  cpSync(made, path, { recursive: true })
  return path
}

/** A site that serves the index's files under /llms-index. */
const withFiles = (folder, routes = PAGES) => ({
  ...routes,
  '*': ({ url }) => {
    const name = new URL(url).pathname.match(/^\/llms-index\/(.+)/)?.[1]
    return name && existsSync(join(folder, name)) ? new Response(readFileSync(join(folder, name))) : undefined
  },
})

test.each([
  ['a folder', () => site(PAGES, { site: { index: made } })],
  ['a URL path', () => site(withFiles(made), { site: { index: '/llms-index/' } })],
])('from %s it serves every Host, and nothing is crawled', async (place, start) => {
  const app = start()
  expect(listed(await app.get('/llms.txt', { cookie: 'user=1' }))).toEqual(['/index.md', '/firing.html.md'])
  for (const path of ['/llms-full.txt', SEARCH])
    expect((await app.get(`https://preview.test${path}`)).text).toContain('https://preview.test/firing')
  expect((await app.get('/llms-full.txt')).text).toContain('[damper](https://site.test/)')
  // Nobody is asked about an index that strangers can download.
  expect(app.paths().some((path) => path in PAGES)).toBe(place === 'a folder')
  expect(app.paths()).not.toContain('/robots.txt')
  expect(app.requests.filter(({ url, headers }) => url.includes('/llms-index') && headers.has('cookie'))).toEqual([])
})

test("the reader's own unlisted paths count too", async () => {
  const { get } = site(PAGES, { site: { index: made, unlisted: ['/firing'] } })
  for (const path of READERS) expect((await get(path)).text).not.toMatch(/firing/i)
})

const dataFiles = (folder) => {
  const { catalog, text, search } = JSON.parse(readFileSync(join(folder, MANIFEST), 'utf8'))
  return [...catalog, ...text.map(([, name]) => name), ...Object.values(search.parts)].map((name) => join(folder, name))
}
const editManifest = (change) => (folder) =>
  writeFileSync(
    join(folder, MANIFEST),
    JSON.stringify({ ...JSON.parse(readFileSync(join(folder, MANIFEST), 'utf8')), ...change }),
  )

test.each([
  ['is not there', (folder) => rmSync(join(folder, MANIFEST)), /there is no stored index/],
  ['has a manifest cut short', (folder) => truncateSync(join(folder, MANIFEST), 50), /damaged or half uploaded/],
  ['has only its manifest', (folder) => dataFiles(folder).map((name) => rmSync(name, { force: true })), /is missing/],
  ['has files cut short', (folder) => dataFiles(folder).map((name) => truncateSync(name, 1)), /cut short/],
  ['names a file outside its folder', editManifest({ catalog: ['../secret.json'] }), /damaged/],
  ['is newer', editManifest({ version: 2 }), /newer version \(2\); update agentlane/],
])('an index that %s gives one clear error, and pages are still served', async (_, damage, message) => {
  const folder = copy()
  damage(folder)
  const onError = vi.fn()
  const { get } = site(withFiles(folder), { site: { index: '/llms-index' }, onError })
  for (const path of READERS)
    expect(await get(path), path).toMatchObject({ status: 503, text: expect.stringMatching(message) })
  expect([(await get('/firing.html.md')).status, (await get('/gone.md')).status]).toEqual([200, 404])
  expect(onError.mock.calls.map(([error]) => error.message)).toEqual([expect.stringMatching(message)])

  cpSync(made, folder, { recursive: true })
  for (const path of READERS) expect((await get(path)).status, path).toBe(200)
})

test('a manifest that an editor saved with a byte order mark and CRLF still opens', async () => {
  const folder = copy()
  const saved = JSON.stringify(JSON.parse(readFileSync(join(folder, MANIFEST), 'utf8')), null, 2)
  writeFileSync(join(folder, MANIFEST), `\uFEFF${saved.replaceAll('\n', '\r\n')}\r\n`)
  expect((await site(PAGES, { site: { index: folder } }).get(SEARCH)).text).toContain('/firing.html.md')
})

test('a new deployment is noticed within a minute, and at once when the old files are gone', async () => {
  vi.useFakeTimers({ toFake: ['Date'] })
  const folder = copy()
  const routes = { ...PAGES, '/new.html': page('New', '<p>Another damper.</p>') }
  const [lister, searcher] = [1, 2].map(() => site(routes, { site: { index: folder }, onError: failOnError }))
  await Promise.all([lister.get('/llms.txt'), searcher.get('/llms.txt')])
  const next = await indexOf({ 'new.html': routes['/new.html'] })
  onTestFinished(next.remove)
  rmSync(folder, { recursive: true })
  cpSync(next.path, folder, { recursive: true })
  expect((await searcher.get(SEARCH)).text).toContain('Another damper')
  vi.setSystemTime(Date.now() + 61 * SECOND)
  expect(listed(await lister.get('/llms.txt'))).toEqual(['/new.html.md'])
})

test.each([
  ['401', () => html('', {}, 401)],
  ['403', () => html('', {}, 403)],
  ['a redirect to its login', () => redirect('/login')],
])('a site that answers strangers with %s shows its index to members alone', async (_, refusal) => {
  const routes = {
    '/login': page('Login'),
    '*': ({ url, headers }) => (headers.has('cookie') ? PAGES[new URL(url).pathname] : refusal()),
  }
  const { get } = site(routes, { site: { index: made } })
  for (const path of READERS) {
    expect((await get(path)).status, path).toBe(refusal().status)
    const { text, headers } = await get(path, { cookie: 'user=1' })
    expect([text, headers['cache-control']]).toEqual([
      expect.stringContaining('/firing'),
      expect.stringMatching(/^private, /),
    ])
  }
  expect((await get('/firin.md')).text).not.toContain('/firing')
})

test('a file host that says 403 for any missing file is not taken for closed', async () => {
  const { get } = site({ ...PAGES, '*': () => html('', {}, 403) }, { site: { index: made } })
  expect((await get(SEARCH)).text).toContain('/firing.html.md')
})
