// Judges whether the passages that are shown answer the query, and which of its words they lack.
import type { SearchManifest } from '../format/layout.ts'
import type { FoundQuery } from './look-up.ts'
import type { Candidate } from './rank.ts'

/** A passage with this share of the query's worth counts as an answer, whatever its score. */
const ENOUGH_SHARE = 0.8
/** Otherwise the best score has to reach this, after the two adjustments below. */
const ENOUGH_SCORE = 0.83
/** How strongly the score is lowered for the query's words that are on none of the results' pages. */
const LACK_EFFECT = 1.5
/** A long question has words that its answer does not need, so a longer query passes with a lower score. */
const LENGTH_EFFECT = 0.3
const [FEW_WORDS, MANY_WORDS] = [4, 12]
/** A small site lacks most words of the language, so a missing word matters less there. These are sizes in terms. */
const [SMALL_SITE, LARGE_SITE] = [1000, 300_000]
/** How far a word counts as matched if the passage has only a guess at what was meant, or only its parts. */
const [GUESS, PARTS] = [0.4, 0.8]

/** True if the passage is called exactly what the query asks for. */
export function hasName({ terms }: FoundQuery, candidate: Candidate): boolean {
  return terms.some(({ isWholeQuery }, at) => isWholeQuery && candidate.terms & (1 << at))
}

/** How likely these passages are to answer the query, from 0 to 1. From 0.5 on, the query counts as answered. */
export function confidenceOf(query: FoundQuery, shown: readonly Candidate[], site: SearchManifest): number {
  if (shown.length === 0) return 0
  const worths = query.words.map((_, index) =>
    Math.max(0, ...query.terms.filter(({ word, role }) => word === index && role === 'word').map(({ worth }) => worth)),
  )
  const whole = worths.reduce((sum, worth) => sum + worth, 0) || 1
  const shareOf = (terms: number): number =>
    worths.reduce((sum, worth, index) => sum + worth * matchOf(query, index, terms), 0) / whole
  const best = (value: (candidate: Candidate) => number): number => Math.max(...shown.map(value))

  const share = best((each) => (hasName(query, each) && query.guesses.size === 0 ? 1 : shareOf(each.terms)))
  if (share >= ENOUGH_SHARE) return share
  const size = Math.log((site.pages * site.pageLength) / SMALL_SITE) / Math.log(LARGE_SITE / SMALL_SITE)
  const lack = clamp(size, 0, 1) * (1 - best(({ pageTerms }) => shareOf(pageTerms)))
  const length = clamp(worths.filter(Boolean).length, FEW_WORDS, MANY_WORDS) / FEW_WORDS
  // The score counts a guess like any other word, so the guess is taken out of it here.
  const guessed = query.words.reduce(
    (sum, { word }, at) => sum + (query.guesses.has(word.text) ? (worths[at] ?? 0) : 0),
    0,
  )
  const score = best(({ wordScore }) => wordScore) * (1 - guessed / whole)
  const adjusted = score * Math.exp(-LACK_EFFECT * lack) * length ** LENGTH_EFFECT
  return Math.min(ENOUGH_SHARE, adjusted / (adjusted + ENOUGH_SCORE))
}

/** The query's significant words that none of these passages has. */
export function unmatchedWords(query: FoundQuery, shown: readonly Candidate[]): string[] {
  const seen = shown.reduce((bits, { terms }) => bits | terms, 0)
  const matches = new Map<string, number[]>()
  for (const [index, { label }] of query.words.entries()) {
    if (label === undefined || !wasRead(query, index)) continue
    const asked = query.guesses.get(label) ?? label
    matches.set(asked, [...(matches.get(asked) ?? []), matchOf(query, index, seen)])
  }
  const isLacking = (list: readonly number[]): boolean => list.reduce((sum, each) => sum + each) < list.length / 2
  return [...matches].filter(([, list]) => isLacking(list)).map(([label]) => label)
}

/** A long query has more words than are looked up, and nothing is known of the others. */
function wasRead({ words, terms }: FoundQuery, index: number): boolean {
  return terms.some(({ term }) => term === words[index]?.word.term)
}

/** How far a passage with the terms in `bits` has one word of the query, from 0 to 1. */
function matchOf({ words, terms, guesses }: FoundQuery, index: number, bits: number): number {
  const word = words[index]?.word
  if (!word) return 0
  const present = terms.filter((_, at) => bits & (1 << at))
  const has = (term: number | undefined): boolean => present.some((each) => each.term === term)
  const hasVariant = present.some((each) => each.role === 'variant' && words[each.word]?.word.term === word.term)
  if (has(word.term) || has(word.flag) || hasVariant) return guesses.has(word.text) ? GUESS : 1
  // A part of a version, such as 2.4 in 2.4.1, is a different version and does not count.
  if (/^v?\d/i.test(word.text)) return 0
  return (PARTS * word.parts.filter(({ term }) => has(term)).length) / (word.parts.length || 1)
}

const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, value))
