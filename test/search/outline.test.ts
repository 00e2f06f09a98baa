import { describe, expect, test } from 'vitest'
import { findSection, nearestSections, outlineOf, sectionText } from '../../src/search/outline.ts'
import { htmlPage, page } from './site.ts'

function open({ markdown, anchors }, id) {
  const section = findSection(outlineOf(markdown, anchors), id)
  return section && sectionText(markdown, section).trim()
}

test.each([
  ['# Getting started', ['getting-started']],
  ['# A\n\n## A\n\n## A-1\n\n## A', ['a', 'a-1', 'a-1-1', 'a-2']],
  ['## `os.path` — [Paths](/p) & *more*', ['ospath--paths--more']],
  ['## Größe ändern\n\n## 設定', ['größe-ändern', '設定']],
  ['## ?!', ['section']],
  ['## Q&amp;A\n\n## _Why_ &#x41;', ['qa', 'why-a']],
  ['## [Linked][to]\n\n[to]: /a', ['linked']],
  ['Two\nlines\n===\n\n   ### Indented\n\n    # code', ['two-lines', 'indented']],
  ['<!--\n# no\n-->\n\n<pre>\n\n# no\n</pre>\n\n# Yes', ['yes']],
  ['# A\r\r## B\r', ['a', 'b']],
  ['## constructor\n\n## \\_\\_proto\\_\\_', ['constructor', '__proto__']],
  ['Title\n=====\n\nPart\n---', ['title', 'part']],
  ['\uFEFF# A\r\n\r\n## B ##\r\n', ['a', 'b']],
  ['```\n# no\n```\n\n> # no\n\n- ```\n  # no\n  ```\n\n# Yes', ['yes']],
])('the ids of %j', (markdown, ids) => {
  expect(outlineOf(markdown).map(({ id }) => id)).toEqual(ids)
})

test.each([
  ['## Set up {#install}', 'install'],
  ['## Set up {#install}', 'set-up'],
  ['## Set up {#install}', 'set-up-install'],
  ['## Set up \\{#install}', 'install'],
  ['## Set up {: #install }', 'install'],
  ['<a id="install"></a>\n\n## Set up', 'install'],
  ['## Set up', 'Set Up'],
  ['## Set — up', 'set-up'],
])('%j opens by %s', (heading, id) => {
  const text = open(page('/', `# A\n\n${heading}\n\nText.\n\n### Inner\n\nMore.\n\n## Next`), id)
  expect(text).toMatch(/^## Set.*\n\nText\.\n\n### Inner\n\nMore\.$/)
})

describe("a page's own anchors", () => {
  const strings = htmlPage(
    '/',
    `<h1>Types</h1><section id="textseq"><h2 id="custom">Text</h2><dl><dt id="str">class str</dt><dd><p>Strings.</p><dl>
    <dt id="str.removeprefix">removeprefix(p)</dt><dd><p>Drops a start.</p><pre>a.removeprefix('b')</pre></dd>
    <dt id="str.removesuffix">removesuffix(s)</dt><dd><p>Drops an end.</p></dd></dl></dd></dl>
    <p id="note">A note.</p><p>Other text.</p></section><h2>Options</h2>
    <dl><dt>-f</dt><dt>--force</dt><dd><p>Overwrites.</p></dd><dt id="text">text</dt><dd><p>A term.</p></dd></dl>`,
  )

  test.each([
    ['str.removeprefix', ['Drops a start.', "a.removeprefix('b')"], ['Strings.', 'Drops an end.']],
    ['str', ['Strings.', 'Drops an end.'], ['A note.']],
    ['custom', ['## Text', 'Other text.'], ['Options']],
    ['textseq', ['## Text', 'Other text.'], ['Options']],
    ['note', ['A note.'], ['Other text.']],
    ['force', ['-f', 'Overwrites.'], ['A term.']],
    // A heading's slug wins over an own id.
    ['text', ['## Text'], ['A term.']],
  ])('%s', (id, has, lacks) => {
    for (const text of has) expect(open(strings, id)).toContain(text)
    for (const text of lacks) expect(open(strings, id)).not.toContain(text)
  })

  test('a nested definition does not start as indented code', () => {
    expect(open(strings, 'str.removeprefix')).not.toMatch(/^ {4}/m)
  })

  test.each([
    ['removeprefix', 'str.removeprefix'],
    ['str.removesufix', 'str.removesuffix'],
    ['option', 'options'],
  ])('the unknown %s suggests %s first', (id, nearest) => {
    const sections = nearestSections(outlineOf(strings.markdown, strings.anchors), id, 3)
    expect(sections).toHaveLength(3)
    expect(sections[0].id).toBe(nearest)
  })

  test.each(['', '-', 'nothing'])('%j opens nothing', (id) => {
    expect(open(strings, id)).toBeUndefined()
  })
})
