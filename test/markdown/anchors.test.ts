import { expect, test } from 'vitest'
import { convertPage } from '../../src/markdown/page.ts'
import { page } from './read-back.ts'

/** Each anchor as its kind, its id and the text that it covers, which for a heading is its line. */
function anchorsOf(body: string): string[] {
  const { markdown, anchors } = convertPage(page(`<main>${body}</main>`), { collectAnchors: true })
  expect(markdown).toBe(convertPage(page(`<main>${body}</main>`)).markdown)
  return anchors.map(
    ({ kind, id, start, end }) => `${kind} ${id}: ${markdown.slice(start, end ?? markdown.indexOf('\n', start))}`,
  )
}

test.each([
  ['a heading', 'Text<h2 id="a">A</h2>', ['heading a: ## A']],
  [
    'a section and the anchors around its heading',
    '<p>Text</p><section id="s"><span id="old"></span><h2><a name="in"></a>A</h2><p>B</p></section>',
    ['heading s: ## A', 'heading in: ## A', 'heading old: ## A'],
  ],
  ['a wrapper of two sections', '<div id="w"><h2>A</h2><h2>B</h2></div>', ['block w: ## A\n\n## B']],
  [
    'stacked terms',
    '<dl><dt id="a">A<dt>B<dd>C<dd>D<dt><a id="e"></a>E<dd>F</dl>',
    [
      'definition a: - **A**\n\n  **B**\n\n  C\n\n  D',
      'definition :   **B**\n\n  C\n\n  D',
      'definition e: - **E**\n\n  F',
    ],
  ],
  [
    'nested definitions',
    '<dl><dt id="a">A<dd><dl><dt id="b">B<dd>C</dl>D</dl>',
    ['definition a: - **A**\n\n  - **B**\n\n    C\n\n  D', 'definition b:   - **B**\n\n    C'],
  ],
  ['items', '<ul><li>A<li id="b">B<ul><li id="c">C</ul><li>D</ul>', ['block b: - B\n  - C', 'block c:   - C']],
  [
    'rows, also in a quote',
    '<blockquote><table><tr id="h"><th>A<th>B<tr><td>1<td>2<tr id="r"><td>3<td><p id="p">4</table></blockquote>',
    ['block h: > | A | B |', 'block r: > | 3 | 4 |', 'block p: > | 3 | 4 |'],
  ],
  ['code after text and a rule', 'A<hr><pre id="c">b\nc</pre>D', ['block c: ```\nb\nc\n```']],
  [
    'named places, each up to the next place or heading',
    '<p>A<a name="b"></a><hr><p>B<p>C</p><a name="d"></a><a id="e"></a><pre>D</pre>E<h2>F</h2>',
    ['block b: B\n\nC', 'block d: ```\nD\n```\n\nE', 'block e: ```\nD\n```\n\nE'],
  ],
  ['a named place in an item', '<ul><li><a name="a">A</a><li>B</ul><p>C', ['block a: - A']],
  ['a named place before a term', '<dl><a name="a"></a><dt>A<dd>B</dl>', ['definition a: - **A**\n\n  B']],
  ['a named place before a line in bold', '<a name="a"></a><p><b>A</b><p>B', ['definition a: **A**\n\nB']],
  ['nothing that is left out', 'A<div hidden><h2 id="a">B</h2></div><p id="empty"></p>', []],
])('anchors of %s', (_, body, expected) => expect(anchorsOf(body)).toEqual(expected))
