import { describe, expect, test } from 'vitest'
import { REASONS } from '../../src/markdown/content/passes.ts'
import { ARTICLE, convertBody, FORUM, MANUAL, PRODUCT, sentences, TEXT, teasers, times } from './sample-pages.ts'

const LINKS = times(4, (at) => `<a href="/l${at}">GONE ${at}</a> `)
const COMMENTS = `<div id="comments"><div class="comment"><a href="/u">Ann</a><p>GONE, and thank you for it.</p></div></div>`
const post = (body: string): string => `<div class="post">${body}<p>${sentences(3, 'moorings')}</p></div>`

/** The rule, what the page has, the page's body with GONE in the clutter, and its head. */
const CLUTTER: [rule: string, kind: string, body: string, head?: string][] = [
  ['ignored', 'a marked element', `${TEXT}<p data-agentlane-ignore>GONE</p>`],
  ['outside', 'a banner above <main>', `<p>GONE</p><main>${TEXT}</main>`],
  ['formulas', "MathJax 2's drawing", `${TEXT}<span class="MathJax">GONE</span><script type="math/tex">x</script>`],
  ['hidden', 'a hidden error', `${TEXT}<div class="form-error" hidden>GONE: something went wrong.</div>`],
  ['controls', 'a button', `${TEXT}<div><button>GONE</button></div>`],
  ['frame', 'a sidebar', `<main>${TEXT}<aside>${LINKS}</aside></main>`.replace(TEXT, `<article>${TEXT}</article>`)],
  ['frame', 'what the site calls no content', `<main>${TEXT}<div class="robots-nocontent">GONE</div></main>`],
  ['frame', 'a modal box', `${TEXT}<div aria-modal="true">GONE</div>`],
  ['hidden', 'a popover', `${TEXT}<div popover>GONE</div>`],
  ['comments', 'counted comments', `${TEXT}<section id="comments"><h2>1 comment</h2><p>GONE</p></section>`],
  [
    'forms',
    'a sign-up box without a form',
    `${TEXT}<div><h2>Subscribe GONE</h2><input placeholder="Your email"></div>`,
  ],
  ['forms', 'a rating', `${TEXT}<div><p>Was this page helpful? GONE</p><button>Yes</button><button>No</button></div>`],
  ['filters', 'titled filters', `${TEXT}<form><h2>Filter by</h2><label><input type="checkbox">GONE</label></form>`],
  ['sharing', "networks' names", `${TEXT}<div class="share-bar">GONE <button>Facebook</button></div>`],
  [
    'related',
    'recent posts after <article>',
    `<article>${TEXT}</article><h2>Recent posts</h2><div>${teasers('GONE')}</div>`,
  ],
  ['footer', 'legal links', `<div>${TEXT}</div><div>${LINKS}<a href="/p">Privacy</a> <a href="/t">Terms</a></div>`],
  ['placeholders', 'a template with no directive', `${TEXT}<div><span>{{ GONE.name }}</span></div>`],
  ['link-bars', 'an unnamed menu', `<div>${LINKS}</div>${TEXT}`],
  ['overlays', 'a closed dialog', `${TEXT}<div class="modal fade"><p>GONE</p><button>Close</button></div>`],
  ['comments', 'comments', TEXT + COMMENTS, ARTICLE],
  ['forms', 'a sign-up box', `${TEXT}<div><h2>GONE weekly</h2><form><input type="email"></form></div>`],
  ['forms', 'a reply form', `${TEXT}<form><label>GONE</label><textarea></textarea></form>`],
  ['filters', 'filters', `${TEXT}<div class="filters"><label><input type="checkbox">GONE</label></div>`],
  ['sharing', 'a share bar', `${TEXT}<div>GONE: <a href="https://social.example/share?url=a">Post</a></div>`],
  ['related', 'related posts by name', `${TEXT}<div class="related-posts">${teasers('GONE')}</div>`],
  ['related', 'upsells by their heading', `${TEXT}<h2>You may also like</h2><div>${teasers('GONE')}</div>`, PRODUCT],
  [
    'related',
    'cards that a script links',
    `${TEXT}<div class="related"><h2>Related articles</h2>${times(2, () => '<p><img src="a.jpg">GONE</p>')}</div>`,
  ],
  ['teasers', 'unnamed teasers', `<div>${TEXT}</div><div>${teasers('GONE')}</div>`, ARTICLE],
  ['after-article', 'a box of links', `<main><article>${TEXT}</article><div>${LINKS}</div></main>`, ARTICLE],
  [
    'biography',
    "an author's box",
    `${TEXT}<div class="author-box"><b>Ann</b><p>GONE ${sentences(1)}</p></div>`,
    ARTICLE,
  ],
  ['footer', 'an unnamed footer', `${TEXT}<div><p>${LINKS}</p><p>© 2024 Harbour</p></div>`],
  ['placeholders', 'a template', `${TEXT}<div v-cloak><p>{{ GONE.name }}</p></div>`],
  [
    'post-details',
    "a member's statistics",
    TEXT + post('<dl class="postprofile"><dt><a href="/u">Ann</a><dd>GONE: 12</dl>'),
    FORUM,
  ],
  ['post-details', 'a signature', TEXT + post('<div class="signature">GONE</div>'), FORUM],
  ['post-details', 'a request to sign in', `${TEXT}<div id="replyForm">GONE to reply</div>`, FORUM],
]

describe('leaves out, and explains by its rule,', () => {
  test.each(CLUTTER)('%s: %s', (rule, _, body, head) => {
    const { markdown, removals = [] } = convertBody(body, head)
    expect(markdown).toContain(sentences(30))
    expect(markdown).not.toContain('GONE')
    expect(removals.find(({ excerpt }) => excerpt.includes('GONE'))).toMatchObject({ rule, reason: REASONS[rule] })
  })

  test.each([
    ['advertisements', '<div class="ad-slot">Advertisement</div>', 'Advertisement', ''],
    ['actions', '<div><a href="?add=1">Add to cart</a></div>', 'Add to cart', ''],
    ['post-details', post('<h3>Re: Tides</h3>'), 'Re: Tides', FORUM],
  ])('%s: %s', (rule, clutter, excerpt, head) => {
    const { markdown, removals } = convertBody(TEXT + clutter, head)
    expect(markdown).not.toContain(excerpt)
    expect(removals).toMatchObject([{ rule, excerpt }])
  })
})

describe('writes once', () => {
  const price = (label: string, amount: string): string =>
    `<span class="visually-hidden">${label}</span><span>${amount}</span>`
  test.each([
    [
      'a block for two screen sizes',
      `<div class="desktop">ONCE ${sentences(2)}</div><hr><div class="mobile">ONCE ${sentences(2)}</div>`,
      'ONCE',
    ],
    [
      'an image for two screen sizes',
      '<img class="desktop" alt="ONCE" src="a.png"><img class="mobile" alt="ONCE" src="b.png">',
      'ONCE',
    ],
    [
      "a slider's clone",
      `<div class="a">ONCE ${sentences(2)}</div><p>b</p><div class="slick-cloned">ONCE ${sentences(2)}</div>`,
      'ONCE',
    ],
    ["a card's two titles", times(2, (at) => `<h3 id="t${at}"><a href="/a">ONCE</a></h3>`), 'ONCE'],
    [
      'a price and its spoken form',
      '<p><span aria-hidden="true"><b>$</b>12</span><span class="x1">Price $12</span></p>',
      '12',
    ],
    [
      'a price that is not reduced',
      `<div><div class="price__regular">${price('Regular', '$12')}</div><div class="price__sale">${price('Sale', '$12')}</div></div>`,
      '$12',
    ],
  ])('%s', (_, body, text) => {
    expect(convertBody(`<h1>Tides</h1>${body}`).markdown.split(text)).toHaveLength(2)
  })
})

describe('comments', () => {
  test('leave one line', () => {
    expect(convertBody(TEXT + COMMENTS, ARTICLE).markdown).toMatch(/\n\n\*Readers’ comments are left out\.\*\n$/)
  })

  test.each([
    ['on request', ARTICLE, { comments: true }],
    ['on a forum', FORUM, {}],
    ["as a product's reviews", PRODUCT, {}],
  ])('stay %s', (_, head, options) => {
    expect(convertBody(TEXT + COMMENTS, head, options).markdown).toContain('and thank you for it')
  })
})

describe("a reply's quotation", () => {
  const [opening, rest] = [`<p>${sentences(2, 'ropes')}</p>`, `<p>${sentences(2, 'knots')}</p>`]
  const thread = (quoted: string): string =>
    `<h1>Tides</h1><div>${opening}${rest}</div><blockquote>${quoted}</blockquote><p>Agreed.</p>`

  test('keeps its opening where the rest stands above', () => {
    expect(convertBody(thread(opening + rest), FORUM).markdown).toContain(
      `> ${sentences(2, 'ropes')}\n>\n> *The rest of this quotation is above.*\n\nAgreed.`,
    )
  })

  test('stays whole if it has a word of its own', () => {
    expect(convertBody(thread(`${opening}${rest}<p>Edited.</p>`), FORUM).markdown).toContain(
      `> ${sentences(2, 'knots')}`,
    )
  })

  test('stays whole outside a forum', () => {
    expect(convertBody(thread(opening + rest), ARTICLE).markdown).toContain(`> ${sentences(2, 'knots')}`)
  })
})

describe('keeps what only looks like clutter:', () => {
  test.each([
    ["a manual's related pages", `${TEXT}<div class="related-posts">${teasers('KEPT')}</div>`, MANUAL],
    [
      "an author's further reading",
      `<main><article>${TEXT}</article><div><h2>Further reading</h2><a href="/a">KEPT</a></div></main>`,
      ARTICLE,
    ],
    [
      'a section on comments in code',
      `${TEXT}<section id="comments"><h2>KEPT</h2><pre><span class="comment"># KEPT</span></pre></section>`,
      ARTICLE,
    ],
    [
      'a form that is what the page is for',
      '<h1>Write to us</h1><form><label>KEPT</label><textarea></textarea></form>',
      '',
    ],
    [
      'an index that ends in "Terms"',
      `${TEXT}<ul>${times(3, (at) => `<li><a href="/${at}">KEPT</a>`)}<li><a href="/t">Terms</a></ul>`,
      '',
    ],
    [
      "the site's own profiles",
      `${TEXT}<div class="social"><a href="https://social.example/a">KEPT on Facebook</a></div>`,
      '',
    ],
    ['a section on dialogs', `${TEXT}<div id="modal"><h2>KEPT</h2><button>Open</button></div>`, ''],
    ['a template in code', `${TEXT}<div v-cloak><code>{{ KEPT }}</code></div><p>{{ KEPT }}</p>`, ''],
    ['a share link in a sentence', `${TEXT}<p>${sentences(1)} <a href="mailto:?body=a">KEPT</a></p>`, ''],
    [
      'a page of teaser rows that calls itself an article',
      `<div>${TEXT}</div>${times(4, () => `<div>${teasers('KEPT')}</div>`)}`,
      ARTICLE,
    ],
  ])('%s', (_, body, head) => {
    expect(convertBody(body, head).markdown.match(/KEPT/g)).toEqual(body.match(/KEPT/g))
  })

  test('the teasers of a home page that calls itself an article', () => {
    const body = `<div>${TEXT}</div><div>${teasers('KEPT')}</div>`
    expect(convertBody(body, ARTICLE, { url: 'https://example.com/' }).markdown).toContain('KEPT')
  })

  test('a price beside a higher one that starts alike', () => {
    const body = '<h1>Tides</h1><p><span aria-hidden="true">$12</span> <span>was $120</span></p>'
    expect(convertBody(body).markdown).toContain('$12 was $120')
  })
})
