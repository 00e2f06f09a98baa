import { describe, expect, test } from 'vitest'
import { decodeHtml } from '../../src/markdown/decode.ts'
import { htmlToMarkdown } from '../../src/markdown/index.ts'
import { convertPage } from '../../src/markdown/page.ts'
import { convert, page } from './read-back.ts'

const url = 'https://example.com/docs/page'

test('reads what a page says of itself', () => {
  const head = `<title> A &amp;\n B </title><meta property="og:description" content="Second"><meta NAME="Description" content="First">
    <link rel="canonical" href="/c"><meta name="robots" content="follow,noindex"><meta property="article:modified_time" content="2024-01-02">`
  const body = '<nav><a href="a">a</a><a href="javascript:;">b</a></nav><main><svg><title>Icon</title></svg>Text</main>'
  expect(convertPage(page(body, head), { url, collectLinks: true })).toEqual({
    markdown: '# A & B\n\nText\n',
    title: 'A & B',
    description: 'First',
    canonical: 'https://example.com/c',
    modified: '2024-01-02',
    links: ['https://example.com/docs/a'],
    metaTags: [
      { name: 'description', content: 'First' },
      { name: 'robots', content: 'follow,noindex' },
    ],
    alternates: [],
    anchors: [],
    navigation: [],
  })
})

test('reads the language, the site, the version and the translations', () => {
  const html = `<html lang="de-CH"><meta name="application-name" content="App"><meta property="og:site_name" content="Site">
    <meta name="docsearch:version" content="2.1"><link rel="alternate" hreflang="fr" href="/fr/"><link rel="alternate" href="/feed">Text`
  expect(convertPage(html, { url })).toMatchObject({
    language: 'de-CH',
    siteName: 'Site',
    version: '2.1',
    alternates: [{ language: 'fr', url: 'https://example.com/fr/' }],
  })
})

test.each([
  ['#a', '#a'],
  ['page#a', '#a'],
  [`${url}#a`, '#a'],
  ['page', url],
  ['page?b#a', `${url}?b#a`],
  ['pages#a', `${url}s#a`],
])('with samePageFragments, %s is written as %s', (href, target) => {
  expect(convertPage(`<a href="${href}">b</a>`, { url, samePageFragments: true }).markdown).toBe(`[b](${target})\n`)
})

test.each([
  ['query', '', `${url}?${'q'.repeat(15_000)}`],
  ['path', '', `${url}/${'p'.repeat(15_000)}/`],
  ['base', `<base href="/${'b'.repeat(200_000)}/">`, url],
  ['base with no URL', `<base href="/${'b'.repeat(200_000)}/">`, undefined],
])('a very long %s does not multiply the output', (_, head, url) => {
  const html = page(
    '<p>See <a href="#a">a</a>, <a href="b">b</a>, <a href="../c d">c</a>, <a href="?d">d</a>.'.repeat(1000),
    head,
  )
  const markdown = htmlToMarkdown(html, { url })
  expect(markdown.length).toBeLessThan(4 * html.length)
  expect(markdown.match(/\]\(/g)).toHaveLength(4000)
})

test('a page that only redirects says where to', () => {
  const { refresh, markdown } = convertPage(page('', `<meta http-equiv="refresh" content="0; URL='../b'">`), { url })
  expect(refresh).toBe('https://example.com/b')
  expect(markdown).toBe('This page redirects to [https://example.com/b](https://example.com/b).\n')
})

test('front matter has the title, description and canonical URL', () => {
  const html = page('Text', '<title>A: "b"</title><meta name="description" content="Plain words">')
  expect(htmlToMarkdown(html, { url, frontMatter: true })).toBe(
    `---\ntitle: "A: \\"b\\""\ndescription: Plain words\ncanonical_url: ${url}\n---\n\n# A: "b"\n\nText\n`,
  )
  expect(htmlToMarkdown('Text', { frontMatter: true })).toBe('Text\n')
})

test.each([
  ['', url, 'https://example.com/docs/a'],
  ['<base href="/v2/">', url, 'https://example.com/v2/a'],
  ['<base href="https://example.org/">', undefined, 'https://example.org/a'],
  ['<base href="/v2/">', undefined, '/v2/a'],
  ['<base href="javascript://x/">', url, 'https://example.com/docs/a'],
  ['', 'https://user:secret@example.com/#top', 'https://example.com/a'],
  ['', undefined, 'a'],
])('a link under %j at %s leads to %s', (head, url, target) => {
  expect(convert(page('<a href="a">b</a>', head), { url })).toBe(`[b](${target})`)
})

test('a wrong argument is named', () => {
  expect(() => htmlToMarkdown('', { url: '/a' })).toThrow('url: "/a" is not an absolute URL')
  expect(() => htmlToMarkdown(new Uint8Array() as never)).toThrow('html: expected a string')
})

describe('decodeHtml', () => {
  const bytes = (text) => Buffer.from(text, 'latin1')
  const utf16 = (text) => Buffer.from(text, 'utf16le')

  test.each([
    ['a byte order mark before the header', Buffer.from('\ufeffé'), 'text/html; charset=iso-8859-1', 'é'],
    ['UTF-16LE', utf16('\ufeff<p>é'), 'text/html; charset=utf-8', 'é'],
    ['UTF-16BE', utf16('\ufeff<p>é').swap16(), null, 'é'],
    ['the header before <meta>', bytes('<meta charset=utf-8>\x80\x93'), 'text/html; Charset="ISO-8859-1"', '€“'],
    ['<meta> after an unknown label', bytes('<meta charset="shift_jis">\x82\xa0'), 'text/html; charset=nonsense', 'あ'],
    ['http-equiv', bytes('<META HTTP-EQUIV=Content-Type CONTENT="text/html; charset=koi8-r">\xc1'), null, 'а'],
    ['no <meta> in a comment', Buffer.from('<!-- <meta charset=koi8-r> -->é'), null, 'é'],
    ['a <meta> that claims UTF-16', Buffer.from('<meta charset=utf-16>é'), null, 'é'],
    ['UTF-8 where nothing is declared', Buffer.from('café €'), null, 'café €'],
    ['undeclared UTF-8 with a stray byte', bytes('\xc3\xa9\xc3\xa9\xff'), null, 'éé\ufffd'],
  ])('%s', (_, input, contentType, text) => expect(convert(decodeHtml(input, contentType))).toBe(text))
})
