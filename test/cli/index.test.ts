import { createHash } from 'node:crypto'
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { runCli, serveCli, withCores } from '../support/cli.ts'
import { makeFolder } from '../support/folder.ts'
import { freePort, listen, send } from '../support/http.ts'
import { page } from '../support/site.ts'

const MANIFEST = 'agentlane-index.json'
const filler = (at) => `<p>${`Page ${at} tells of kilns and their <a href="/p0.html">shelves</a>. `.repeat(150)}</p>`
const PAGES = {
  'index.html': page('Kiln', '<p>Fires pottery.</p>'),
  ...Object.fromEntries(Array.from({ length: 30 }, (_, at) => [`p${at}.html`, page(`Page ${at}`, filler(at))])),
}

function folder(files = {}) {
  const { path, remove } = makeFolder(files)
  onTestFinished(remove)
  return path
}

const index = (target, out, ...flags) => runCli(['index', target, '--out', out, ...flags])
const contents = (path) =>
  Object.fromEntries(readdirSync(path).map((name) => [name, readFileSync(join(path, name), 'latin1')]))
const everything = (path) => Object.values(contents(path)).join('')

/** A site whose first pages mislead about the titles of the others, with pages that rank lower or are left out. */
function mixedSite() {
  const titled = (title, at, head) =>
    page(`Page ${at}`, `<p>Cone ${at} bends.</p>`, head).replace(/(?<=<title>)/, title)
  const pages = Array.from({ length: 220 }, (_, at) => [`p${at}.html`, titled('Kiln | ', at)])
  for (let at = 0; at < 30; at++) {
    pages.push([`a${at}.html`, titled('Glazes | ', at)])
    pages.push([`de/p${at}.html`, titled('Kiln | ', at).replace('<html>', '<html lang="de">')])
    pages.push([`changelog/v${at}.html`, titled('Kiln | ', at)])
  }
  pages.push(['secret.html', titled('', 'secret', '<meta name="robots" content="noindex">')])
  return Object.fromEntries(pages)
}

test.each([
  ['a thread that analyses', 2, 1],
  ['a pool of threads', 4, 2],
])('%s gives the bytes that the main thread gives alone', async (_, cores, threads) => {
  const [site, alone, threaded] = [folder(mixedSite()), folder(), folder()]
  const run = (out, count) => runCli(['index', site, '--out', out], { env: withCores(count) })
  for (const edit of [undefined, page('Kiln | Page 7', '<p>Cone 7 melts.</p>')]) {
    if (edit) writeFileSync(join(site, 'p7.html'), edit)
    expect(await run(alone, 1)).toMatchObject({ code: 0, stderr: '' })
    expect(await run(threaded, cores)).toMatchObject({ code: 0, stderr: 'thread started\n'.repeat(threads) })
    expect(contents(threaded)).toEqual(contents(alone))
  }
})

test('a process that may start no thread indexes without one', async () => {
  const permissions = process.allowedNodeEnvironmentFlags.has('--permission') ? 'permission' : 'experimental-permission'
  const env = withCores(4)
  env.NODE_OPTIONS += ` --${permissions} --allow-fs-read=* --allow-fs-write=* --no-warnings`
  const run = await runCli(['index', folder(mixedSite()), '--out', folder()], { env })
  expect(run).toMatchObject({ code: 0, stderr: '', stdout: expect.stringContaining('Pages: 310 ') })
})

test('the same site gives the same bytes, and an update gives those of a first run', async () => {
  const [site, first, second] = [folder(PAGES), folder(), folder()]
  expect(await index(site, first)).toMatchObject({
    code: 0,
    stderr: '',
    stdout: expect.stringMatching(/31 in .*, 31 converted/),
  })
  await index(folder(PAGES), second)
  expect(contents(second)).toEqual(contents(first))

  const writtenAt = statSync(join(first, MANIFEST)).mtimeMs
  expect((await index(site, first)).stdout).toMatch(/ 0 converted\nFiles: 0 written, \d+ unchanged, 0 removed/)
  expect(statSync(join(first, MANIFEST)).mtimeMs).toBe(writtenAt)

  writeFileSync(join(site, 'p7.html'), page('Page 7', '<p>Now about glazes.</p>'))
  rmSync(join(site, 'p9.html'))
  expect((await index(site, first)).stdout).toMatch(/30 in .*, 1 converted\nFiles: \d+ written, [1-9]\d* unchanged/)
  const fresh = folder()
  await index(site, fresh)
  expect(contents(first)).toEqual(contents(fresh))
})

test('each data file is named for the start of its SHA-256', async () => {
  const out = folder()
  await index(folder(PAGES), out)
  const names = readdirSync(out).filter((name) => name !== MANIFEST)
  const digestOf = (name) =>
    createHash('sha256')
      .update(readFileSync(join(out, name)))
      .digest('hex')
  expect(names.length).toBeGreaterThan(5)
  expect(names.map((name) => name.split('.')[0])).toEqual(names.map((name) => digestOf(name).slice(0, 20)))
})

test('other options convert every page again', async () => {
  const [site, out] = [folder({ 'index.html': page('Kiln', '<p>Kept.</p><p class="extra">Dropped.</p>') }), folder()]
  await index(site, out)
  expect(everything(out)).toContain('Dropped')
  await index(site, out, '--remove', '.extra')
  expect(everything(out)).not.toContain('Dropped')
})

test("it holds nothing of a page that is unlisted, noindex or denied to an agent, and leaves the owner's files", async () => {
  const site = folder({
    'index.html': page('Kiln'),
    'robots.txt': '\uFEFFuser-agent: GPTBot\r\ndisallow: /denied\r\n',
    'denied.html': page('Hush denied'),
    'draft.html': page('Hush draft'),
    'hidden.html': page('Hush hidden', '', '<meta name="robots" content="noindex">'),
  })
  const own = { 'notes.txt': 'mine', '0123456789abcdef0123.json': '[]' }
  const out = folder(own)
  expect((await index(site, out, '--unlist', '/draft')).stdout).toContain('Pages: 1 in')
  expect(everything(out)).not.toMatch(/hush/i)
  expect(contents(out)).toMatchObject(own)
})

test('a damaged index is made anew, and a newer one is left as it is', async () => {
  const [site, out] = [folder({ 'index.html': page('Kiln') }), folder()]
  await index(site, out)
  const whole = contents(out)
  writeFileSync(join(out, JSON.parse(whole[MANIFEST]).text[0][1]), '[')
  expect(await index(site, out)).toMatchObject({ code: 0, stderr: expect.stringContaining('holds a damaged index') })
  expect(contents(out)).toEqual(whole)

  writeFileSync(join(out, MANIFEST), JSON.stringify({ format: 'agentlane-index', version: 2 }))
  const newer = contents(out)
  expect(await index(site, out)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/newer version \(2\); update agentlane/),
  })
  expect(contents(out)).toEqual(newer)
})

describe('a running site', () => {
  async function running() {
    const state = { down: new Set(), requests: [] }
    const pages = {
      '/': page('Kiln', '<a href="/a">A</a> <a href="/b">B</a>'),
      '/a': page('Alpha'),
      '/b': page('Beta'),
    }
    const { url, close } = await listen((req, res) => {
      const status = state.down.has(req.url) ? 503 : !pages[req.url] ? 404 : req.headers['if-none-match'] ? 304 : 200
      state.requests.push(`${req.url} ${status}`)
      // So long a pause is not waited for.
      res.writeHead(status, { 'content-type': 'text/html', etag: '"1"', 'retry-after': '120' }).end(pages[req.url])
    })
    onTestFinished(close)
    return { url, state }
  }

  test('is asked conditionally, and a failing page keeps its record', async () => {
    const [{ url, state }, out] = [await running(), folder()]
    expect((await index(url, out)).stdout).toContain('Pages: 3 in')
    expect(everything(out)).not.toContain('127.0.0.1')
    const before = contents(out)
    state.down.add('/b')
    expect(await index(url, out)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/\/b could not be read.*503/),
    })
    expect(state.requests.slice(-3).sort()).toEqual(['/ 304', '/a 304', '/b 503'])
    expect(contents(out)).toEqual(before)
  })

  test('that is down leaves the index as it was', async () => {
    const [{ url }, out] = [await running(), folder()]
    await index(url, out)
    const before = contents(out)
    const { code, stderr } = await index(`http://127.0.0.1:${await freePort()}`, out)
    expect([code, stderr]).toEqual([2, expect.stringContaining('cannot be reached (ECONNREFUSED)')])
    expect(contents(out)).toEqual(before)
  })
})

test.each([
  [(site) => [site], /needs --out/],
  [(site) => [site, '--out', join(site, 'a.txt')], /is a file, not a folder/],
  [(site) => [site, '--out', join(site, 'out')], /no page was found/],
  [(site) => [join(site, 'none'), '--out', site], /none/],
  [(site) => ['localhost:3000', '--out', site], /write http:\/\/localhost:3000/],
])('wrong use %# names its cause', async (args, message) => {
  const { code, stderr } = await runCli(['index', ...args(folder({ 'a.txt': '' }))])
  expect([code, stderr]).toEqual([2, expect.stringMatching(message)])
})

test('serve gives the same answers from memory and from a stored index', async () => {
  const [site, out] = [folder(PAGES), folder()]
  const base = ['--base-url', 'https://kiln.example/docs']
  await index(site, out, ...base)
  const servers = await Promise.all([serveCli(site, base), serveCli(site, [...base, '--index', out])])
  onTestFinished(() => Promise.all(servers.map(({ close }) => close())))
  for (const path of ['/llms.txt', '/sitemap.md', '/llms-full.txt', '/.well-known/search?q=shelves+17', '/p177.md']) {
    const [fromMemory, stored] = await Promise.all(servers.map(({ url }) => send(url, path)))
    expect(stored.text).toContain('https://kiln.example/docs/p17')
    expect(stored.text).toBe(fromMemory.text)
  }
})
