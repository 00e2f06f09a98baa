// Chooses which of a query's terms to read, within a budget, and reads them.
import type { Language } from '../terms/languages.ts'
import { correctedList } from './corrected-list.ts'
import type { IndexReader, TermList } from './index-reader.ts'
import { type ParsedQuery, parseQuery, type QueryTerm } from './parse.ts'
import { correctSpelling } from './spelling.ts'
import { rarity } from './weights.ts'

export interface FoundTerm extends QueryTerm {
  readonly list: TermList
  /** The term's weight in the query, times its rarity among passages. */
  readonly worth: number
}

export interface FoundQuery extends ParsedQuery {
  readonly terms: readonly FoundTerm[]
}

type Corrections = Parameters<typeof correctedList>[2]

/** Ranking keeps a set of terms in the bits of one integer. */
const MAX_TERMS = 30
const MAX_PARTS = 12
/** The budget grows with a site of more pages. */
const MAX_BYTES = 400_000
const BUDGET_PAGES = 10_000
const ALWAYS_READ = 3
const MAX_CORRECTIONS = 2

export async function lookUp(
  text: string,
  languages: readonly [Language, ...Language[]],
  index: IndexReader,
  corrections: Corrections,
): Promise<FoundQuery> {
  const budget = new Budget(index)
  const found = await read(parseQuery(text.slice(0, 1000), languages), budget, index, corrections)
  const isUnknown = (word: number): boolean => {
    const own = found.terms.filter((each) => each.word === word)
    const parts = own.filter(({ role }) => role === 'part')
    const isMissing = ({ list }: FoundTerm): boolean => list.pages === 0
    return (
      own.length > 0 &&
      own.every((each) => each.role === 'part' || isMissing(each)) &&
      !(parts.length > 0 && /-/.test(found.words[word]?.text ?? '') && !parts.some(isMissing))
    )
  }
  const unknown = found.words.filter((word, at) => word.spelling && !word.isStopWord && isUnknown(at))
  let corrected = text
  for (const word of unknown.slice(0, MAX_CORRECTIONS)) {
    const meant = await correctSpelling(word.spelling ?? '', index)
    // An identifier stays beside its correction, since its parts may be right as they are.
    if (meant) corrected = corrected.replace(word.text, word.parts.length > 0 ? `${meant} ${word.text}` : meant)
  }
  if (corrected === text) return found
  budget.extend(MAX_CORRECTIONS)
  return read(parseQuery(corrected, languages), budget, index, corrections)
}

async function read(
  query: ParsedQuery,
  budget: Budget,
  index: IndexReader,
  corrections: Corrections,
): Promise<FoundQuery> {
  const cost = ({ term, role, weight, word }: QueryTerm): number => {
    const { bytes, isCommon } = index.partOf(term)
    // What is common says least. Of the rest, longer words tend to say more.
    const rank = role === 'form' ? 3 : isCommon ? 2 + bytes / 1e9 : role === 'name' ? 0.4 : 1 - weight
    return rank - (isCommon ? 0 : (query.words[word]?.text.length ?? 0) / 1000)
  }
  const chosen = new Map<number, QueryTerm>()
  for (const each of query.terms.toSorted((a, b) => cost(a) - cost(b))) {
    if (!chosen.has(each.term) && chosen.size < MAX_TERMS && budget.allows(each.term)) chosen.set(each.term, each)
  }
  const lists = await index.lists([...chosen.keys()])
  const terms = [...chosen.values()].map((each, at) => ({
    ...each,
    list: correctedList(each.term, lists[at] as TermList, corrections),
    worth: 0,
  }))
  return {
    ...query,
    terms: terms
      .map((each) => withCountsOfForms(each, terms))
      .map((each) => ({ ...each, worth: each.weight * rarity(each.list.passages, index.manifest.passages) })),
  }
}

/** A word is as common as its commonest form. Otherwise the one page in a rare language would outrank the rest. */
function withCountsOfForms(found: FoundTerm, all: readonly FoundTerm[]): FoundTerm {
  const isForm = ({ role, word }: FoundTerm): boolean => word === found.word && (role === 'word' || role === 'form')
  const forms = all.filter(isForm)
  if (!isForm(found) || !forms.some(({ role }) => role === 'form')) return found
  const most = (count: 'pages' | 'passages'): number => Math.max(...forms.map(({ list }) => list[count]))
  return { ...found, list: { ...found.list, pages: most('pages'), passages: most('passages') } }
}

/** Counts parts whether they are cached or not, so that an answer never depends on earlier queries. */
class Budget {
  readonly #index: IndexReader
  readonly #parts = new Set<string>()
  #maxParts = MAX_PARTS
  #bytesLeft: number

  constructor(index: IndexReader) {
    this.#index = index
    this.#bytesLeft = MAX_BYTES * Math.max(1, index.manifest.pages / BUDGET_PAGES)
  }

  allows(term: number): boolean {
    const { name, bytes } = this.#index.partOf(term)
    if (this.#parts.has(name)) return true
    if (this.#parts.size >= this.#maxParts || (this.#parts.size >= ALWAYS_READ && bytes > this.#bytesLeft)) return false
    this.#parts.add(name)
    this.#bytesLeft -= bytes
    return true
  }

  extend(parts: number): void {
    this.#maxParts += parts
    this.#bytesLeft += parts * this.#index.manifest.termBytes
  }
}
