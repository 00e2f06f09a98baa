// Reads the terms of one query, within a budget of parts and bytes.
import type { TermList } from '../format/records.ts'
import type { IndexReader } from './index-reader.ts'
import type { ParsedQuery, QueryTerm } from './query-terms.ts'
import { type Corrections, correctedList, listOfForm } from './term-lists.ts'

export interface ReadTerm extends QueryTerm {
  readonly list: TermList
}

/** Ranking keeps a set of terms in the bits of one integer. */
const MAX_TERMS = 30
const MAX_PARTS = 12
/** The budget of bytes grows in proportion on a site with more than `BUDGET_PAGES` pages. */
const MAX_BYTES = 480_000
const BUDGET_PAGES = 10_000
const ALWAYS_READ = 3

/** Cached parts count against the budget too, so that an answer never depends on earlier queries. */
export class TermReader {
  readonly #index: IndexReader
  readonly #corrections: Corrections
  readonly #parts = new Set<string>()
  #maxParts = MAX_PARTS
  #bytesLeft: number

  constructor(index: IndexReader, corrections: Corrections) {
    this.#index = index
    this.#corrections = corrections
    this.#bytesLeft = MAX_BYTES * Math.max(1, index.manifest.pages / BUDGET_PAGES)
  }

  /** Reads as many of the terms as the budget allows. */
  async read({ terms, words }: Pick<ParsedQuery, 'terms' | 'words'>): Promise<ReadTerm[]> {
    // The most frequent terms are dropped first: they narrow the search least. Of the rest, longer words are kept first.
    const cost = ({ term, role, weight, word }: QueryTerm): number => {
      const { bytes, isCommon } = this.#index.partOf(term)
      const rank = role === 'variant' ? 3 : isCommon ? 2 + bytes / 1e9 : role === 'name' ? 0.4 : 1 - weight
      return rank - (isCommon ? 0 : (words[word]?.word.text.length ?? 0) / 1000)
    }
    const chosen = new Map<number, QueryTerm>()
    for (const each of terms.toSorted((a, b) => cost(a) - cost(b))) {
      if (!chosen.has(each.term) && chosen.size < MAX_TERMS && this.#allows(each.term)) chosen.set(each.term, each)
    }
    const lists = await this.#index.lists([...chosen.keys()])
    return [...chosen.values()].map((each, at) => {
      const list = correctedList(each.term, lists[at] as TermList, this.#corrections)
      if (!each.onlyInForm) return { ...each, list }
      const exact = listOfForm(list, each.form ?? 0)
      return { ...each, list: exact.pages > 0 || each.onlyInForm === 'always' ? exact : list }
    })
  }

  /** Whether the visitor can find any of these terms. */
  async findsAny(terms: readonly number[]): Promise<boolean> {
    const plain = terms.map((term): QueryTerm => ({ term, weight: 1, role: 'word', word: -1 }))
    return (await this.read({ terms: plain, words: [] })).some(({ list }) => list.pages > 0)
  }

  /** Raises the budget by some parts, for the corrections and variants of words that the site lacks. */
  extend(parts: number): void {
    this.#maxParts += parts
    this.#bytesLeft += parts * this.#index.manifest.termBytes
  }

  #allows(term: number): boolean {
    const { name, bytes } = this.#index.partOf(term)
    if (this.#parts.has(name)) return true
    if (this.#parts.size >= this.#maxParts || (this.#parts.size >= ALWAYS_READ && bytes > this.#bytesLeft)) return false
    this.#parts.add(name)
    this.#bytesLeft -= bytes
    return true
  }
}
