// Real pages for the search benchmark, queries made from them, and larger sites made of their paragraphs.
import { convertPage } from '../../compiled/markdown/page.js'
import { SITES, samplePages } from '../pages.mjs'

const ORIGIN = 'https://docs.example'

/** A function that gives the same numbers below its argument on every run. */
function seeded(start) {
  let seed = start
  return (limit) => {
    seed = (seed * 48271) % 2147483647
    return seed % limit
  }
}

/** Python's documentation as the site index holds it: in order of path, with links from the root. */
export function manualPages() {
  return samplePages(SITES[0], Number.POSITIVE_INFINITY).map(({ url, html }) => {
    const page = convertPage(html, { url, collectAnchors: true, samePageFragments: true })
    const cuts = Array.from(page.markdown.matchAll(/(?<=\]\()https:\/\/docs\.example/g), ({ index }) => index)
    const moved = (offset) => offset - ORIGIN.length * (cuts.findLastIndex((cut) => cut < offset) + 1)
    return {
      path: url.slice(ORIGIN.length),
      title: page.title ?? '',
      markdown: page.markdown.replaceAll(`](${ORIGIN}`, ']('),
      anchors: page.anchors.map((each) => ({ ...each, start: moved(each.start), end: each.end && moved(each.end) })),
      language: page.language,
    }
  })
}

/** A hundred each of the manual's identifiers, its headings, and the questions of its FAQ. */
export function queriesOf(pages) {
  const random = seeded(1)
  const sample = (all) => Array.from({ length: 100 }, () => all[random(all.length)])
  const ids = pages.flatMap(({ anchors }) => anchors.map(({ id }) => id)).filter((id) => /^[a-z]\w+\.[\w.]+$/.test(id))
  const headings = pages
    .flatMap(({ markdown }) => Array.from(markdown.matchAll(/^#{2,4} [\d. ]*(.+)/gm), ([, text]) => text))
    .map((text) => text.replace(/\]\([^)]*\)|[[`*\\]/g, ''))
  const isQuestion = (text) => text.endsWith('?')
  return {
    identifiers: sample(ids),
    keywords: sample(headings.filter((text) => !isQuestion(text))),
    questions: sample(headings.filter(isQuestion)),
  }
}

/** Pages of about 5 kB of the manual's paragraphs. Each has words of its own, so that the vocabulary keeps growing. */
export function* mixedPages(manual, count) {
  const random = seeded(2)
  const paragraphs = manual
    .flatMap(({ markdown }) => markdown.split('\n\n'))
    .map((text) => text.replace(/\]\([^)]*\)|[[\\<>&]/g, '').trim())
    .filter((text) => /^[A-Z][^\n]{80,600}\.$/.test(text))
  const paragraph = () => paragraphs[random(paragraphs.length)]
  const heading = () => paragraph().match(/\w+/g).slice(1, 4).join(' ')
  const newWord = () => Array.from({ length: 8 }, () => String.fromCharCode(97 + random(26))).join('')
  const digits = (number) => String(number).padStart(6, '0')
  const pathOf = (number) => `/part-${digits(number).slice(0, 4)}/page-${digits(number)}.html`
  const section = () =>
    `## ${heading()}\n\n${paragraph()}\n\n${paragraph()}\n\n${paragraph()}\n\n${paragraph()}\n\n` +
    `See \`${newWord()}\` and [${heading()}](${pathOf(random(count))}).\n\n`
  for (let number = 0; number < count; number++) {
    const title = `${heading()} ${number}`
    const markdown = `# ${title}\n\n${Array.from({ length: 5 }, section).join('')}`
    yield { path: pathOf(number), title, markdown, anchors: [], language: 'en' }
  }
}
