// How much meaning counts beside words. Relevance is on the scale of relevance.ts. None of this is stored.

export const MEANING_WEIGHTS = {
  /** The share of a passage's relevance that comes from the mean of its page. */
  page: 0.5,
  /** Nearly all candidates reach this relevance, so what lies below it counts only by the factor `belowUsual`. */
  usual: 0.5,
  belowUsual: 0.15,
  /** The relevance that is assumed for the best passage by words, if its vector is not at hand. */
  unknown: 0.85,
  /** A passage that has no word of the query needs this relevance to be found. */
  leastRelevance: 0.55,
  /** What a relevance of 1 adds, as a share of the best score by words: for a name that the site has, */
  exact: 0.02,
  /** for a few keywords that one passage has, */
  keywords: 0.1,
  /** and for any other query. */
  question: 1,
  /** The best score by words may be that of one stray word, so the weight grows as their confidence falls below this, */
  unsure: 0.6,
  /** by this much for each unit. */
  perDoubt: 8,
}

/** The words' confidence from which a passage has all of the query. */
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
