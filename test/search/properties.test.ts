import fc from 'fast-check'
import { expect, test } from 'vitest'
import { analysePage, SearchIndexBuilder } from '../../src/search/index.ts'
import { cutPage } from '../../src/search/markdown/passages.ts'
import { findSection, outlineOf } from '../../src/search/outline.ts'
import { filler, htmlPage, page, partsOf, searcher } from './site.ts'

// FUZZ=20 runs twenty times as many cases.
const holds = (property, numRuns = 150) =>
  fc.assert(property, { seed: 13, numRuns: numRuns * Number(process.env.FUZZ ?? 1) })
const joined = (pieces, maxLength) => fc.array(pieces, { maxLength, size: 'max' }).map((parts) => parts.join(''))

const markdown = joined(
  fc.constantFrom(
    ...['\n', '\n\n', '\r\n', '\n# ', '\n## A', '\n### B {#a}', '\n===', '\n- ', '\n> ', '    ', '\n```', '\n~~~js\n'],
    ...['\n| a | b |', '\n| --- | --- |', '[a](/b#a)', '[', '](', '`', '<a id="a">', '\\_', '--a', '設定', '𠮷', '😀'],
    ...[' cache ', ' useEffect ', filler(1, 60), 'x'.repeat(1100), '😀'.repeat(600), '\n| row |'.repeat(150)],
  ),
  40,
).map((text) => page('/a', text))
const html = joined(
  fc.constantFrom(
    ...['<h2>A</h2>', '<h3 id="a">B</h3>', '<dl>', '</dl>', '<dt>a</dt>', '<dt id="a">b</dt>', '<dt id="a-1">', '<dd>'],
    ...['<p id="b">', '<section id="c">', '</section>', '<ul><li>', '<blockquote>', '<pre>a\nb</pre>', '<table><td>'],
    ...[' cache ', filler(1, 100)],
  ),
  30,
).map((text) => htmlPage('/a', text))
const anyPage = fc.oneof(markdown, html)

test('passages hold all of a page once, in order', () => {
  holds(
    fc.property(anyPage, (each) => {
      const { markdown: text, passages } = cutPage(each)
      const shown = passages.map(({ start, end }) => text.slice(start, end)).join('')
      expect(shown.replace(/[\s>]/g, '')).toBe(text.replace(/[\s>]/g, ''))
    }),
  )
})

test('every id opens its own section', () => {
  holds(
    fc.property(anyPage, ({ markdown: text, anchors }) => {
      const outline = outlineOf(text, anchors)
      for (const section of outline) expect(findSection(outline, section.id)).toBe(section)
    }),
  )
})

test('a word is found wherever it stands, in a short passage whose section has it', async () => {
  await holds(
    fc.asyncProperty(anyPage, async (each) => {
      const hits = await searcher([{ ...each, title: '' }])('cache', { limit: 20 })
      // A link's target is not searched.
      if (each.markdown.includes('cache') && !/\]\((?!\/b)/.test(each.markdown)) {
        expect(hits.some(({ text }) => text.includes('cache'))).toBe(true)
      }
      for (const { text, section } of hits) {
        expect(text.length).toBeLessThanOrEqual(2000)
        expect(text).not.toMatch(/\p{Cs}/u)
        if (section) expect(outlineOf(each.markdown, each.anchors).map(({ id }) => id)).toContain(section)
      }
    }),
  )
})

test('the same pages give the same bytes, also when their terms come from another thread', async () => {
  await holds(
    fc.asyncProperty(fc.array(anyPage, { maxLength: 3 }), async (list) => {
      const pages = list.map((each, at) => ({ ...each, path: `/${at}` }))
      const builder = new SearchIndexBuilder()
      for (const each of pages) builder.add(structuredClone(await analysePage(each)))
      const asText = (parts) => Array.from(parts, ([name, bytes]) => [name, Buffer.from(bytes).toString('hex')])
      expect(asText(builder.parts())).toEqual(asText(await partsOf(pages)))
    }),
    20,
  )
})

const PAGES = [
  page('/a', '# Caches\n\nA [cache](/b#a) keeps answers.\n\n## useEffect\n\n設定 --force `??`'),
  page('/b', '# Keys\n\n## Cache keys {#a}\n\nRotate the keys of a cache.', { language: 'de', secondary: true }),
]
const PARTS = await partsOf(PAGES)

test('any query has an answer, which earlier queries do not change', async () => {
  const used = searcher(PAGES, PARTS)
  const text = joined(
    fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom(' cache ', 'cahces', '設定', '$&', '.')),
    6,
  )
  const optional = fc.option(text, { nil: undefined, freq: 2 })
  await holds(
    fc.asyncProperty(text, optional, optional, async (words, path, lang) => {
      expect(await used(words, { path, lang })).toEqual(await searcher(PAGES, PARTS)(words, { path, lang }))
    }),
    300,
  )
})

test('a part with any bytes changed or cut off gives results or our own error', async () => {
  const changes = fc.array(fc.tuple(fc.nat(), fc.constantFrom(0, 1, 0x39, 0x7f, 0x80, 0xff)), { maxLength: 8 })
  await holds(
    fc.asyncProperty(fc.constantFrom(...PARTS.keys()), changes, fc.nat(3), async (name, list, cut) => {
      const bytes = PARTS.get(name).slice(0, -cut || undefined)
      for (const [at, byte] of list) bytes[at % bytes.length] = byte
      const search = searcher(PAGES, new Map([...PARTS, [name, bytes]]))
      const outcome = await search('cache keys rotatte useEffect answers').then(
        () => 'results',
        (error) => error.message,
      )
      expect(outcome).toMatch(/^(?:results$|the search index (?:is damaged|has the newer format))/)
    }),
    1000,
  )
})
