/** How much each feature counts in ranking. None of these is stored, so they can change without a new format. */
export const WEIGHTS = {
  /** BM25's k1 in a passage: how quickly repeats of a term stop counting. */
  saturation: 1.2,
  /** A term's density is raised by this much if it is in a heading above, in a long title or in a short name. */
  aboveDensity: 0.8,
  titleDensity: 1.5,
  nameDensity: 2,
  /** These are added on top for the last two places, and do not saturate. */
  titleBonus: 0.2,
  nameBonus: 0.6,
  /** The bonus for two terms that follow each other as in the query, and for the reverse order. */
  pair: 0.7,
  reversedPair: 0.35,
  /** The query is the section's name, in any word order, or exactly as it is spelled. */
  wholeName: 0.6,
  literalName: 0.8,
  /** The query is a qualified name such as `Map.get`, or has one among other words. */
  member: 2.5,
  memberInText: 0.8,
  /** The factor for a name that is only the end of a dotted one, as `join` is of `os.path.join`. */
  nameEnding: 0.7,
  /** The weight of the whole page's score in each passage's, and BM25's k1 and b for pages. */
  page: 0.8,
  pageSaturation: 3,
  pageLengthEffect: 0.6,
  /** What a term adds to its page's score from the title, from the path or first sentence, and from links to it. */
  pageTitle: 0.8,
  pageSummary: 0.4,
  linkText: 0.7,
  /** A score grows by this share for each doubling of the links to its page, or to its passage. */
  pageLinks: 0.025,
  passageLinks: 0.07,
  /** The share of a score that depends on how much of the query the passage has. */
  coverage: 0.6,
  /** A word inside an identifier of the query. */
  part: 0.5,
  /** A word of the site that is another form of the query's word, has it as a part, or starts with it. */
  inflection: 0.85,
  compound: 0.6,
  completion: 0.35,
  /** The factor for a passage that has a word's stem, but not in the form that the query writes. */
  otherForm: 0.9,
  /** The weights of a query's stop words and filler words. */
  stopWord: 0.3,
  weak: 0.5,
  /** Factors for kinds of page. */
  releaseNotes: 0.55,
  linkList: 0.6,
  sourceCode: 0.5,
  givesWay: 0.5,
  copy: 0.5,
  secondary: 0.6,
  /** The factor for a page outside the version that the query names. */
  otherVersion: 0.4,
  /** The factor for each further passage of one page. */
  repeat: 0.75,
} as const

/** BM25's inverse document frequency. */
export function rarity(count: number, total: number): number {
  return Math.log(1 + (Math.max(0, total - count) + 0.5) / (count + 0.5))
}
