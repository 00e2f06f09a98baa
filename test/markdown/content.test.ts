import { describe, expect, test } from 'vitest'
import { convert, page } from './read-back.ts'

const PROSE = 'These sentences are what the page is about, and there are enough of them to tell it from its frame. '
  .repeat(4)
  .trim()
const ARTICLE = `<h1>Title</h1><p>${PROSE}</p>`
const MARKDOWN = `# Title\n\n${PROSE}`
const LINKS = '<a href="/a">Alpha</a> <a href="/b">Beta</a> <a href="/c">Gamma</a>'
const of = (body, options?) => convert(page(body, '<title>Title - Site</title>'), options)

describe('leaves out', () => {
  test.each([
    ['all but <main>', `<p>Sale!</p><main>${ARTICLE}</main><p>Imprint</p>`],
    ['a hidden <main>', `<main hidden><h1>Old</h1></main><main>${ARTICLE}</main>`],
    ['landmarks', `<header>Site</header><nav>${LINKS}</nav>${ARTICLE}<aside>Ads</aside><footer>Imprint</footer>`],
    [
      'parts by their names',
      `<div id="header">Site</div><div class="topNav">${LINKS}</div><div id="content">${ARTICLE}</div><div id="sidebar">About us</div><div class="site-footer">Imprint</div>`,
    ],
    ["the site's name", `<div><h1><a href="/">Site</a></h1></div><div>${ARTICLE}</div>`],
    [
      'a header with a heading',
      `<header><h1>Title</h1></header><article>${ARTICLE}</article><div class="widget-area">Ads</div>`,
    ],
    ['a menu in a layout table', `<table><tr><td>${LINKS}<td>${ARTICLE}<td>${LINKS}</table>`],
    ['breadcrumbs and a pager', `<main><ol class="breadcrumb"><li>${LINKS}</ol>${ARTICLE}<nav>${LINKS}</nav></main>`],
    ['an unnamed pager', `${ARTICLE}<p><a href="/a">« Previous</a> | <a href="/b">Next »</a></p>`],
    [
      'a table of contents beside the text',
      `<main><article>${ARTICLE}</article><div class="toc"><a href="#a">A</a></div></main>`,
    ],
    ['a cookie banner', `${ARTICLE}<div class="cookie-notice">We use cookies. <button>OK</button></div>`],
    ['dialogs and search', `<form role="search">Find</form>${ARTICLE}<div role="dialog">Join</div><dialog>Hi</dialog>`],
    [
      'skip and edit links',
      `<a href="#x">Skip to content</a>${ARTICLE}<a href="/e">Edit this page</a><a href="/e" title="Edit this page"></a>`,
    ],
    [
      'hidden text',
      `${ARTICLE}<p hidden>a<p style="color:red; DISPLAY: none">b<p aria-hidden="true">d<p hidden>e<p class="sr-only">c`,
    ],
    ['a request for scripts', `<noscript>Please enable JavaScript.</noscript>${ARTICLE}`],
    [
      'permalinks',
      `<h1><a href="#t">Title</a><a href="#t">¶</a><a class="anchor" href="#t">Permalink</a></h1><p>${PROSE}</p>`,
    ],
    ['rules that set off the frame', `<hr>${ARTICLE}<hr><hr><footer>Imprint</footer>`],
    ['what is marked', `${ARTICLE}<p data-agentlane-ignore>a</p>`],
  ])('%s', (_, body) => expect(of(body)).toBe(MARKDOWN))
})

describe('keeps', () => {
  test.each([
    [
      "an article's header, aside and footer",
      `<article><header><h1>Title</h1>KEPT</header><p>${PROSE}</p><aside>KEPT</aside><footer>KEPT</footer></article>`,
    ],
    [
      'every article of a listing',
      `<article><h2>KEPT</h2>${PROSE}${PROSE}</article><article><h2><a href="/a">KEPT</a></h2></article>`,
    ],
    [
      'a title above <main>',
      `<nav>${LINKS}</nav><section><h1>KEPT</h1><p>KEPT</p></section><main><p>${PROSE}</p></main>`,
    ],
    ['a header that holds the title', `<header><h1>Title KEPT</h1><p>KEPT</p></header><p>${PROSE}</p>`],
    ['content in a wrapper with a misleading name', `<div class="sidebar-layout nav-open"><p>KEPT ${PROSE}</p></div>`],
    [
      'sections about navigation and cookies',
      `${ARTICLE}<div id="navigation"><h2>KEPT</h2>${PROSE}</div><div id="cookies"><h2>KEPT</h2>Bake them.</div><div id="footer"><h2>KEPT</h2>Set it.</div>`,
    ],
    [
      'a short section about pagination',
      `${ARTICLE}<div id="pagination"><span></span><h2>KEPT</h2><p>Pass a cursor, as in <a href="/a">this</a>.</p></div>`,
    ],
    ["a restaurant's menu", `${ARTICLE}<ul class="menu"><li>KEPT</ul>`],
    [
      'a table of contents in the text',
      `<main><section><h1>Title</h1><nav class="contents"><a href="#a">KEPT</a></nav><p>${PROSE}</p></section></main>`,
    ],
    ['an index that is all links', `<main><h1>Index</h1><nav>${LINKS} <a href="/d">KEPT</a></nav></main>`],
    [
      'links under a short introduction',
      `<div><h1>Title</h1><p>Read on.</p></div><ul><li>${LINKS} <a href="/d">KEPT</a></ul>`,
    ],
    ['a link to the next page in a sentence', `${ARTICLE}<p>Continue with <a rel="next" href="/b">KEPT</a>.</p>`],
    ['a button in a sentence', `${ARTICLE}<p>Press <button>KEPT</button> to save.</p>`],
    [
      'what wide screens show',
      `${ARTICLE}<p class="hidden md:block">KEPT</p><p class="md:hidden overflow-hidden">Also KEPT</p>`,
    ],
    ['a page that hides until its script runs', `<div style="display:none">${ARTICLE}KEPT</div>`],
    ['content beside an empty <main>', `<main></main><div>${ARTICLE}KEPT</div>`],
    ['content for those without scripts', `<div id="app"></div><noscript>${ARTICLE}KEPT</noscript>`],
  ])('%s', (_, body) => expect(of(body).match(/KEPT/g)).toEqual(body.match(/KEPT/g)))

  test('all of a fragment', () => {
    expect(convert('<nav>a</nav><main>b</main><footer>c</footer>')).toBe('a\n\nb\n\nc')
  })
})

test('a rule between blocks is written once', () => {
  expect(of('a<hr><hr>b')).toBe('# Title - Site\n\na\n\n---\n\nb')
})

test('a styled title becomes the heading', () => {
  expect(of(`<div class="header"><div class="title">Title</div></div><p>${PROSE}</p>`)).toBe(MARKDOWN)
})

test.each(['<div id="root"></div>', '<div id="root">Loading…</div><noscript>You need JavaScript.</noscript>'])(
  'a shell says so: %s',
  (body) => {
    const html = page(
      `${body}<script src="/a.js"></script>`,
      '<title>App</title><meta name="description" content="Does *things*">',
    )
    expect(convert(html)).toMatch(
      /^# App\n\nDoes \\\*things\\\*\n\nThis page is rendered in the browser by JavaScript[^\n]*$/,
    )
  },
)

describe('select and remove', () => {
  const body =
    '<nav id="n">0</nav><main><p class="a b" lang="en-GB">1</p><p>2</p><div><P DATA-X="Yes">3</P></div><p hidden>4</p></main>'

  test.each([
    ['#n', '0'],
    ['.b, nav', '01'],
    [['div', '.a'], '13'],
    ['main > p', '124'],
    ['main div p', '3'],
    ['.a + p', '2'],
    ['.a ~ *', '234'],
    ['[lang|=en]', '1'],
    ['[data-x="yes" i]', '3'],
    ['p:not(.a, [hidden])', '23'],
    ['main > :nth-child(2n)', '24'],
    ['main > p:last-of-type', '4'],
    [':has(> [data-x])', '3'],
    ['p:has(+ div)', '2'],
    ['.missing', '#Title-Site123'],
  ])('select %j', (select, kept) => expect(of(body, { select }).replace(/\s/g, '')).toBe(kept))

  test('remove wins over select', () => {
    expect(of(body, { select: 'p', remove: ['div', '.a'] })).toBe('2\n\n4')
  })

  test.each(['', 'a[', 'a >', 'a:hover', 'a::before', 'a:nth-child(x)', 7])('%j is refused by name', (remove) => {
    expect(() => of(body, { remove })).toThrow(/^remove: .* is not a usable CSS selector \(.+\)$/)
  })
})
