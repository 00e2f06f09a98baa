import { createRequire } from 'node:module'
import fc from 'fast-check'
import MarkdownIt from 'markdown-it'
import { expect, test } from 'vitest'
import { parse as parseYaml } from 'yaml'
import { escapeDestination, escapeInline } from '../../src/markdown/escape.ts'
import { frontMatter } from '../../src/markdown/front-matter.ts'
import { convertPage } from '../../src/markdown/page.ts'
import { urlResolvers } from '../../src/markdown/urls.ts'
import { convert, escapeHtml, page, readBack, structure } from './read-back.ts'

// FUZZ=20 runs twenty times as many cases.
const holds = (property, numRuns = 1000) =>
  fc.assert(property, { seed: 3, numRuns: numRuns * Number(process.env.FUZZ ?? 1) })
const joined = (pieces, maxLength = 12) =>
  fc.array(pieces, { minLength: 1, maxLength, size: 'max' }).map((parts) => parts.join(''))

const SYNTAX = [
  ...'\\`*_~[]()<>&!#-+=|:.;"^$/@ ',
  ' ',
  'a',
  'b',
  '1',
  '1.',
  '**',
  '```',
  '&amp;',
  '<b>',
  '中',
  '。',
  'é',
  '😀',
  '€',
]
const text = joined(fc.constantFrom(...SYNTAX)).filter((value) => value.trim() !== '')
const trimmed = text.map((value) => escapeHtml(value.trim()))

function roundTrips(html) {
  expect(structure(readBack(html)), convert(html)).toBe(structure(html))
}

test('the examples of the CommonMark specification read back as they were', () => {
  const examples = createRequire(import.meta.url)('commonmark-spec').tests.filter(
    ({ section, markdown }) => !section.includes('HTML') && !/<[a-z!?/][^>:@]*>|<a |<img /i.test(markdown),
  )
  const differs = ({ html }) =>
    structure(readBack(html.replaceAll('→', '\t'))) !== structure(html.replaceAll('→', '\t'))
  expect(examples.length).toBeGreaterThan(550)
  expect(examples.filter(differs).map(({ number }) => number)).toEqual([])
})

test.each([
  ['a paragraph', (value) => `<p>${value}</p>`],
  ['a heading', (value) => `<h2>${value}</h2>`],
  ['a list item', (value) => `<ul><li>${value}</li></ul>`],
  ['a quote', (value) => `<blockquote><p>${value}</p></blockquote>`],
  ['lines', (value) => `<p>${value}<br>${value}</p>`],
  ['a link', (value) => `<p><a href="/a">${value}</a></p>`],
  ['an image', (value) => `<p><a href="/a"><img src="/b"></a>${value}</p>`],
  ['inline code', (value) => `<p><code>${value}</code></p>`],
  ['a code block', (value) => `<pre><code>${value}\n  ${value}</code></pre>`],
  ['a table', (value) => `<table><thead><tr><th>a</th><th>${value}</th></tr></thead></table>`],
])('random text survives in %s', (_, wrap) => {
  holds(
    fc.property(trimmed, (value) => roundTrips(wrap(value))),
    500,
  )
})

test('random nests of emphasis, links and code survive beside any character', () => {
  const short = joined(fc.constantFrom(...SYNTAX.filter((piece) => piece !== ' ')), 2).map(escapeHtml)
  const inline = (names) => {
    const elements = names.map((name) => {
      const inside = name === 'code' ? short : inline(names.filter((other) => other !== name))
      return inside.map((content) => `<${name}${name === 'a' ? ' href="/a"' : ''}>${content}</${name}>`)
    })
    const element = elements.length > 0 ? fc.oneof(short, ...elements) : short
    return fc
      .tuple(element, fc.oneof(short, fc.constant(' '), fc.constant('')), fc.option(element, { freq: 2 }))
      .map(([first, between, second]) => (second ? first + between + second : first))
  }
  // The same mark twice in a row is written once.
  const nests = inline(['em', 'strong', 'del', 'a', 'code']).filter((html) => !/<\/(\w+)><\1>/.test(html))
  holds(
    fc.property(nests, (html) => roundTrips(`<p>${html}</p>`)),
    2000,
  )
})

test('random nests of blocks survive', () => {
  const { blocks } = fc.letrec((tie) => ({
    blocks: joined(tie('block'), 3),
    items: joined(
      tie('blocks').map((content) => `<li>${content}</li>`),
      2,
    ),
    block: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom('<p>a</p>', '<h2>b</h2>', '<hr>', '<pre><code>c\n\n d</code></pre>'),
      tie('blocks').map((content) => `<blockquote>${content}</blockquote>`),
      tie('items').map((items) => `<ul>${items}</ul>`),
      tie('items').map((items) => `<ol start="9">${items}</ol>`),
    ),
  }))
  holds(fc.property(blocks, roundTrips), 300)
})

test('no tag soup throws or leaks a control character', () => {
  const names =
    'a b p div li ul ol dl dt dd table tr td th pre code h1 sup span main nav button label math mi img br input'
  const attributes = [
    ...['', '', ' href="#n"', ' id=n', ' colspan=3', ' rowspan=0', ' role=tablist', ' role=tab', ' role=tabpanel'],
    ...['footnote', 'note', 'line', 'math', 'tabs', 'sig', 'mermaid', 'code'].map((name) => ` class=${name}`),
    ...[' role=table', ' role=cell', ' role=heading', ' type=checkbox', ' alt="\x01*"', ' src="\x02"'],
  ]
  const name = fc.constantFrom(...names.split(' '))
  const piece = fc.oneof(
    fc.tuple(name, fc.constantFrom(...attributes)).map(([tag, attribute]) => `<${tag}${attribute}>`),
    name.map((tag) => `</${tag}>`),
    fc.constantFrom('x', '1', ' ', '*', '\0', '\x01', '\x04', '&#1;', '\ud800', '< ', '<!--$?-->'),
  )
  holds(
    fc.property(joined(piece, 40), fc.boolean(), (soup, isPage) => {
      const { markdown } = convertPage(isPage ? page(soup) : soup, { url: 'https://example.com/', collectLinks: true })
      expect([...markdown].filter((char) => char < '\x05')).toEqual([])
    }),
    3000,
  )
})

test('no word of a tag soup is lost', () => {
  const names =
    'a b p div li ul ol dl dt dd table caption tr td th tfoot pre code h1 h2 sup span blockquote br hr summary'
  const attributes = [
    '',
    '',
    '',
    ' href=/a',
    ' colspan=2',
    ' role=table',
    ' role=cell',
    ' role=heading',
    ' class=note',
    ' class=line',
    ' class=code',
    ' class=sig',
    ' class=title',
  ]
  const name = fc.constantFrom(...names.split(' '))
  const piece = fc.oneof(
    fc.tuple(name, fc.constantFrom(...attributes)).map(([tag, attribute]) => `<${tag}${attribute}>`),
    name.map((tag) => `</${tag}>`),
    fc.constant(' word '),
  )
  holds(
    fc.property(joined(piece, 40), (soup) => {
      expect(readBack(soup).match(/word/g)).toEqual(soup.match(/word/g))
    }),
    2000,
  )
})

test('no string throws', () => {
  const piece = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 3 }),
    fc.constantFrom(...'<>/="\'!-? a&#;', '<script', '<a href='),
  )
  holds(fc.property(joined(piece, 30), (html) => typeof convert(html, { frontMatter: true }) === 'string'))
})

test('escapeInline makes any text one inert line', () => {
  const reader = new MarkdownIt({ html: true })
  holds(
    fc.property(text, (value) => {
      const line = escapeInline(value)
      const shown = escapeHtml(value.trim())
      expect(structure(reader.render(line))).toBe(structure(`<p>${shown}</p>`))
      expect(structure(reader.render(`# ${line}`))).toBe(structure(`<h1>${shown}</h1>`))
      expect(structure(reader.render(`[${line}](/a)`))).toBe(structure(`<p><a href="/a">${shown}</a></p>`))
    }),
  )
})

test('escapeDestination keeps any URL whole', () => {
  holds(
    fc.property(text, (path) => {
      const html = new MarkdownIt().render(`[a](${escapeDestination(`/a${path}`)})`)
      expect(structure(html)).toBe(structure(`<p><a href="/a${escapeHtml(path)}">a</a></p>`))
    }),
  )
})

test('links resolve as the URL parser resolves them', () => {
  const reference = joined(
    fc.constantFrom('a', 'b.html', '/', '.', '..', '#', '?', ':', '//', 'https://', 'X', ' ', '%2e'),
    6,
  )
  const base = 'https://example.com/docs/page?x=1'
  holds(
    fc.property(reference, (href) => {
      fc.pre(URL.canParse(href, base))
      expect(urlResolvers({ url: base, size: 0 })()(href)).toBe(new URL(href, base).href)
    }),
  )
})

test.each(['1.1', '1.2'] as const)('front matter reads back in YAML %s', (version) => {
  const value = fc.oneof(
    text,
    fc.string({ unit: 'binary', minLength: 1 }),
    fc.constantFrom('no', 'Null', '1e3', 'a\n---\nb'),
  )
  holds(
    fc.property(value, (title) => {
      expect(parseYaml(frontMatter({ title }).slice(4, -5), { version })).toEqual({ title })
    }),
    500,
  )
})
