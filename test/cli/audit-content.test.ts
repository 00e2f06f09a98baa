import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { describeLoss } from '../../src/audit/checks/content.ts'
import { linksIn } from '../../src/audit/site-index.ts'
import { textBlocksOf } from '../../src/audit/text-blocks.ts'
import { htmlToMarkdown } from '../../src/markdown/index.ts'
import { auditUrl, findingsOf, startSite } from './audit-site.ts'

const lossOf = (html, markdown) => describeLoss(textBlocksOf(htmlToMarkdown(html)), markdown)
const words = (count, stem = 'word') => Array.from({ length: count }, (_, at) => stem + at).join(' ')
const rows = (count, format) => Array.from({ length: count }, (_, at) => format(at)).join('\n')
const TABLE = `<table><tr><th>Plan<th>State${rows(20, (at) => `<tr><td>plan ${at}<td>is on sale now`)}</table>`

describe('Markdown in another style loses nothing:', () => {
  test.each([
    [
      'wrapped lines',
      `<h1>Title here</h1><p>${words(30)}</p>`,
      `Title here\n===\n\n${words(30).replace(/(\d) /g, '$1\n')}`,
    ],
    ['emphasis and case', '<p>The <b>max_size</b> option sets a LIMIT</p>', 'the __max\\_size__ option sets a limit'],
    [
      'entities',
      '<p>café crème brûlée à côté</p>',
      'caf&eacute; cr&egrave;me br&#251;l&eacute;e a\u0300 co\u0302te\u0301',
    ],
    [
      'other links',
      '<p><a href="/a">one</a> and <a href="/b">two</a> or <a href="/c">three</a></p>',
      '[one](a.md) and [two](b_(c).md "B") or three',
    ],
    ['no images', `<p>Look <img src="a.png" alt="${words(20)}"> at this picture</p>`, 'Look at this picture'],
    [
      'indented code',
      '<pre><code class="language-js">const a = b(c)\nreturn a</code></pre>',
      '    const a = b(c)\n    return a',
    ],
    ['markup in code', '<pre>&lt;Tab name="first"&gt;one&lt;/Tab&gt;</pre>', '~~~\n<Tab name="first">one</Tab>\n~~~'],
    ['a table left as HTML', TABLE, TABLE],
    ['MDX', `<h3>Quick start guide</h3><p>${words(15)}</p>`, `<Card title="Quick start guide">\n${words(15)}\n</Card>`],
    ['text that the page has twice', `<p>${words(20)}</p><p>${words(20)}</p>`, words(20)],
    ['no small print', `<p>${words(40)}</p><p>Was this page helpful? Updated 3 May</p>`, words(40)],
  ])('%s', (_style, html, markdown) => {
    expect(lossOf(html, markdown)).toBeUndefined()
  })

  test('any text, as our converter writes it', () => {
    const block = fc.tuple(
      fc.constantFrom('p', 'h2', 'li', 'pre', 'blockquote'),
      fc.string({ unit: 'grapheme' }),
      fc.string(),
      fc.lorem(),
    )
    const property = fc.property(fc.array(block), (blocks) => {
      const html = blocks
        .map(([tag, ...texts]) => `<${tag}>${texts.join(' ').replaceAll('<', '&lt;')}</${tag}>`)
        .join('')
      expect(lossOf(html, htmlToMarkdown(html))).toBeUndefined()
    })
    fc.assert(property, { seed: 6, numRuns: 200 })
  })
})

describe('a loss is found:', () => {
  const LONG = words(2000, 'long')

  test.each([
    [
      'one section of a long page',
      `<p>${LONG}</p><h2>Limits</h2><p>${words(25)}</p><p>${words(25, 'more')}</p>`,
      LONG,
      '51 of 2051 words',
    ],
    ['one code block of a long page', `<p>${LONG}</p><pre>npm i kettle@2</pre>`, LONG, 'the code "npm i kettle@2"'],
    ['the end of a paragraph', `<p>${words(60)}</p>`, words(40), '20 of 60 words, such as "word40 word41'],
    ['most rows of a repetitive table', TABLE, rows(5, (at) => `| plan ${at} | is on sale now |`), 'plan'],
    ["another page's text", '<h1>Prices</h1><p>Ten euros a month</p>', '# About\n\nWe make kettles', '5 of 5 words'],
    [
      'a sentence without spaces',
      '<p>水を入れてふたを閉めます。</p><p>沸騰したら自動で電源が切れるので安心です。</p>',
      '水を入れてふたを閉めます。',
      '20 of 32 words',
    ],
  ])('%s', (_loss, html, markdown, expected) => {
    expect(lossOf(html, markdown)).toContain(expected)
  })

  test('the links of a page of contents, but not a list of related pages', async () => {
    const links = (stem) => rows(6, (at) => `<li><a href="https://kettle.example/${at}">${words(3, stem + at)}</a>`)
    const pages = { '/': ['Contents', links('a')], '/two': ['Two', words(30), links('b')] }
    const { url } = await startSite(
      ({ answer }) => answer.markdown && { ...answer, body: answer.body.replace(/<li>.*/s, '') },
      pages,
    )
    expect(findingsOf(await auditUrl(url))).toEqual([expect.stringContaining('content-missing /: 18 of 19')])
  })

  test('the same text from the main content of every page', async () => {
    const pages = { '/': ['One', words(8, 'a'), words(30)], '/two': ['Two', words(8, 'b'), words(30)] }
    const { url } = await startSite(
      ({ answer }) => answer.markdown && { ...answer, body: answer.body.replace(words(30), '') },
      pages,
    )
    expect(findingsOf(await auditUrl(url))).toEqual([
      expect.stringContaining('content-missing /: 30 of 39'),
      expect.stringContaining('content-missing /two: 30 of 39'),
    ])
  })
})

test.each([
  ['See [the guide](/a) before you start', 'prose'],
  ['1. [Getting started](/a) (new)', 'links'],
  ['| [« Prev](/a) | Chapter 4. Descaling the kettle | [Next](/b) |', 'links'],
  ['## [Limits](#limits)', 'heading'],
  ['- ````js\n  ```\n  a\n  ````', 'code'],
])('%j is one block of %s', (markdown, kind) => {
  expect(textBlocksOf(markdown).map((each) => each.kind)).toEqual([kind])
})

test.each([
  ['- [A](a.md "Title"): text', ['/docs/a.md']],
  ['- [A \\[1\\]](</a b.md>)', ['/a%20b.md']],
  ['[A](/a_(b).md)\n[B](/c\\(d.md)', ['/a_(b).md', '/c(d.md']],
  ['See https://kettle.example/a.md.', ['/a.md']],
  ['[https://kettle.example/a](https://kettle.example/a.md)', ['/a.md']],
  ['- [A](/a.md): write \\[text\\](url) to call https://kettle.example/api', ['/a.md']],
  ['[Mail](mailto:a@kettle.example)\n```\n[A](/a.md)\n```\n[B](/b.md)', ['/b.md']],
])('the index %j links to %j', (markdown, paths) => {
  expect(linksIn(markdown, new URL('https://kettle.example/docs/llms.txt')).map(({ pathname }) => pathname)).toEqual(
    paths,
  )
})
