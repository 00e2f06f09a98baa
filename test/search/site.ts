// Builds small sites and searches them.
import { convertPage } from '../../src/markdown/page.ts'
import { analysePage, openSearchIndex, SearchIndexBuilder } from '../../src/search/index.ts'

/** A page from Markdown, which its first heading titles. */
export const page = (path, markdown, rest = {}) => ({
  path,
  title: /^# (.*)/m.exec(markdown)?.[1] ?? '',
  markdown,
  anchors: [],
  ...rest,
})

/** A page from the HTML of its content, with the anchors that the converter finds. */
export function htmlPage(path, html) {
  const { markdown, anchors } = convertPage(`<main>${html}</main>`, { collectAnchors: true })
  return page(path, markdown, { anchors })
}

export async function partsOf(pages) {
  const builder = new SearchIndexBuilder()
  for (const each of pages.toSorted((a, b) => (a.path < b.path ? -1 : 1))) builder.add(await analysePage(each))
  return new Map(builder.parts())
}

/**
 * A function that searches these pages and gives the hits. Its `answer` gives the verdict too.
 * It counts what it reads in `reads`.
 */
export function searcher(pages, parts = partsOf(pages)) {
  const reads = { parts: 0, pages: 0 }
  const index = openSearchIndex(async (name) => {
    reads.parts++
    return (await parts).get(name)
  })
  const readPage = async (path) => {
    reads.pages++
    return pages.find((each) => each.path === path)
  }
  const answer = (words, rest = {}, signal = undefined) => index.search({ words, limit: 5, ...rest }, readPage, signal)
  return Object.assign(async (...asked) => (await answer(...asked)).hits, { answer, reads })
}

export const pathsOf = (hits) => hits.map(({ path }) => path)

/** A word of letters alone, which differs for each number. */
export const madeUpWord = (number) => `q${[...String(number)].map((digit) => 'bcdfghkmpx'[digit]).join('')}zo`

/** Prose of words that no other number's has. */
export const filler = (number, words = 30) =>
  `${Array.from({ length: words }, (_, at) => madeUpWord(number * 1000 + at)).join(' ')}.`
