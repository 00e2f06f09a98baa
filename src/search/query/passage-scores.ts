// Adds up the scores of one page's passages.
import { damagedIndex } from '../format/damage.ts'
import { IN_SUMMARY, IN_TITLE } from '../format/layout.ts'
import { MAX_PASSAGES } from '../markdown/passages.ts'
import { NAME_VALUES, WORD_VALUES } from './evidence.ts'
import type { FoundQuery } from './look-up.ts'
import type { TermEntries } from './term-entries.ts'
import { WEIGHTS } from './weights.ts'

/** Two terms that follow each other in the query. */
interface Pair {
  /** The bits of its two terms. A term's bit is its position among the query's terms. */
  readonly terms: number
  /** The position of the first term, and the low byte of the second. */
  readonly first: number
  readonly follower: number
  readonly worth: number
}

const MAX_PAIRS = 30

export class PassageScores {
  /** The sum of the worths of the query's words. Scores are given as a multiple of it. */
  readonly queryWorth: number
  /** The same for those words that the site has. */
  readonly wordWorth: number
  readonly #terms: readonly TermEntries[]
  readonly #pairs: Pair[] = []
  /** Gives the bit of the pair that a term forms with a follower. An entry has only the follower's low byte. */
  readonly #pairBits: Int32Array
  readonly #scores: number[] = []
  readonly #termsSeen: number[] = []
  readonly #pairsSeen: number[] = []
  #pageScore = 0
  /** The bits of the terms that the page has. */
  #onPage = 0
  /** The bits of those that are in its title, path or first sentence. */
  #inSummary = 0

  constructor(terms: readonly TermEntries[], { pairs }: FoundQuery) {
    this.#terms = terms
    this.#pairBits = new Int32Array(terms.length * 256)
    const indexOf = (term: number): number => terms.findIndex((each) => each.term.term === term)
    const indexes = pairs.map((pair) => pair.map(indexOf)).filter((pair) => !pair.includes(-1))
    for (const [first = 0, second = 0] of indexes) this.#addPair(first, second, WEIGHTS.pair)
    for (const [first = 0, second = 0] of indexes) this.#addPair(second, first, WEIGHTS.reversedPair)
    const words = terms.filter(({ term }) => term.role === 'word' || term.role === 'part')
    this.queryWorth = words.reduce((sum, { worth }) => sum + worth, 0) || 1
    this.wordWorth = words.reduce((sum, { term, worth }) => sum + (term.list.pages > 0 ? worth : 0), 0) || 1
    // A name is worth a share of all the words in it.
    for (const each of terms) if (each.isName) each.worth = each.term.weight * this.wordWorth
  }

  /** For one term, the bonus for each byte that can follow it in an entry. */
  followerWorths(index: number): Float64Array {
    const worths = new Float64Array(256)
    for (const { first, follower, worth } of this.#pairs) if (first === index) worths[follower] = worth
    return worths
  }

  /** `rules` is the code of the page's language. */
  startPage(page: number, rules: string, relativeLength: number): void {
    this.#pageScore = this.#onPage = this.#inSummary = 0
    for (let index = 0; index < this.#terms.length; index++) {
      const entries = this.#terms[index] as TermEntries
      if (!entries.moveTo(page) || entries.term.rules?.includes(rules) === false) continue
      this.#pageScore += WEIGHTS.page * entries.pageScore(page, relativeLength)
      this.#onPage |= 1 << index
      if (entries.pageByte & (IN_TITLE | IN_SUMMARY)) this.#inSummary |= 1 << index
    }
  }

  /** Gives the passages of the page that have any term. `take` must then be called for each. */
  readPassages(): number[] {
    const passages: number[] = []
    for (let bits = this.#onPage; bits !== 0; bits &= bits - 1) this.#readEntry(lowestBit(bits), passages)
    return passages
  }

  #readEntry(index: number, passages: number[]): void {
    const { reader, entryEnd, worth, isName, formBits } = this.#terms[index] as TermEntries
    const values = isName ? NAME_VALUES : WORD_VALUES
    const scores = this.#scores
    const termsSeen = this.#termsSeen
    const pairsSeen = this.#pairsSeen
    for (let passage = 0; reader.at < entryEnd; ) {
      passage += reader.varint()
      const byte = reader.byte()
      const formFactor = reader.byte() & formBits ? 1 : WEIGHTS.otherForm
      if (passage >= scores.length) this.#makeRoom(passage)
      if (termsSeen[passage] === 0) passages.push(passage)
      ;(scores[passage] as number) += worth * (values[byte & 0x3f] as number) * formFactor
      ;(termsSeen[passage] as number) |= 1 << index
      for (let left = byte >>> 6; left > 0; left--) {
        ;(pairsSeen[passage] as number) |= this.#pairBits[index * 256 + reader.byte()] as number
      }
    }
  }

  /** The bits of the terms that a passage has, or that its page has in its title or summary. */
  termsOf(passage: number): number {
    return (this.#termsSeen[passage] ?? 0) | this.#inSummary
  }

  /** The bits of the terms that the page has anywhere. */
  get pageTerms(): number {
    return this.#onPage
  }

  /** Gives a passage's `wordScore`, and clears it for the next page. */
  take(passage: number): number {
    const seen = this.#termsSeen[passage] as number
    let score = (this.#scores[passage] as number) + this.#pageScore
    for (let bits = this.#pairsSeen[passage] as number; bits !== 0; bits &= bits - 1) {
      const { terms, worth } = this.#pairs[lowestBit(bits)] as Pair
      if ((seen & terms) === terms) score += worth
    }
    this.#scores[passage] = this.#termsSeen[passage] = this.#pairsSeen[passage] = 0
    return (score * this.#coverageFactor(seen | this.#inSummary)) / this.queryWorth
  }

  /** The factor for a passage with these terms. It is lower the more of the query they leave out. */
  #coverageFactor(terms: number): number {
    let covered = 0
    for (let bits = terms; bits !== 0; bits &= bits - 1) {
      const { worth, isName } = this.#terms[lowestBit(bits)] as TermEntries
      if (!isName) covered += worth
    }
    return 1 - WEIGHTS.coverage + WEIGHTS.coverage * Math.min(1, covered / this.wordWorth)
  }

  #makeRoom(passage: number): void {
    if (passage >= MAX_PASSAGES) throw damagedIndex('a term names a passage that it does not have')
    for (const list of [this.#scores, this.#termsSeen, this.#pairsSeen]) while (list.length <= passage) list.push(0)
  }

  #addPair(first: number, second: number, weight: number): void {
    const [a, b] = [this.#terms[first] as TermEntries, this.#terms[second] as TermEntries]
    const follower = b.term.term & 0xff
    const slot = first * 256 + follower
    if (this.#pairs.length === MAX_PAIRS || this.#pairBits[slot] !== 0) return
    this.#pairBits[slot] = 1 << this.#pairs.length
    this.#pairs.push({
      terms: (1 << first) | (1 << second),
      first,
      follower,
      worth: (weight * (a.worth + b.worth)) / 2,
    })
  }
}

function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits)
}
