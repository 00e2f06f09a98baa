// Finds the site's words that a word of the query may stand for.
import { endKey, startKey } from '../format/layout.ts'
import { fold } from '../terms/fold.ts'
import type { Language } from '../terms/languages.ts'
import { stemOf } from '../terms/stemmers.ts'
import type { VocabularyWord } from './index-reader.ts'

/** Gives the words that the vocabulary lists with a key, commonest first. */
export type ReadSpellings = (key: number) => Promise<readonly VocabularyWord[]>

export interface Relative {
  readonly word: string
  /** An `inflection` is the same word in another form. A `compound` has it as a part, and a `completion` starts with it. */
  readonly kind: 'inflection' | 'compound' | 'completion'
}

const MIN_TYPO = 5
const TWO_EDITS_FROM = 9
const MIN_PIECE = 4
/** An ending or a particle has up to this many letters. */
const MAX_AFFIX = 3

/** The words that have this one in them or are another form of it, best first. */
export async function relativesOf(spelling: string, language: Language, read: ReadSpellings): Promise<Relative[]> {
  const word = fold(spelling)
  const stem = stemOf(spelling, language)
  // A stem that is not a start of its word, as in Arabic, cannot be looked for in other words.
  const root = word.startsWith(stem) && stem.length >= MIN_PIECE ? stem : word
  const [sameStart, sameEnd] = await Promise.all([
    read(startKey(word)),
    language.joins ? read(endKey(language.joins === 'words' ? root : word)) : [],
  ])
  const kindOf = (other: string): Relative['kind'] | undefined => {
    if (other === word || (!language.stemsReliably && differInEnding(word, other))) return 'inflection'
    if (language.joins === 'particles' && differInParticle(word, other)) return 'inflection'
    const isLonger = other.length >= root.length + MIN_PIECE
    if (language.joins === 'words' && isLonger && root.length >= MIN_PIECE && other.includes(root)) return 'compound'
    return other.startsWith(word) ? 'completion' : undefined
  }
  const relatives: Relative[] = []
  for (const other of sameEnd === sameStart ? sameStart : [...sameStart, ...sameEnd]) {
    const kind = kindOf(other.folded)
    if (kind) relatives.push({ word: other.word, kind })
  }
  return relatives.sort((a, b) => Number(b.kind === 'inflection') - Number(a.kind === 'inflection'))
}

function differInEnding(a: string, b: string): boolean {
  let same = 0
  while (same < a.length && a[same] === b[same]) same++
  return same >= MIN_PIECE && Math.max(a.length, b.length) - same <= MAX_AFFIX
}

function differInParticle(a: string, b: string): boolean {
  return (
    Math.abs(a.length - b.length) <= MAX_AFFIX && Math.min(a.length, b.length) >= 3 && (a.endsWith(b) || b.endsWith(a))
  )
}

/** Corrections for a word that the site lacks, likeliest first: a similar word, or the two words of a compound. */
export async function correctionsOf(spelling: string, read: ReadSpellings): Promise<string[]> {
  const word = fold(spelling)
  if (word.length < MIN_TYPO) return []
  const [sameStart, sameEnd] = await Promise.all([read(startKey(word)), read(endKey(word))])
  const near = (edits: number): string[] =>
    [...sameStart, ...sameEnd]
      .filter(({ folded }) => folded !== word && isWithinEdits(word, folded, edits))
      .map((other) => other.word)
  const likeliest = [...near(1), ...splitCompound(word, sameStart, sameEnd)]
  return [...new Set(word.length >= TWO_EDITS_FROM ? [...likeliest, ...near(2)] : likeliest)]
}

/** German puts up to two letters between the two words, as in "Zeitzonen-einstellung" or "Sicherung-s-kopie". */
function splitCompound(
  word: string,
  sameStart: readonly VocabularyWord[],
  sameEnd: readonly VocabularyWord[],
): string[] {
  const heads = sameStart.filter(({ folded }) => folded.length >= MIN_PIECE && word.startsWith(folded))
  const tails = sameEnd.filter(({ folded }) => folded.length >= MIN_PIECE && word.endsWith(folded))
  const areItsParts = ({ folded: head }: VocabularyWord, { folded: tail }: VocabularyWord): boolean =>
    head.length + tail.length <= word.length && /^e?[ns]?$/.test(word.slice(head.length, -tail.length))
  return heads.flatMap((head) =>
    tails.filter((tail) => areItsParts(head, tail)).map((tail) => `${head.word} ${tail.word}`),
  )
}

/** An edit adds, drops or changes a letter, or swaps two neighbours. */
function isWithinEdits(a: string, b: string, edits: number): boolean {
  if (Math.abs(a.length - b.length) > edits) return false
  if (a === b || edits === 0) return a === b
  let same = 0
  while (a[same] === b[same]) same++
  const rest = (fromA: number, fromB: number): boolean =>
    isWithinEdits(a.slice(same + fromA), b.slice(same + fromB), edits - 1)
  return rest(1, 1) || rest(1, 0) || rest(0, 1) || (a[same] === b[same + 1] && a[same + 1] === b[same] && rest(2, 2))
}

/**
 * Whether a correction can be trusted. A short word is one letter from many others, as "docker" is from "locker",
 * so it counts as a typo only if it has the same letters, or lacks one in its middle.
 */
export function isSurelyTypo(spelling: string, correction: string): boolean {
  const [word, meant] = [fold(spelling), fold(correction)]
  const letters = (text: string): string => [...new Set(text)].sort().join('')
  const hasSameEnds = word[0] === meant[0] && word.at(-1) === meant.at(-1)
  if (meant.includes(' ')) return word.length >= TWO_EDITS_FROM
  if (letters(word) === letters(meant) || (hasSameEnds && meant.length === word.length + 1)) return true
  return word.length >= 7 && word[0] === meant[0] && (word.length >= 11 || isWithinEdits(word, meant, 1))
}
