import { describe, expect, test } from 'vitest'
import { convert, page } from './read-back.ts'

const table = (name, rows) =>
  describe(name, () => test.each(rows)('%s', (html, markdown) => expect(convert(html)).toBe(markdown)))

table(
  'text that means nothing in Markdown stays bare',
  [
    'snake_case_name',
    '2 * 3 * 4',
    '*args and **kwargs',
    'a < b > c',
    'AT&T',
    'a[0] [b]',
    'C# #tag',
    'C:\\dir',
    '~/a ~/b',
    '1.5 -2',
    'a ` b',
    'Hi!',
  ].map((text) => [text, text]),
)

table('text that would be syntax is escaped', [
  ['&lt;script&gt;', '\\<script>'],
  ['__init__', '\\_\\_init\\_\\_'],
  ['<span>*</span>a<span>*</span>', '\\*a\\*'],
  ['[a](b)', '[a\\](b)'],
  ['[a]: b', '\\[a]: b'],
  ['1. a<br># b', '1\\. a  \n\\# b'],
  ['&amp;copy;', '\\&copy;'],
  ['Hi!<a href="/a">b</a>', 'Hi\\![b](/a)'],
  ['<li>[x] a', '- \\[x] a'],
])

table('emphasis', [
  ['a<b> b </b>c', 'a **b** c'],
  ['<b>a</b><b>b</b><i></i>', '**ab**'],
  ['<b><strong>a</strong></b>', '**a**'],
  ['<b><i>a</i></b>', '**_a_**'],
  ['これは<b>重要</b>です', 'これは**重要**です'],
  ['これは<b>「重要」</b>です', 'これは<strong>「重要」</strong>です'],
  ['<b><p>a</p><p>b</p></b>', '**a**\n\n**b**'],
  ['<del>a</del> H<sub>2</sub>O <code>2<sup>8</sup></code>', '~~a~~ H<sub>2</sub>O `2`<sup>`8`</sup>'],
  ['<q>a</q> <ruby>漢<rp>(</rp><rt>kan</rt><rp>)</rp></ruby>', '“a” 漢(kan)'],
  ['<div class="flex"><span>a</span><span>b</span></div>', 'a b'],
  ['<h1><span class="block">a</span><span class="block">b</span></h1>', '# a b'],
  ['<h2>parse<span class="badge">beta</span></h2>', '## parse beta'],
])

table('links and images', [
  ['<a href="/a (b)" title="c &quot;d&quot;">e [f]</a>', '[e \\[f\\]](/a%20(b) "c \\"d\\"")'],
  ['<a href=" JAVA\nscript:x()">a</a> <img src="data:image/png;base64,AA" alt="b">', 'a b'],
  ['<a href="https://example.com/">https://example.com/</a>', '<https://example.com/>'],
  ['<a href="/a" aria-label="Home"><svg></svg></a>', '[Home](/a)'],
  ['<a href="/a"><h3>b</h3><p>c</p></a>', '### [b](/a)\n\nc'],
  ['<img src="blank.gif" data-src="/a.png" alt="b"><noscript><img src="/a.png" alt="b"></noscript>', '![b](/a.png)'],
  ['<picture><source srcset="/a.webp 2x"><img alt="b"></picture>', '![b](/a.webp)'],
  ['a<img src="/t.gif" width="1" height="1">', 'a'],
  ['<figure><img src="/a.png" alt="b"><figcaption>c</figcaption></figure>', '![b](/a.png)\n\nc'],
  [
    '<iframe src="/a" title="Demo">x</iframe><video><source src="/b.mp4">No video</video>',
    '[Demo](/a) [Video](/b.mp4)',
  ],
  ['<svg><title>Flow</title><text>a</text><text>b</text></svg>', '(Diagram “Flow”, labels only: a · b)'],
])

table('lists', [
  ['<ol start="9"><li>a<li>b<ul><li>c</ul></ol>', '9. a\n10. b\n    - c'],
  ['<ul><li><p>a<li><p>b</ul>', '- a\n\n- b'],
  ['<ul><li>a</li><ul><li>b</li></ul><li>c</li></ul>', '- a\n  - b\n- c'],
  ['<ul><li>a</ul><ul><li>b</ul>', '- a\n\n* b'],
  ['<ol reversed><li>a<li>b</ol>', '2. a\n1. b'],
  ['<ul><li><input type="checkbox" checked> a<li><p><input type=checkbox>b</ul>', '- [x] a\n\n- [ ] b'],
  ['<dl><dt>a<dt>b<dd>c<div><dt>d<dd>e</div></dl>', '- **a**\n\n  **b**\n\n  c\n\n- **d**\n\n  e'],
  ['<dl><dt><a href="/a">a</a><dt><a href="/b">b</a></dl>', '- [a](/a)\n- [b](/b)'],
  ['<dl><dt class="sig"><b>f</b>(<em>*a</em>, __b__)<dd>c</dl>', '- `f(*a, __b__)`\n\n  c'],
])

table('code', [
  ['<pre><code class="language-md">```\n\ta\n```\n</code></pre>', '````md\n```\n\ta\n```\n````'],
  [
    '<div class="highlight-python"><div><pre><span>int</span><span> </span><span>x</span></pre></div></div>',
    '```python\nint x\n```',
  ],
  [
    '<pre data-lang="js"><span class="line">a</span>\n<span class="line"></span>\n<span class="line"> b</span></pre>',
    '```js\na\n\n b\n```',
  ],
  [
    '<pre><code><span class="line">a</span><span class="line"></span><span class="line"> b</span></code></pre>',
    '```\na\n\n b\n```',
  ],
  [
    '<pre><span class="token-line">a<br></span><span class="token-line">\n<br></span><span class="token-line">b<br></span></pre>',
    '```\na\n\nb\n```',
  ],
  [
    '<pre><span data-line>a</span><span style="display:block">b</span><span class="block">c</span></pre>',
    '```\na\nb\nc\n```',
  ],
  ['<textarea></textarea><textarea>a &lt;\n <b></textarea>', '```\na <\n <b>\n```'],
  ['<a href="/a"><pre>b</pre></a>', '```\nb\n```\n\n[/a](/a)'],
  [
    '<pre><div class="ec-line del"><div>a</div></div><div class="ec-line ins"><div>\n</div></div><div class="ec-line"><div>b</div></div></pre>',
    '```\n-a\n+\nb\n```',
  ],
  ['<pre><div>a</div><div><br></div><div>&nbsp;b</div></pre>', '```\na\n\n b\n```'],
  [
    '<pre><span class="linenos">1</span>a\n<span class="linenos">2</span>b<button>Copy</button></pre>',
    '```\na\nb\n```',
  ],
  ['<table><tr><th colspan=2>a.js<tr><td class="linenos"><pre>1</pre><td><pre>a</pre></table>', 'a.js\n\n```\na\n```'],
  ['<pre class="line-numbers"><code>42</code></pre>', '```\n42\n```'],
  [
    '<div class="language-ruby"><pre><code><table><tr><td class="rouge-gutter"><pre class="lineno">1\n2\n</pre><td><pre>a\n b\n</pre></table></code></pre></div>',
    '```ruby\na\n b\n```',
  ],
  [
    '<table><tr><td class="linenos"><div><pre>1\n2</pre></div><td class="code"><pre>a\nb</pre></table>',
    '```\na\nb\n```',
  ],
  ['<table><tr><td><pre>1\n2</pre><td><pre>a\nb</pre></table>', '```\na\nb\n```'],
  [
    '<div class="language-js"><button class="copy"></button><span class="lang">js</span><pre>a</pre></div>',
    '```js\na\n```',
  ],
  ['<pre><span class="line diff remove">a</span>\n<span class="line diff add">b</span></pre>', '```\n-a\n+b\n```'],
  ['<div class="fragment"><div class="line">a</div>\n<div class="line">  b</div>\n</div>', '```\na\n  b\n```'],
  ['<p><code>\n a<br>\n &nbsp;b</code></p>', '```\na\n b\n```'],
  ['<div class="mermaid">\n  graph TD\n    A --&gt; B\n</div>', '```mermaid\ngraph TD\n  A --> B\n```'],
  ['<code>`a`</code> <code><a href="/b">b</a>()</code>', '`` `a` `` [`b`](/b)`()`'],
])

table('tables', [
  [
    '<table><caption>c</caption><tr><th align=right>a<th>b<tr><td><code>x|y</code><td></table>',
    'c\n\n| a | b |\n| ---: | --- |\n| `x\\|y` | |',
  ],
  ['<table><thead><tr><th>a<tfoot><tr><td>c<tbody><tr><td>b</table>', '| a |\n| --- |\n| b |\n| c |'],
  ['<table><tr><td>a<td>b</table>', '| | |\n| --- | --- |\n| a | b |'],
  [
    '<table><tr><th colspan=2>a<th>b<tr><td rowspan=2>c<td>d<td>e<tr><td>f<td>g</table>',
    '| a | | b |\n| --- | --- | --- |\n| c | d | e |\n| c | f | g |',
  ],
  ['<table><tr><th colspan=99999999>a<tr><td>b<td>c</table>', '| a | |\n| --- | --- |\n| b | c |'],
  [
    '<table><tr><th>a<tr><td><p>b</p><ul><li><a href="/c">c</a></ul><pre> e</pre></table>',
    '| a |\n| --- |\n| b<br>- [c](/c)<br>` e` |',
  ],
  ['<table><tr><th>a<tr><td><table><tr><td>b<td>c<tr><td>d<td>e</table></table>', '| a |\n| --- |\n| b; c<br>d; e |'],
  ['<table><tr><th>a<tr><td><svg></svg><span class="sr-only">Yes</span></table>', '| a |\n| --- |\n| Yes |'],
  ['<table><tr><td><h1>a</h1><p>b<td><p>c</table>', '# a\n\nb\n\nc'],
  [
    '<div role="table"><div role="row"><i role="columnheader">a</i></div><div role="row"><p role="cell">b</p></div></div>',
    '| *a* |\n| --- |\n| b |',
  ],
  [
    '<div class="summary-table"><div class="table-header">a</div><div class="table-header">b</div><div>c</div><div>d</div></div>',
    '| a | b |\n| --- | --- |\n| c | d |',
  ],
])

table('callouts, details and tabs', [
  ['<div class="admonition note"><p class="admonition-title">Hinweis</p><p>a</p></div>', '> **Note: Hinweis**\n>\n> a'],
  ['<div class="callout x:bg-red-100">a</div>', '> **Danger**\n>\n> a'],
  ['<div class="callout bg-amber-50">a</div>', '> **Warning**\n>\n> a'],
  ['<div class="callout tip bg-red-100">a</div>', '> **Tip**\n>\n> a'],
  ['<div class="callout bg-blue-100">a</div>', '> a'],
  ['<div class="alert alert-danger">a</div>', '> **Danger**\n>\n> a'],
  [
    '<aside class="aside--tip" aria-label="Tip"><p class="title" aria-hidden="true">Tip</p><p>a</p></aside>',
    '> **Tip**\n>\n> a',
  ],
  [
    '<p role="tablist"><b role="tab" id="a">a</b><b role="tab" id="b">b</b></p><p role="tabpanel" aria-labelledby="b">2<p role="tabpanel" aria-labelledby="a">1',
    '**b**\n\n2\n\n**a**\n\n1',
  ],
  ['<details><summary>a</summary>b</details>', '**a**\n\nb'],
  ['<h3><button aria-expanded="false" aria-controls="x">a</button></h3><div id="x" hidden>b</div>', '### a\n\nb'],
  ...[
    '<div role="tablist"><button role="tab" aria-controls="p">a</button><button role="tab" aria-controls="q">b</button></div><div id="p">1</div><div id="q" hidden>2</div>',
    '<ul role="tablist"><li role="tab">a<li role="tab">b</ul><div><div role="tabpanel">1</div><div role="tabpanel" hidden>2</div></div>',
    '<div class="tabbed-set"><input type="radio"><div class="tabbed-labels"><label>a</label><label>b</label></div><div><div>1</div><div>2</div></div></div>',
    '<div class="tab-set"><input type="radio"><label>a</label><div>1</div><input type="radio"><label>b</label><div>2</div></div>',
    '<ul class="nav nav-tabs"><li><a href="#p">a</a><li><a href="#q">b</a></ul><div id="p">1</div><div id="q" style="display:none">2</div>',
  ].map((html) => [html, '**a**\n\n1\n\n**b**\n\n2']),
])

table('footnotes', [
  [
    '<p>a<sup><a href="#n" id="r">1</a></sup>(b)</p><ol><li id="n"><p>c <a href="#r">↩</a></p><p>d</p></ol>',
    'a[^1]\\(b)\n\n[^1]: c\n\n    d',
  ],
  [
    '<p>a<a role="doc-noteref" href="#n">[2]</a></p><aside class="footnote" id="n"><span>[2]</span><p>b</p></aside>',
    'a[^2]\n\n[^2]: b',
  ],
  ['a<sup><a href="#gone">1</a></sup>', 'a<sup>[1](#gone)</sup>'],
])

const katex =
  '<span class="katex"><span><math><semantics><mi>x</mi><annotation encoding="application/x-tex">x_1</annotation></semantics></math></span><span aria-hidden="true">x1</span></span>'
table('math', [
  [`a ${katex}`, 'a $x_1$'],
  [`<span class="katex-display">${katex}</span>`, '$$\nx_1\n$$'],
  [
    '<span class="MathJax_Preview">x</span><span class="MathJax">x</span><script type="math/tex">a<b</script>',
    '$a< b$',
  ],
  ['<span class="math">\\(a_1 * b_2\\)</span>', '$a_1 * b_2$'],
  ['<math><mfrac><mn>1</mn><msup><mi>x</mi><mn>10</mn></msup></mfrac></math>', '$\\frac{1}{x^{10}}$'],
  ['<script src="/mathjax.js"></script><p>a \\(b_1\\) <code>\\(c\\)</code></p>', 'a $b_1$ `\\(c\\)`'],
  ['<span class="katex"><span aria-hidden="true">x+1</span></span>', 'x+1'],
  ['<div class="math"><p>A *topic*</p></div>', 'A \\*topic\\*'],
])

table('HTML as people write it', [
  ['<P CLASS=a>b\r\nc<P>d<BR><BR>e', 'b c\n\nd\n\ne'],
  ['a < b <3 &notit; &#x80;<!-- <p> --><!-->c', 'a < b <3 ¬it; €c'],
  ['<a title="a>b" href=/c?d&copy=1>e</a>', '[e](/c?d&copy=1 "a>b")'],
  ['<script>"</div><p>"</SCRIPT >a<style>b</style><template>c</template>', 'a'],
  ['<b><p>a</b></p>c', '**a**\n\nc'],
  ['<a href="/a">a<a href="/b">b', '[a](/a)[b](/b)'],
  ['<h1>a</h2>b', '# a\n\nb'],
  ['<h1>a<p>b<ul><li>c</ul>', '# a\n\nb\n\n- c'],
  ['<svg><path/><style/></svg>a', 'a'],
  ['<p><svg><path></p><p>a', 'a'],
  ['<svg><g><p>a', 'a'],
  ['<table>a<tr><th>b<th>c</table>', 'a\n\n| b | c |\n| --- | --- |'],
  ['a<img src="', 'a'],
])

test('elements past the 512th level count as text', () => {
  expect(convert(`${'<div>'.repeat(20_000)}<b>a</b><p>b</p><script>c</script>${'</div>'.repeat(20_000)}<b>d</b>`)).toBe(
    'a  \nb\n\n**d**',
  )
})

test.each(['<blockquote>a', '<ul><li>a', '<table><tr><th>a<td>', '<em>a', '<dl><dt>a<dd>'])(
  '%s nests without overflow',
  (open) => {
    expect(convert(open.repeat(2000)).match(/a/g)).toHaveLength(2000)
  },
)

test('no character reference is cut in a long text', () => {
  expect(convert('a&eacute;'.repeat(10_000))).toBe('aé'.repeat(10_000))
})

test('spans cannot multiply a table', () => {
  const html = `<table><tr>${'<td colspan=1000 rowspan=65534>a'.repeat(300)}${'<tr><td>b'.repeat(3000)}</table>`
  expect(convert(html).length).toBeLessThan(2 * html.length)
})

test("React's late content replaces its fallback", () => {
  const html =
    page(`<main><h1>a</h1><!--$?--><template id="B:0"></template><p>Loading</p><!--$-->x<!--/$--><!--/$--><p>d</p></main>
    <div hidden id="S:0"><p>b</p><template id="P:1"></template></div><div hidden id="S:1"><p>c</p></div>`)
  expect(convert(html)).toBe('# a\n\nb\n\nc\n\nd')
})
