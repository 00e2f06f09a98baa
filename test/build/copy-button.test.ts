import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { BROWSER } from '../support/http.ts'
import { site as served } from '../support/site.ts'
import { BASE, page, site } from './site.ts'

const SCRIPT = 'agentlane-copy.js'
const TAG = /<script data-agentlane-copy[^>]*><\/script>/g

test('a build adds one tag to a page, and a build without the option takes it and the script out again', async () => {
  const folder = site({ 'a.html': page('A') })
  await folder.build({ announce: true })
  const before = folder.contents()
  await folder.build({ copyButton: true })
  expect(folder.read('a.html').replace(TAG, '')).toBe(page('A'))
  await folder.build({ copyButton: true, announce: true })
  expect(folder.read('a.html').match(TAG)).toHaveLength(1)
  expect([folder.read('a.html').replace(TAG, ''), folder.read('a.md')]).toEqual([before['a.html'], before['a.md']])
  await folder.build()
  expect([folder.read('a.html'), folder.has(SCRIPT)]).toEqual([page('A'), false])
})

test.each([
  ['Latin-1 and CRLF', Buffer.from('<meta charset="latin1">\r\n<title>Cr\xe8me</title>\r\n<p>Br\xfbl\xe9e', 'latin1')],
  ['a byte order mark', Buffer.from(`\uFEFF${page('Crème')}`)],
  ['our markup as an example', Buffer.from(page('A', '<textarea><link data-agentlane-announce=""/></textarea>'))],
])('a page with %s gets its bytes back', async (_, html) => {
  const folder = site({ 'a.html': html })
  await folder.build({ copyButton: true, announce: true })
  expect(folder.read('a.html')).toMatch(TAG)
  await folder.build()
  expect(readFileSync(folder.at('a.html'))).toEqual(html)
})

test('the additions follow a new base URL', async () => {
  const folder = site({ 'a.html': page('A') })
  await folder.build({ copyButton: true, announce: true, site: { baseUrl: `${BASE}/v1` } })
  await folder.build({ copyButton: true, announce: true, site: { baseUrl: `${BASE}/v2` } })
  expect(new Set(folder.read('a.html').match(/\/v\d\//g))).toEqual(new Set(['/v2/']))
})

test('a page that is now excluded loses the additions, but not a site with a build of its own', async () => {
  const folder = site({ 'a.html': page('A'), 'b.html': page('B'), 'v1/a.html': page('Old') })
  const options = { copyButton: true, announce: true }
  await folder.build({ ...options, site: { baseUrl: `${BASE}/v1` } }, { folder: folder.at('v1') })
  const nested = folder.read('v1/a.html')
  await folder.build({ ...options, excludePaths: ['/v1/*'] })
  await folder.build({ ...options, excludePaths: ['/v1/*', '/b.html'] })
  expect([folder.read('b.html'), folder.read('v1/a.html')]).toEqual([page('B'), nested])
})

test("the site's own script wins", async () => {
  const [folder, out] = [site({ 'a.html': page('A'), [SCRIPT]: 'mine()' }), site()]
  await folder.build({ copyButton: true }, { out: out.path })
  await folder.build({ copyButton: true })
  const { get } = served({ [`/${SCRIPT}`]: () => new Response('mine()') }, { copyButton: true })
  expect([folder.read(SCRIPT), out.read(SCRIPT), (await get(`/${SCRIPT}`)).text]).toEqual(Array(3).fill('mine()'))
})

test('the middleware adds only the tag, and has no script without the option', async () => {
  const { text } = await served({ '/': page('A') }, { copyButton: true }).get('/', BROWSER)
  expect([text.match(TAG).length, text.replace(TAG, '')]).toEqual([1, page('A')])
  expect((await served({}).get(`/${SCRIPT}`)).status).toBe(404)
})
