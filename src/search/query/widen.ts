// Finds other words to search for beside a word of the query, or in its place.
import { type Language, rulesFor } from '../terms/languages.ts'
import { type Word, wordOf } from '../terms/word.ts'
import type { ParsedQuery } from './query-terms.ts'
import { correctionsOf, type ReadSpellings, relativesOf } from './similar-words.ts'
import type { ReadTerm, TermReader } from './term-reader.ts'
import { WEIGHTS } from './weights.ts'

export interface WordToWiden {
  readonly word: Word
  readonly language: Language
  /** True if the visitor can find it on no page. */
  readonly isUnknown: boolean
  /** True if it may be only the start of the word that is meant. */
  readonly mayBeStart: boolean
}

export interface Widening {
  /** The terms of related words, each with the share of the word's weight that it gets. */
  readonly variants: ReadonlyMap<number, number>
  /** The likely correct spelling: one word, or two with a space between them. */
  readonly correction?: string
}

const MAX_WIDENED = 2
export const MAX_VARIANTS = 4
const MAX_TRIED_CORRECTIONS = 2
/** A word that the site has may still be the start of another, if it is this rare and the query this short. */
const FEW_PASSAGES = 2
const FEW_WORDS = 2

/** The words for which the vocabulary is searched: those that the site lacks first, and then the longest. */
export function wordsToWiden(query: ParsedQuery, terms: readonly ReadTerm[]): WordToWiden[] {
  const candidates = query.words.flatMap(({ word, label }, at) => {
    const own = terms.filter((each) => each.word === at)
    const isSpelled = word.spelling !== undefined || /^[a-z]{3}$/.test(word.text)
    if (!label || !isSpelled || own.length === 0 || own.some(({ onlyInForm }) => onlyInForm)) return []
    const found = own.filter(({ list }) => list.pages > 0)
    // Words with hyphens between them need not stand together on the site.
    const hasAllParts = word.text.includes('-') && word.parts.length > 0 && found.length >= word.parts.length
    const isUnknown = found.every(({ role }) => role === 'part') && !hasAllParts
    const isRare = word.parts.length === 0 && found.every(({ list }) => list.passages <= FEW_PASSAGES)
    const mayBeStart = isUnknown || (isRare && query.words.length <= FEW_WORDS)
    const language = rulesFor(word.text, query.language)
    const hasRelatives = language.joins !== undefined || !language.stemsReliably
    return hasRelatives || mayBeStart ? [{ word, language, isUnknown, mayBeStart }] : []
  })
  candidates.sort((a, b) => Number(b.isUnknown) - Number(a.isUnknown) || b.word.text.length - a.word.text.length)
  return candidates.slice(0, MAX_WIDENED)
}

/** A word is taken for a typo only if the site has neither it nor a relative of it. */
export async function widen(
  { word, language, isUnknown, mayBeStart }: WordToWiden,
  reader: TermReader,
  readSpellings: ReadSpellings,
): Promise<Widening> {
  const spelling = word.spelling ?? word.text
  const termOf = (text: string): number => wordOf(text, language).term
  const variants = new Map<number, number>()
  for (const { word: other, kind } of await relativesOf(spelling, language, readSpellings)) {
    if (variants.size === MAX_VARIANTS) break
    if (kind === 'completion' && !mayBeStart) continue
    const term = termOf(other)
    if (term !== word.term && !variants.has(term)) variants.set(term, WEIGHTS[isUnknown ? 'inflection' : kind])
  }
  // The vocabulary also has the words of hidden pages, so only a term's list tells whether this visitor can find it.
  if (!isUnknown || (await reader.findsAny([...variants.keys()]))) return { variants }
  for (const correction of (await correctionsOf(spelling, readSpellings)).slice(0, MAX_TRIED_CORRECTIONS)) {
    if (await reader.findsAny(correction.split(' ').map(termOf))) return { variants, correction }
  }
  return { variants }
}
