// MiniSearch as a peer. It is given our passages, already cut and without link targets, and only has to name the best.
import MiniSearch from 'minisearch'
import { stemmer } from 'stemmer'
import { cutPage } from '../../compiled/search/markdown/passages.js'
import { ENGLISH } from '../../compiled/search/terms/languages.js'

export function documentsOf(pages) {
  const titles = (sections) => sections.map(({ title }) => title).join(' ')
  const passages = pages.flatMap((page) =>
    cutPage(page).passages.map(({ start, end, within }) => ({
      path: page.path,
      heading: titles(within.slice(-1)) || page.title,
      above: titles(within.slice(0, -1)),
      text: page.markdown.slice(start, end).replace(/\]\([^)]*\)/g, ']'),
    })),
  )
  return passages.map((passage, id) => ({ ...passage, id }))
}

/** Indexes the documents, with stemming, stop words and boosted headings. Gives a function that finds the best five. */
export function miniSearcher(documents) {
  const index = new MiniSearch({
    fields: ['heading', 'above', 'text'],
    tokenize: (text) => text.split(/[^\p{L}\p{N}]+/u),
    processTerm: (term) => (!term || ENGLISH.stopWords.has(term.toLowerCase()) ? null : stemmer(term)),
  })
  index.addAll(documents)
  return (words) => index.search(words, { boost: { heading: 4, text: 2 } }).slice(0, 5)
}
