// What a 404 means: a missing page, demand for Markdown, a wrong address, or nothing.
import { expect, test } from 'vitest'
import { CHROME, caddy, countsOf, hit, reportOn, reportOnHits, visit } from './traffic.ts'

/** `/a` is a page that a person was served, and `404 /a` an agent's 404. Each request is a minute after the last. */
const hitsOf = (requests) =>
  requests.map((request, at) => {
    const time = new Date(Date.UTC(2026, 10, 3, 9, at)).toISOString()
    return request[0] === '/' ? hit(request, { time, userAgent: CHROME }) : hit(request.slice(4), { time, status: 404 })
  })

test.each([
  ['the .md URL of a page', ['/a.html', '404 /a.md', '404 /a.html.md'], { markdownWanted: { '/a.html': 2 } }],
  ['a .md URL on a site without any', ['404 /a.md'], { markdownWanted: { '/a': 1 } }],
  ['a .md URL where others work', ['/b.md', '/c.md', '404 /a.md'], { missing: { '/a': 1 } }],
  ['the .md URL of a missing page', ['404 /a.md', '404 /a/'], { missing: { '/a/': 2 } }],
  ['the index files', ['404 /llms.txt', '404 /sitemap.md'], { markdownWanted: { '/llms.txt': 1, '/sitemap.md': 1 } }],
  ['other files', ['/robots.txt', '/favicon.ico', '/a.js', '/sitemap.xml', '/.env'].map((path) => `404 ${path}`), {}],
  ['a page that was written since', ['404 /a', '/a'], {}],
  ['a page that was removed', ['/a', '404 /a'], { missing: { '/a': 1 } }],
  ['another spelling of a page', ['/caf%C3%A9.html', '404 /caf%c3%a9'], { wrongAddresses: { '/café': 1 } }],
  ['a page that has moved', ['/a.html', '404 /a.html', '/a/'], { wrongAddresses: { '/a.html': 1 } }],
])('%s, in any order of lines', async (_, requests, expected) => {
  for (const hits of [hitsOf(requests), hitsOf(requests).reverse()]) {
    const report = await reportOnHits(hits)
    for (const list of ['missing', 'markdownWanted', 'wrongAddresses']) {
      expect(countsOf(report[list]), list).toEqual(expected[list] ?? {})
    }
  }
})

test('in our own lines a .md URL fails only for a missing page', async () => {
  const report = await reportOn([visit('/a.md', { status: 404 })])
  expect(report).toMatchObject({ missing: [{ path: '/a' }], markdownWanted: [] })
})

test('HTML for an agent whose Accept asks for Markdown is demand too', async () => {
  const hits = ['text/markdown, */*', '*/*'].map((accept) => caddy(hit('/a', { accept, type: 'text/html' })))
  expect((await reportOn(hits)).markdownWanted).toEqual([{ path: '/a', requests: 1 }])
})
