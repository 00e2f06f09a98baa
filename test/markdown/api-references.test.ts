import { describe, expect, test } from 'vitest'
import { convertPage } from '../../src/markdown/page.ts'
import { convert, page } from './read-back.ts'

const TEXT = 'One firing of a kiln, from the moment that it is loaded until it is cold.'
const inPage = (html) => convert(page(`<main><h1>Firing</h1><p>${TEXT}</p>${html}</main>`)).split(`${TEXT}\n\n`)[1]
const table = (name, rows) =>
  describe(name, () => test.each(rows)('%s', (_, html, markdown) => expect(inPage(html)).toBe(markdown)))

table('a signature is one piece of code', [
  [
    "Doxygen's table",
    `<h2 class="groupheader">Functions</h2><h2 class="memtitle"><span class="permalink"><a href="#a1">◆&nbsp;</a></span>hold()</h2>
     <div class="memproto"><div class="memtemplate">template&lt;class T&gt;</div><table class="mlabels"><tr><td><table class="memname">
     <tr><td class="memname">bool Firing::hold</td><td>(</td><td><a href="heat.html">Heat</a></td><td><em>to</em>,</td></tr>
     <tr><td></td><td></td><td>T *</td><td>time&nbsp;)</td></tr></table></td><td><span class="mlabel">inline</span></td></tr></table></div>`,
    '## Functions\n\n### hold()\n\n`template<class T>`\n\n`bool Firing::hold ( Heat to, T * time )` ([Heat](heat.html))\n\ninline',
  ],
  [
    "Doxygen's list of members",
    `<table class="memberdecls"><tr><td colspan="2"><h2>Members</h2></td></tr>
     <tr><td class="memItemLeft">int&nbsp;</td><td class="memItemRight"><a href="#a1">cone</a> () const</td></tr>
     <tr><td>&nbsp;</td><td>The cone to reach.</td></tr></table>`,
    '## Members\n\n`int cone () const`\n\nThe cone to reach.',
  ],
  [
    'Javadoc, with each link once',
    ['a', 'b']
      .map((name) => `<h3>${name}</h3><div class="member-signature"><a href="Cone.html">Cone</a>&nbsp;${name}()</div>`)
      .join(''),
    '### a\n\n`Cone a()` ([Cone](Cone.html))\n\n### b\n\n`Cone b()`',
  ],
  [
    'TypeDoc',
    `<h3><code class="tsd-tag">Static</code> <code class="tsd-tag">Readonly</code><span>hold</span></h3><ul><li>
     <div class="tsd-signature">hold(<br>&nbsp;to: number<br>): void</div><h4>Returns</h4><p>Nothing.</p></li></ul>`,
    '### hold\n\n`Static` `Readonly`\n\n`hold( to: number ): void`\n\n#### Returns\n\nNothing.',
  ],
  [
    'rustdoc',
    `<details open><summary><span>Expand description</span></summary><p>More.</p></details><section id="method.new">
     <span class="rightside"><span class="since" title="Stable since 1.2.0">1.2.0</span> · <a class="src" href="lib.rs.html#3">Source</a></span>
     <h4 class="code-header">fn <a href="#method.new">new</a>&lt;T&gt;(cone: <a href="u8.html">u8</a>)</h4></section>
     <span id="structfield.cone" class="structfield"><a href="#structfield.cone" class="anchor">§</a><code>cone: u8</code></span>`,
    'More.\n\n#### `fn new<T>(cone: u8)`\n\nStable since 1.2.0 ([u8](u8.html))\n\n### `cone: u8`',
  ],
])

const listing = (language, lines) => `<pre><code class="language-${language}">${lines}</code></pre>`
const icon = (number) => `<i class="conum" data-value="${number}"></i><b>(${number})</b>`

table('a number that marks a line leaves the code as it runs', [
  ['as a comment', listing('python', `a = 1 ${icon(1)} ${icon(2)}\nb = 2`), '```python\na = 1 # (1) (2)\nb = 2\n```'],
  ['in the comment that is there', listing('java', 'a(); // <b class="conum">(1)</b>'), '```java\na(); // (1)\n```'],
  [
    'in a note, where the language has no such comments',
    listing('json', `{\n"a": 1 ${icon(1)}\n}`),
    '```json\n{\n"a": 1\n}\n```\n\nNumbers in the code above: (1) on line 2.',
  ],
  [
    'in a note, where the line goes on',
    listing('sh', 'fire \\ <span class="co">(1)</span>\n --now'),
    '```sh\nfire \\\n --now\n```\n\nNumbers in the code above: (1) on line 1.',
  ],
  [
    'from an image, with its list',
    `${listing('sql', 'COMMIT; <img src="1.png" alt="1">')}<div class="colist"><table><tr><td><img src="1.png" alt="1"><td>Saves.</table></div>`,
    '```sql\nCOMMIT; -- (1)\n```\n\n1. Saves.',
  ],
  ["but not Pandoc's comments", listing('r', 'a <span class="co"># 1</span>'), '```r\na # 1\n```'],
])

table('code in a table', [
  [
    'of one column has its header once',
    '<table><tr><th>Use<tr><td><pre>a\nb</pre><tr><td>c</table>',
    '**Use**\n\n```\na\nb\n```\n\n---\n\nc',
  ],
  [
    'of several lines stays a code block, under the name of its column',
    `<table><tr><th>Task<th colspan="2">Code<tr><td rowspan="2"><p>Fire</p><td><pre>a |\n b</pre><td>or c<tr><td><pre>d</pre><td></table>`,
    '**Task:** Fire\n\n**Code:**\n\n```\na |\n b\n```\n\n**Code:** or c\n\n---\n\n**Task:** Fire\n\n**Code:**\n\n```\nd\n```',
  ],
  [
    'of one line stays in its cell',
    '<table><tr><th>A<th>B<tr><td>1<td><pre>a\n</pre></table>',
    '| A | B |\n| --- | --- |\n| 1 | `a` |',
  ],
])

table('labels beside code', [
  ['go in a custom element', '<x-code><span>Copy to Clipboard</span><pre>a</pre></x-code>', '```\na\n```'],
  [
    'go in a bar, which keeps its file name',
    '<div><div><span>a.sh</span> <div><span>Copy code</span></div></div><div><pre>a</pre></div></div>',
    'a.sh\n\n```\na\n```',
  ],
  ['go after it', '<div><pre>a</pre><a>Copy</a><span>Copied!</span></div>', '```\na\n```'],
  [
    'stay as the name of a command',
    '<div><div>COPY</div><h2>Copy</h2><pre>a</pre></div>',
    'COPY\n\n## Copy\n\n```\na\n```',
  ],
])

describe('a document without a heading', () => {
  const titled = (body) => page(body, '<title>Cone *6*</title>')

  test.each([
    ['starts with its title', titled('<p>Text</p>'), '# Cone \\*6\\*\n\nText'],
    ['does not say it twice', titled('<p>Cone *6*</p><p>Text</p>'), '# Cone \\*6\\*\n\nText'],
    ['also where only a menu has one', titled('<nav><h2>Menu</h2></nav><main>Text</main>'), '# Cone \\*6\\*\n\nText'],
    ['unlike one with a heading', titled('<h2>Part</h2><p>Text</p>'), '## Part\n\nText'],
    ['unlike a fragment', '<title>Cone</title><p>Text</p>', 'Text'],
  ])('%s', (_, html, markdown) => expect(convert(html)).toBe(markdown))

  test('keeps its anchors in place', () => {
    const { markdown, anchors } = convertPage(titled('<p id="a">One</p><p id="b">Two</p>'), { collectAnchors: true })
    expect(anchors.map(({ start, end }) => markdown.slice(start, end))).toEqual(['One', 'Two'])
  })
})
