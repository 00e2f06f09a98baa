// How much meaning counts beside words. Relevance is on the scale of relevance.ts. None of this is stored.

export const MEANING_WEIGHTS = {
  /** The share of a passage's relevance that comes from the mean of its page. */
  page: 0.5,
  /** Nearly all candidates reach this relevance, so the part below it is scaled down by `belowUsual`. */
  usual: 0.5,
  belowUsual: 0.15,
  /** The relevance assumed for the passage with the best word score, if its vector is not available. */
  unknown: 0.85,
  /** A passage that has no word of the query needs this relevance to be found. */
  leastRelevance: 0.55,
  /** The boost for a relevance of 1, as a share of the best word score, if the query is an exact name on the site. */
  exact: 0.02,
  /** The same boost if the query is a few keywords that one passage has. */
  keywords: 0.1,
  /** The same boost for any other query. */
  question: 1,
  /** Below this confidence the best word score may come from one stray word, so meaning gets more weight. */
  unsure: 0.6,
  /** The weight that is added for each unit by which the confidence is below `unsure`. */
  perDoubt: 8,
}

/** At or above this confidence, the word search has found a passage with all of the query's words. */
export const WORDS_ARE_SURE = 0.95
const MAX_KEYWORDS = 3
/** In scripts without spaces, a word has about two characters. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{1,2}|\p{sc=Thai}{1,5}|[^\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]+/gu

export function gainOf(relevance: number): number {
  const { usual, belowUsual } = MEANING_WEIGHTS
  return Math.max(0, relevance - usual) + belowUsual * Math.min(usual, Math.max(0, relevance))
}

export function weightOf(query: string, byWords: { readonly isExact: boolean; readonly confidence: number }): number {
  const { exact, keywords, question, unsure, perDoubt } = MEANING_WEIGHTS
  if (byWords.isExact) return exact
  if (byWords.confidence >= WORDS_ARE_SURE && (query.match(WORD) ?? []).length <= MAX_KEYWORDS) return keywords
  return question + perDoubt * Math.max(0, unsure - byWords.confidence)
}
