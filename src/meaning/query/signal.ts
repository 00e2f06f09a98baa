// Brings vectors into one search: they boost each passage's word score and help to decide `answered`. A boost depends
// only on the vectors of its own page, so a page that is hidden from the visitor affects no other.
import type { Boost, Candidate, RankingSignal } from '../../search/index.ts'
import type { VectorManifest } from '../vectors/manifest.ts'
import { Relevance } from './relevance.ts'
import type { PageRange, VectorReader } from './vector-reader.ts'
import { isAnswer, strengthOf, type WordsVerdict } from './verdict.ts'
import { gainOf, MEANING_WEIGHTS as WEIGHTS, weightOf } from './weights.ts'

type ByWords = Parameters<RankingSignal['boosts']>[0]

interface RatedPassage {
  readonly page: number
  readonly passage: number
  readonly relevance: number
}

/** How many passages become candidates by meaning, in addition to those found by words. */
const MAX_FOUND = 100

export class MeaningSignal implements RankingSignal {
  /** False if the vectors could not be read. The search then uses words alone. */
  tookPart = true
  /** Set by `answered`: how well the shown passages answer, for ranking them among those of other sites. */
  strength?: number
  readonly #words: string
  readonly #relevance: Relevance
  readonly #read: ReturnType<VectorReader['forQuery']>
  readonly #manifest: VectorManifest
  readonly #onError: (error: unknown) => void
  #ranges: readonly PageRange[] = []
  #byWords?: ByWords

  constructor(words: string, vector: Float32Array, vectors: VectorReader, onError: (error: unknown) => void) {
    this.#words = words
    this.#relevance = new Relevance(vector, vectors.manifest)
    this.#read = vectors.forQuery()
    this.#manifest = vectors.manifest
    this.#onError = onError
  }

  async boosts(byWords: ByWords): Promise<Boost[]> {
    this.#byWords = byWords
    this.#ranges = await this.#read(byWords.best.map(({ page }) => page)).catch((error: unknown) => {
      this.#onError(error)
      this.tookPart = false
      return []
    })
    const weight = weightOf(this.#words, byWords)
    const rated = new Map<string, Boost>()
    for (const { page, passage, relevance } of [...this.#rateCandidates(byWords.best), ...this.#mostRelevant()]) {
      rated.set(`${page} ${passage}`, { page, passage, boost: weight * gainOf(relevance) })
    }
    return [...rated.values()]
  }

  /** Judges only the passages that are shown, so that it reveals nothing about a page that the visitor may not read. */
  answered(shown: readonly Candidate[], byWords: WordsVerdict): boolean {
    const relevances = this.#withPages(shown)
    const known = relevances.filter(Number.isFinite)
    if (known.length === 0) return byWords.answered
    this.strength = Math.max(0, strengthOf(Math.max(...known), byWords)) + (this.#byWords?.isExact ? 1 : 0)
    if (byWords.answered && (this.#byWords?.isExact || known.length < shown.length)) return true
    return isAnswer(Math.max(...known), byWords, this.#manifest)
  }

  /** Blends each passage's relevance with its page's mean. A passage that has no vector gets NaN. */
  #withPages(passages: readonly Candidate[]): number[] {
    return passages.map(({ page, passage }) => {
      const relevances = this.#ofPage(page)
      return withPage(relevances[passage] ?? Number.NaN, meanOf(relevances))
    })
  }

  /** A candidate whose vector is missing or was not read is rated by its word score, so it roughly keeps its rank. */
  #rateCandidates(candidates: readonly Candidate[]): RatedPassage[] {
    const relevances = this.#withPages(candidates)
    return candidates.map(({ page, passage, score }, at) => {
      const relevance = relevances[at] as number
      return { page, passage, relevance: Number.isNaN(relevance) ? WEIGHTS.unknown * score : relevance }
    })
  }

  #mostRelevant(): RatedPassage[] {
    const found: RatedPassage[] = []
    const keepBest = (): unknown => found.sort((a, b) => b.relevance - a.relevance).splice(MAX_FOUND)
    let toBeat = Number.NEGATIVE_INFINITY
    for (const { firstPage, pages } of this.#ranges) {
      for (let page = firstPage; page < firstPage + pages.length; page++) {
        const relevances = this.#ofPage(page)
        const mean = meanOf(relevances)
        for (let passage = 0; passage < relevances.length; passage++) {
          const own = relevances[passage] as number
          const relevance = withPage(own, mean)
          if (own >= WEIGHTS.leastRelevance && relevance > toBeat) found.push({ page, passage, relevance })
        }
        if (found.length < 2 * MAX_FOUND) continue
        keepBest()
        toBeat = (found.at(-1) as RatedPassage).relevance
      }
    }
    keepBest()
    return found
  }

  /**
   * The relevances of a page's passages. Empty if the visitor may not see the page, or sees different text from the
   * indexed one.
   */
  #ofPage(page: number): readonly number[] {
    if (!this.#byWords?.isInScope(page)) return []
    const range = this.#ranges.find(({ firstPage, pages }) => page >= firstPage && page < firstPage + pages.length)
    return range ? this.#relevance.ofPage(page, range.pages[page - range.firstPage] as Uint8Array) : []
  }
}

const withPage = (own: number, pageMean: number): number => (1 - WEIGHTS.page) * own + WEIGHTS.page * pageMean

/** The mean of the values that are not NaN, or 0 if there are none. */
function meanOf(values: readonly number[]): number {
  let [sum, count] = [0, 0]
  for (const value of values) {
    if (Number.isNaN(value)) continue
    sum += value
    count++
  }
  return count === 0 ? 0 : sum / count
}
