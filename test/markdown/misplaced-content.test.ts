import { describe, expect, test } from 'vitest'
import { convertPage } from '../../src/markdown/page.ts'
import { page } from './read-back.ts'

const SENTENCE = 'A kiln of this size takes most of a night to reach its heat, and a day to lose it.'
const PROSE = `<p>${SENTENCE}</p><p>Nobody opens the door until the bricks are cool enough to touch with a bare hand.</p>`
const KEPT = '<p>KEPT: every shelf is brushed with wash, so that a glaze which runs does not weld a pot to it.</p>'
const MENU = `<nav>${'<a href="/shop">All of the pots in our little shop</a>'.repeat(30)}</nav>`
const convert = (body) => convertPage(page(body, '<title>Kiln</title><script src="/app.js"></script>'))
const keeps = (rows) => test.each(rows)('%s', (_, body) => expect(convert(body).markdown).toContain('KEPT'))
const each = (write) => ['One', 'KEPT', 'Three'].map(write).join('')

describe('content that a script moves into place', () => {
  keeps([
    ['under a long menu', `${MENU}<div id="a"></div><div hidden><h1>Kiln</h1>${KEPT}</div>`],
    ['without a heading', `${MENU}<div id="a">Loading…</div><div hidden>${KEPT}</div>`],
    ['for an empty <main>', `${MENU}<main></main><div style="display:none"><h1>Kiln</h1>${KEPT}</div>`],
    [
      'for a <main> that waits',
      `<main><p>Loading…</p></main><div hidden id="b">${KEPT}</div><script>show("b")</script>`,
    ],
    ['after other text', `<h1>Kiln</h1>${PROSE}<div id="b" hidden>${KEPT}</div><script>move("b")</script>`],
    [
      'after a <main> with text',
      `<main><h1>Kiln</h1>${PROSE}</main><div id="b" hidden>${KEPT}</div><script>move("b")</script>`,
    ],
    [
      'in two pieces',
      `<div id="a" hidden>${PROSE}</div><script>m(1)</script><div id="b" hidden>${KEPT}</div><script>m(2)</script>`,
    ],
    [
      'from a template',
      `${MENU}<div id="a"></div><template id="b"><h1>Kiln</h1>${KEPT}</template><script>fill("b")</script>`,
    ],
  ])

  test.each([
    ['a notice for old browsers', `<div class="alert" hidden><p>${SENTENCE}</p></div>`],
    ['a dialog', `<div role="dialog" id="d" hidden>${PROSE}${PROSE}</div><script>open()</script>`],
    ['a template for a row', '<template id="row"><p>{{ name }}</p></template><script>list("row")</script>'],
  ])('a shell with %s is still a shell', (_, body) => {
    expect(convert(`<div id="root"></div>${body}`).isShell).toBe(true)
  })
})

describe('the rest of a listing whose <main> has only the first entry', () => {
  const top = `<main><article><h2><a href="/1">Top story</a></h2><p>${SENTENCE}</p></article></main>`
  const entry = (name) =>
    `<article><h2><a href="/${name}">${name}</a></h2><p>Notes on this week's firing.</p></article>`
  keeps([
    ['in a section', `${top}<section>${each(entry)}</section>`],
    ['as siblings', top + each(entry)],
    ['under a title', `${top.replace('<main>', '<main><h1>Journal</h1>')}<div><h2>Older</h2>${each(entry)}</div>`],
    [
      'as cards that are links',
      `${top}<div>${each((name) => `<a href="/${name}"><h3>${name}</h3><p>${SENTENCE}</p></a>`)}</div>`,
    ],
    [
      'after a top story that is no link',
      `<main><h1>Top story</h1><p>${SENTENCE}</p><a href="/1">Read on</a></main><div>${each(entry)}</div>`,
    ],
  ])

  test('but not teasers after an article', () => {
    const article = `<main><article><h1>Kiln</h1>${PROSE.repeat(6)}</article></main>`
    expect(convert(`${article}<section>${each(entry)}</section>`).markdown).not.toContain('KEPT')
  })
})

describe('cards with descriptions, whatever their box is called', () => {
  const about = 'Booked by the half day, with someone to help.'
  const around = (cards) => `<main><h1>Services</h1>${PROSE}${cards}${PROSE}</main>`
  const linkCards = each((name) => `<a href="/${name}"><h3>${name}</h3><p>${about}</p></a>`)
  const titleLinks = each((name) => `<li><a href="/${name}">${name}</a><span>${about}</span></li>`)
  keeps([
    ...['section-nav', 'menu-grid', 'sidebar-cards', 'toc-tiles'].map((name) => [
      name,
      around(`<div class="${name}">${linkCards}</div>`),
    ]),
    ['<nav>', around(`<nav>${linkCards}</nav>`)],
    ['<aside>', around(`<aside>${linkCards}</aside>`)],
    ['a list', around(`<ul class="nav-list">${titleLinks}</ul>`)],
    [
      'a page without <main>',
      `<div><h1>Services</h1>${PROSE}<div><div class="navTiles">${linkCards}</div></div>${PROSE}</div>`,
    ],
  ])
})
