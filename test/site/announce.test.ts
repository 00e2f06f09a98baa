import { gzipSync } from 'node:zlib'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { BROWSER } from '../support/http.ts'
import { html, page, site } from '../support/site.ts'

const announced = async (route, path = '/a') => {
  const response = await site({ '*': route }, { announce: true }).fetch(path, BROWSER)
  return { headers: response.headers, text: Buffer.from(await response.arrayBuffer()).toString('latin1') }
}
const marked = (text) =>
  text.replace(/(?:<link data-agentlane[^>]*>){2}/, '[link]').replace(/<small data-agentlane.*?<\/small>/, '[pointer]')

const PAGES = [
  '<!doctype html><html><head><title>T</title>[link]</head><body class="a>b">[pointer]<p>x',
  '<HTML>\r\n<HEAD>[link]</HEAD>\r\n<BODY>[pointer]x',
  '<title><body></title><!-- <body> --><script>"</head><body>"</script>[link][pointer]<h1>x</h1>',
  '\xef\xbb\xbf<meta content="</head>">[link][pointer]text',
  '<meta charset=shift_jis><title>\x93\xfa\x96\x7b</title>[link]<body>[pointer]\x93\xfa',
]

test('both pointers land in their place and no other byte changes, however the page is cut into chunks', async () => {
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...PAGES), fc.integer({ min: 1, max: 120 }), async (expected, size) => {
      const chunks = expected.replace(/\[\w+\]/g, '').match(new RegExp(`[^]{1,${size}}`, 'g'))
      const { text } = await announced(() =>
        html(ReadableStream.from(chunks.map((chunk) => Buffer.from(chunk, 'latin1')))),
      )
      expect(marked(text)).toBe(expected)
    }),
    { seed: 20_261_225, numRuns: 100 },
  )
})

test('the headers describe the changed page', async () => {
  const body = gzipSync(page('A'))
  const { headers, text } = await announced(
    () => html(body, { 'content-encoding': 'gzip', 'content-length': body.length, etag: '"1"' }),
    '/a?x=1&y=2',
  )
  expect(text).toContain('rel="alternate" type="text/markdown" href="/a.md?x=1&#38;y=2"')
  expect(text).toContain('rel="describedby" href="/llms.txt"')
  expect(['content-encoding', 'content-length', 'etag'].map((name) => headers.get(name))).toEqual([null, null, 'W/"1"'])
})

test('announcing twice changes nothing, and the pointer never reaches the Markdown', async () => {
  const { text } = await announced('<title>A</title><h1>A</h1>')
  expect((await announced(text)).text).toBe(text)
  expect((await site({ '/a': text }).get('/a.md')).text).not.toContain('For AI agents')
})

test.each([
  ["default-src 'self'", true],
  ["default-src 'self'; style-src 'self' 'unsafe-inline'", false],
  ["style-src 'unsafe-inline' 'nonce-a'", true],
  ["frame-ancestors 'none'", false],
])('under the policy %s the pointer needs the hidden attribute: %s', async (policy, hidden) => {
  const { text } = await announced(() => html(page('A'), { 'content-security-policy': policy }))
  expect([/ hidden=""/.test(text), / style=/.test(text)]).toEqual([hidden, !hidden])
})

test.each([
  ['UTF-16', Buffer.from(`\uFEFF${page('A')}`, 'utf16le')],
  ['a frameset', Buffer.from('<title>A</title><frameset><frame src="a"></frameset>')],
  ['a fragment', Buffer.from('\n<tr><td>A</td></tr>')],
  ['nothing', Buffer.alloc(0)],
])('%s stays as it is', async (_, bytes) => {
  expect((await announced(() => html(bytes))).text).toBe(bytes.toString('latin1'))
})
