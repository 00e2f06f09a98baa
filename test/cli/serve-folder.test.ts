import { randomBytes } from 'node:crypto'
import { symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { serveCli } from '../support/cli.ts'
import { makeFolder } from '../support/folder.ts'
import { BROWSER, MARKDOWN, send } from '../support/http.ts'
import { page } from '../support/site.ts'

const LONG = page('Long', '<p>Some words.</p>'.repeat(80_000))
const VIDEO = randomBytes(3 * 2 ** 20)
const FILES = {
  'secret.txt': 'SECRET',
  'site-secret/a.txt': 'SECRET',
  'site/.env': 'SECRET',
  'site/.git/config': 'SECRET',
  'site/.well-known/security.txt': 'Contact',
  'site/index.html': page('Home'),
  'site/404.html': page('Lost'),
  'site/guide.html': page('Beside'),
  'site/guide/index.html': page('Guide'),
  'site/only/index.html': page('Only'),
  'site/api/client.html': page('Client'),
  'site/LICENSE': 'Terms',
  'site/LICENSE.html': page('Licence'),
  'site/own.html': page('Converted'),
  'site/own.md': '# Written\n',
  'site/a b#é?.html': page('Odd'),
  'site/latin.html': Buffer.from('<meta charset="windows-1252"><h1>Caf\xe9</h1>', 'latin1'),
  'site/long.html': LONG,
  'site/style.css': 'p { color: red }\n'.repeat(200),
  'site/video.mp4': VIDEO,
  'site/empty.txt': '',
  'site/changing.txt': 'one',
  'site/a.constructor': 'x',
}
const folder = makeFolder(FILES)
let server: Awaited<ReturnType<typeof serveCli>>
const get = (path, headers = {}, init = {}) => send(server.url, path, headers, init)

beforeAll(async () => {
  const links = {
    'out.txt': '../secret.txt',
    out: '../site-secret',
    'env.txt': '.env',
    'dangling.html': 'none',
    'guide/up': '..',
    'in.css': 'style.css',
  }
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(folder.path, 'site', name))
  server = await serveCli(join(folder.path, 'site'))
})
afterAll(async () => {
  expect(await server.close()).toEqual({ code: 0, stderr: '' })
  folder.remove()
})

test.each([
  ['/', 'index.html', 'text/html; charset=utf-8'],
  ['/guide', 'guide.html', 'text/html; charset=utf-8'],
  ['/guide/', 'guide/index.html', 'text/html; charset=utf-8'],
  ['/a%20b%23%C3%A9%3F', 'a b#é?.html', 'text/html; charset=utf-8'],
  ['/latin.html', 'latin.html', 'text/html'],
  ['/own.md', 'own.md', 'text/markdown; charset=utf-8'],
  ['/in.css', 'style.css', 'text/css; charset=utf-8'],
  ['/video.mp4', 'video.mp4', 'video/mp4'],
  ['/empty.txt', 'empty.txt', 'text/plain; charset=utf-8'],
  ['/a.constructor', 'a.constructor', 'application/octet-stream'],
  ['/.well-known/security.txt', '.well-known/security.txt', 'text/plain; charset=utf-8'],
])('%s is %s, as %s', async (path, name, type) => {
  const { status, headers, raw } = await get(path, BROWSER)
  expect([status, headers['content-type']]).toEqual([200, type])
  expect(raw.equals(Buffer.from(FILES[`site/${name}`]))).toBe(true)
})

test('a page is redirected to the spelling under which its links work', async () => {
  expect((await get('/only?a=1')).headers.location).toBe('/only/?a=1')
  expect((await get('/own/')).headers.location).toBe('/own')
})

test.each(
  [
    '/.env',
    '/%2eenv',
    '/.git/config',
    '/env.txt',
    '/out.txt',
    '/out/a.txt',
    '/../secret.txt',
    '/%2e%2e/secret.txt',
    '/..%2fsecret.txt',
    '/..%5csecret.txt',
    '/..\\secret.txt',
    '/%00',
    '/%',
    '/%ff',
    '//only',
    '/dangling.html',
    `/${'a'.repeat(5000)}`,
  ].map((path) => [path.slice(0, 30), path]),
)('%s is not found', async (_, path) => {
  expect(await get(path)).toMatchObject({ status: 404, text: FILES['site/404.html'] })
  expect(await get(`${path}.md`)).toMatchObject({ status: 404, text: expect.not.stringContaining('SECRET') })
})

test.each([
  ['bytes=2-5', 2, 5],
  ['bytes=-4', VIDEO.length - 4, VIDEO.length - 1],
  ['bytes=3000000-', 3_000_000, VIDEO.length - 1],
  ['bytes=10-99999999', 10, VIDEO.length - 1],
])('Range: %s', async (range, start, end) => {
  const { status, headers, raw } = await get('/video.mp4', { range })
  expect([status, headers['content-range']]).toEqual([206, `bytes ${start}-${end}/${VIDEO.length}`])
  expect(raw.equals(VIDEO.subarray(start, end + 1))).toBe(true)
})

test('validators and conditions', async () => {
  const { etag, 'last-modified': modified } = (await get('/changing.txt')).headers
  const cases = [
    [{ 'if-none-match': etag }, 304],
    [{ 'if-modified-since': modified }, 304],
    [{ 'if-none-match': '"other"', 'if-modified-since': modified }, 200],
    [{ 'if-match': '"other"' }, 412],
    [{ range: 'bytes=0-0', 'if-range': etag }, 206],
    [{ range: 'bytes=0-0', 'if-range': '"other"' }, 200],
    [{ range: 'bytes=9-' }, 416],
    [{ range: 'lines=1' }, 200],
  ]
  for (const [headers, status] of cases)
    expect([headers, (await get('/changing.txt', headers)).status]).toEqual([headers, status])
  writeFileSync(join(folder.path, 'site/changing.txt'), 'two')
  expect(await get('/changing.txt', { 'if-none-match': etag })).toMatchObject({ status: 200, text: 'two' })
})

test.each(['/style.css', '/long.html', '/long.md'])('%s is compressed as asked, and HEAD agrees', async (path) => {
  const plain = await get(path)
  for (const [accepted, coding] of [
    ['gzip', 'gzip'],
    ['gzip;q=0.5, br', 'br'],
    ['gzip;q=0', undefined],
  ]) {
    const { headers, text, vary } = await get(path, { 'accept-encoding': accepted })
    expect([headers['content-encoding'], text === plain.text, vary.includes('accept-encoding')]).toEqual([
      coding,
      true,
      true,
    ])
    const head = await get(path, { 'accept-encoding': accepted }, { method: 'HEAD' })
    for (const name of ['content-encoding', 'content-length', 'etag', 'vary'])
      expect(head.headers[name]).toBe(headers[name])
  }
})

test('other methods are refused', async () => {
  expect(await get('/', {}, { method: 'POST', body: 'a' })).toMatchObject({
    status: 405,
    headers: { allow: 'GET, HEAD' },
  })
})

test('authored Markdown wins at every URL of its page', async () => {
  for (const path of ['/own', '/own.html', '/own.html.md', '/llms-full.txt']) {
    expect((await get(path, MARKDOWN)).text).toMatch(/^(?!.*Converted).*# Written/s)
  }
})

test('the index lists every page of the folder, /api/ too, by links that lead to it', async () => {
  const items = [...(await get('/llms.txt')).text.matchAll(/^- \[(.*?)\]\((.*?)\)/gm)]
  expect(items.map((item) => item[1]).sort()).toEqual([
    'Beside',
    'Café',
    'Client',
    'Guide',
    'Home',
    'Licence',
    'Long',
    'Odd',
    'Only',
    'Written',
  ])
  for (const [, title, url] of items) expect((await get(url.slice(server.url.length))).text).toContain(`# ${title}\n`)
})
