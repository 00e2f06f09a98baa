// Turns one written word or identifier into terms.
import { fold, lowerCase } from './fold.ts'
import { detached, hashOf } from './hash.ts'
import { type Language, rulesFor } from './languages.ts'
import { stemOf } from './stemmers.ts'

export interface Stem {
  readonly term: number
  /** Tells apart the words that have this term, such as HTTP and HTTPS. It is the word's length, modulo `FORMS`. */
  readonly form: number
}

/** Its own term is that of all of it: the same for `task_group`, `TaskGroup` and `taskgroups`. */
export interface Word extends Stem {
  /** The word as it is written. */
  readonly text: string
  /** The words in an identifier, without stop words, or `2.4` for the version `2.4.1`. Empty for a plain word. */
  readonly parts: readonly Stem[]
  /** The term of `-p` or `--patch` with its dashes. */
  readonly flag?: number
  readonly isStopWord: boolean
  /** The word as the site's vocabulary lists it, if it is one that the vocabulary takes. */
  readonly spelling?: string
}

/** An entry in the index has one bit for each form. */
export const FORMS = 8
const PART_BOUNDARY = /[_-]+|(?<=[\p{Ll}\d])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u
const ASCII_PART_BOUNDARY = /[_-]+|(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/
const PLAIN = /^[A-Za-z][a-z]*$/
/** A number, or a version with or without its `v`. The groups of `v2.4.1-beta` are `2.4`, `.1` and `-beta`. */
const VERSION = /^[vV]?(\d+$|\d+\.\d+)((?:\.\d+)*)(.+)?$/
const ACRONYM_IN_PLURAL = /^[A-Z]{2,}s$/
/** Arabic and Hebrew write no short vowels, so their words are shorter. */
const SPELLED = /^(?:[\p{L}\p{M}]{4,40}|[\u05D0-\u06FF]{3})$/u
const ASCII_SPELLED = /^[a-z]{4,40}$/
const NO_PARTS: readonly Stem[] = []

export function wordOf(written: string, pageLanguage: Language): Word {
  const language = rulesFor(written, pageLanguage)
  const text = detached(written)
  if (PLAIN.test(text)) return plainWord(text, text.toLowerCase(), language)
  if (ACRONYM_IN_PLURAL.test(text)) return plainWord(text, text.slice(0, -1).toLowerCase(), language)
  const version = VERSION.exec(text)
  if (!version) return compositeWord(text, language)
  const [, release = '', patch = '', suffix] = version
  const parts = [...(suffix ? [release + patch] : []), ...(patch ? [release] : [])]
  return {
    text,
    term: hashOf(release + patch + (suffix ?? '')),
    form: 0,
    parts: parts.map((part) => ({ term: hashOf(part), form: 0 })),
    flag: undefined,
    isStopWord: false,
    spelling: undefined,
  }
}

/** A word that has no other forms, such as a number or a pair of Chinese characters. */
export function literalWord(text: string, isStopWord = false): Word {
  return { text, term: hashOf(text), form: 0, parts: NO_PARTS, flag: undefined, isStopWord, spelling: undefined }
}

/** Most words are plain, and need none of the work below. */
function plainWord(text: string, lower: string, language: Language): Word {
  return {
    text,
    term: hashOf(stemOf(lower, language)),
    form: lower.length % FORMS,
    parts: NO_PARTS,
    flag: undefined,
    isStopWord: language.stopWords.has(lower),
    spelling: lower.length >= 4 && lower.length <= 40 ? lower : undefined,
  }
}

function compositeWord(text: string, language: Language): Word {
  const unescaped = text.includes('\\') ? text.replaceAll('\\', '') : text
  // Patterns with Unicode properties are several times slower, and most identifiers are ASCII.
  const isAscii = /^[ -~]*$/.test(text)
  const pieces = unescaped
    .split(isAscii ? ASCII_PART_BOUNDARY : PART_BOUNDARY)
    .filter(Boolean)
    .map(lowerCase)
  const joined = pieces.join('') || unescaped
  const folded = fold(joined)
  const isFlag = /^--?\w/.test(unescaped)
  const isMeant = (piece: string): boolean => !language.stopWords.has(fold(piece))
  return {
    text,
    term: hashOf(stemOf(joined, language)),
    form: folded.length % FORMS,
    parts: pieces.length > 1 ? pieces.filter(isMeant).map((piece) => partOf(piece, language)) : NO_PARTS,
    flag: isFlag ? hashOf(unescaped) : undefined,
    isStopWord: pieces.length === 1 && !/[_-]/.test(unescaped) && language.stopWords.has(folded),
    spelling: (isAscii ? ASCII_SPELLED : SPELLED).test(joined) ? joined : undefined,
  }
}

function partOf(piece: string, language: Language): Stem {
  return { term: hashOf(stemOf(piece, language)), form: fold(piece).length % FORMS }
}
