// How a signal from outside the word index, such as the similarity of embeddings, takes part in a search.
import type { Candidate } from './rank.ts'

export interface Boost {
  readonly page: number
  readonly passage: number
  /** What is added to the passage's score, as a share of the best score by words. */
  readonly boost: number
}

export interface RankingSignal {
  /**
   * A passage that is listed becomes a candidate even if it has no word of the query.
   * One search may call this several times, when pages turn out to be hidden from the visitor.
   */
  boosts(byWords: {
    /** The best passages by words alone, with each score as a share of the best. */
    readonly best: readonly Candidate[]
    /** True if the query is a name, and the best passage has that name. */
    readonly isExact: boolean
    /** The confidence that the best five passages answer the query, judged by words alone. */
    readonly confidence: number
    isInScope(page: number): boolean
  }): Promise<readonly Boost[]>
  /**
   * Decides whether the passages that are shown answer the query. `confidence` is 0 to 1, and 0.5 or more means yes.
   * At 0.95 or more, one of the passages has every word of the query.
   */
  answered?(shown: readonly Candidate[], byWords: { readonly answered: boolean; readonly confidence: number }): boolean
}
