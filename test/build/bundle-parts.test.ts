import fc from 'fast-check'
import MarkdownIt from 'markdown-it'
import { describe, expect, test } from 'vitest'
import { anchorsFor, withAnchors } from '../../src/build/bundle/anchors.ts'
import { fileNamesOf } from '../../src/build/bundle/file-names.ts'
import { withRetargetedLinks } from '../../src/build/bundle/links.ts'
import { bundleMapOf } from '../../src/build/bundle/map.ts'

const SEEDED = { seed: 23, numRuns: 100 }

describe('file names', () => {
  test.each([
    [
      ['/', '/a/', '/a.html', '/os.path.html'],
      ['index.md', 'a/index.md', 'a.md', 'os.path.md'],
    ],
    [
      ['/Map.html', '/map.html', '/map-2'],
      ['Map.md', 'map-3.md', 'map-2.md'],
    ],
    [
      ['/API/a', '/api/b'],
      ['API/a.md', 'API/b.md'],
    ],
    [
      ['/agents.html', '/a/agents'],
      ['agents-2.md', 'a/agents.md'],
    ],
    [
      ['/con', '/aux/a', '/node_modules/a', '/.well-known/a'],
      ['page-con.md', '_aux/a.md', '_node_modules/a.md', '_.well-known/a.md'],
    ],
    [
      ['/_thread.html', '/SUMMARY'],
      ['page-_thread.md', 'page-SUMMARY.md'],
    ],
    [
      ['/view?id=1', '/a%20b/std%3A%3Avec', '/%C3%BC'],
      ['view-id=1.md', 'a-b/std-vec.md', 'ü.md'],
    ],
    [
      ['/%2E%2E/a', '/..%2F..%2Fa', '/a.md/b', '/a'],
      ['_._/a.md', 'page-..-..-a.md', 'a.md_/b.md', 'a.md'],
    ],
  ])('%j are %j', (paths, names) => {
    const found = fileNamesOf(paths)
    expect(paths.map((path) => found.get(path))).toEqual(names)
  })

  test('are distinct, stay in the folder, and do not depend on the order', () => {
    const segment = fc.oneof(
      fc.constantFrom('a', 'A', 'a.md', '..', '', 'index', '日'.repeat(200)),
      fc.string({ maxLength: 4 }),
    )
    const path = fc.array(segment.map(encodeURIComponent), { maxLength: 3 }).map((parts) => `/${parts.join('/')}`)
    const holds = (paths) => {
      const names = fileNamesOf(paths)
      expect(new Set([...names.values()].map((name) => name.toLowerCase())).size).toBe(paths.length)
      expect(fileNamesOf(paths.toReversed())).toEqual(names)
      for (const part of [...names.values()].flatMap((name) => name.split('/'))) {
        expect(part).toMatch(/^[^.\s<>:"\\|?*][^\s<>:"\\|?*]*(?<!\.)$/)
        expect(Buffer.byteLength(part)).toBeLessThanOrEqual(255)
      }
    }
    fc.assert(fc.property(fc.uniqueArray(path), holds), SEEDED)
  })
})

test.each([
  ['[a](/old "Title") and ![b](/old)', '[a](new "Title") and ![b](new)'],
  ['[`a]` [1]](/gone "Title")', '`a]` [1]'],
  ['[![logo](/gone)](/old) ![](/gone)', '[(Image: logo)](new) (Image)'],
  ['[two\nlines](/old)', '[two\nlines](new)'],
  ['`[a](/old)` \\[b](/old) a[0](x)', '`[a](/old)` \\[b](/old) a[0](x)'],
  ['- ```\n  [a](/old)\n  ```\n\n~~~\n[a](/old)\n~~~\n', '- ```\n  [a](/old)\n  ```\n\n~~~\n[a](/old)\n~~~\n'],
  ['<https://a.example/old> <https://b.example/>', '[https://a.example/old](new) <https://b.example/>'],
])('the links of %j', (markdown, expected) => {
  const retarget = (target) => (target.endsWith('/old') ? 'new' : target === '/gone' ? undefined : target)
  expect(withRetargetedLinks(markdown, retarget)).toBe(expected)
})

test.each([
  'Text.',
  '> - Text.',
  '1. `term`\n\n   Text.',
  '| a | b |\n| - | - |\n| 1 | 2 |',
  '- ```js\n  code\n  ```',
  '> ```\n> code\n> ```',
  '> ## Heading',
  '---',
])('an anchor leaves the block %j as it renders', (block) => {
  const markdown = `# Page\n\n${block}\n`
  const anchors = anchorsFor({ markdown, anchors: [{ id: 'a"b', kind: 'block', start: 8 }] }, ['a"b', 'missing'])
  expect([...anchors.keys()]).toEqual(['a"b'])
  const render = (text) => new MarkdownIt({ html: true }).render(text).replace(/<\/?p>|\n/g, '')
  const html = render(withAnchors(markdown, anchors.values()))
  expect(html).toContain('<a id="a&#34;b"></a>')
  expect(html.replace(/<a id.*?<\/a>/, '')).toBe(render(markdown))
})

describe('the map', () => {
  const FACTS = { title: 'Kiln', isComplete: true }
  const pagesOf = (count, fileOf) =>
    Array.from({ length: count }, (_, at) => ({
      path: `/${fileOf(at)}`,
      file: `${fileOf(at)}.md`,
      title: `Page ${at}`,
    }))

  test('names every folder of a large site, and all pages of the small ones', () => {
    const map = bundleMapOf(
      [...pagesOf(3, (at) => `guide/step-${at}`), ...pagesOf(5000, (at) => `api/m${at % 500}/p${at}`)],
      FACTS,
    )
    expect(map).toContain('- `guide/` (3): step-0, step-1, step-2\n- `api/` (5,000): m0/, m1/, ')
    expect(map).toMatch(/, m499\/\n$/)
  })

  test('counts the folders that it has no room for, and says when pages are missing', () => {
    const map = bundleMapOf(
      pagesOf(3000, (at) => `folder-${at}/a`),
      { ...FACTS, isComplete: false },
    )
    expect(map).toMatch(/Some pages of the site are missing.*\n- and 2,\d{3} more folders\n$/s)
  })

  test('fits 8 KiB for any site', () => {
    const name = fc.constantFrom('a', 'ドキュメント'.repeat(10), 'x'.repeat(200))
    const text = fc.constantFrom('Kiln', '🔥'.repeat(900), '*'.repeat(900))
    const counts = fc.tuple(fc.integer({ min: 1, max: 1500 }), fc.integer({ min: 1, max: 700 }), fc.nat(5))
    const holds = ([count, folders, depth], folder, title) => {
      const pages = pagesOf(count, (at) => `${`${folder}${at % folders}/`.repeat(depth)}${at < folders ? 'index' : at}`)
      const map = bundleMapOf(
        pages.map((page) => ({ ...page, title })),
        { title, summary: title, root: title, isComplete: false },
      )
      expect(Buffer.byteLength(map)).toBeLessThanOrEqual(8192)
    }
    fc.assert(fc.property(counts, name, text, holds), { ...SEEDED, numRuns: 30 })
  })
})
