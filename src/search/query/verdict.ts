// Judges whether the passages that are shown answer the query.
import type { FoundQuery } from './look-up.ts'
import type { Candidate } from './rank.ts'

export function hasName({ terms }: FoundQuery, candidate: Candidate): boolean {
  return terms.some(({ role }, at) => role === 'name' && candidate.terms & (1 << at))
}

/** The largest share of the query's worth that one of the passages has. */
export function confidenceOf({ terms }: FoundQuery, shown: readonly Candidate[]): number {
  const worthOf = (bits: number): number =>
    terms.reduce((sum, { role, worth }, at) => sum + (role !== 'name' && bits & (1 << at) ? worth : 0), 0)
  const whole = terms.reduce((sum, { role, worth }) => sum + (role === 'word' || role === 'part' ? worth : 0), 0)
  return Math.min(1, Math.max(0, ...shown.map((candidate) => worthOf(candidate.terms) / (whole || 1))))
}

export function unmatchedWords({ words, terms }: FoundQuery, shown: readonly Candidate[]): string[] {
  const seen = shown.reduce((bits, candidate) => bits | candidate.terms, 0)
  const isMatched = (index: number): boolean => terms.some(({ word }, at) => word === index && seen & (1 << at))
  return [...new Set(words.filter((word, at) => !word.isStopWord && !isMatched(at)).map(({ text }) => text))]
}
