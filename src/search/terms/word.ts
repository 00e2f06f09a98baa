// Turns one written word or identifier into terms.
import { fold, lowerCase } from './fold.ts'
import { detached, hashOf } from './hash.ts'
import { ENGLISH, type Language, rulesFor } from './languages.ts'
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
const PLAIN = /^(?:[A-Za-z][a-z]*|[A-Z]+)$/
const ASCII = /^[ -~]*$/
const FLAG = /^--?\w/
/** A number, or a version with or without its `v`. The groups of `v2.4.1-beta` are `2.4`, `.1` and `-beta`. */
const VERSION = /^[vV]?(\d+$|\d+\.\d+)((?:\.\d+)*)(.+)?$/
const ACRONYM_IN_PLURAL = /^[A-Z]{2,}s$/
/** Arabic and Hebrew write no short vowels, so their words are shorter. */
const SPELLED = /^(?:[\p{L}\p{M}]{4,40}|[\u05D0-\u06FF]{3})$/u
const ASCII_SPELLED = /^[a-z]{4,40}$/
const NO_PARTS: readonly Stem[] = []
const MAX_KNOWN_PARTS = 20_000
const knownParts = new Map<string, Word>()

export function wordOf(written: string, pageLanguage: Language): Word {
  const language = rulesFor(written, pageLanguage)
  const text = detached(written)
  const isPlain = PLAIN.test(text)
  if (isPlain || ACRONYM_IN_PLURAL.test(text)) {
    const lower = (isPlain ? text : text.slice(0, -1)).toLowerCase()
    return simpleWord(text, lower, lower, language)
  }
  const version = VERSION.exec(text)
  return version ? versionWord(text, version) : compositeWord(text, language)
}

function versionWord(text: string, version: RegExpExecArray): Word {
  const release = version[1] ?? ''
  const number = release + version[2]
  const parts: Stem[] = []
  if (version[3]) parts.push(literalWord(number))
  if (version[2]) parts.push(literalWord(release))
  const term = hashOf(number + (version[3] ?? ''))
  return { text, term, form: 0, parts, flag: undefined, isStopWord: false, spelling: undefined }
}

/** A word that has no other forms, such as a number or a pair of Chinese characters. */
export function literalWord(text: string, isStopWord = false): Word {
  return { text, term: hashOf(text), form: 0, parts: NO_PARTS, flag: undefined, isStopWord, spelling: undefined }
}

/** A word without parts. Most words are such, and need none of the work below. */
function simpleWord(text: string, lower: string, folded: string, language: Language): Word {
  return {
    text,
    term: hashOf(stemOf(lower, language)),
    form: folded.length % FORMS,
    parts: NO_PARTS,
    flag: undefined,
    isStopWord: language.stopWords.has(folded),
    spelling: lower.length >= 4 && lower.length <= 40 ? lower : undefined,
  }
}

function compositeWord(text: string, language: Language): Word {
  const unescaped = text.includes('\\') ? text.replaceAll('\\', '') : text
  // Patterns with Unicode properties are several times slower, and most identifiers are ASCII.
  const isAscii = ASCII.test(text)
  const pieces = unescaped.split(isAscii ? ASCII_PART_BOUNDARY : PART_BOUNDARY)
  const parts: Stem[] = []
  let joined = ''
  let count = 0
  for (const piece of pieces) {
    if (!piece) continue
    const lower = isAscii ? piece.toLowerCase() : lowerCase(piece)
    const part = pieces.length > 1 ? partOf(lower, language) : undefined
    if (part && !part.isStopWord) parts.push(part)
    joined += lower
    count++
  }
  const folded = isAscii ? joined : fold(joined)
  return {
    text,
    term: hashOf(stemOf(joined || unescaped, language)),
    form: folded.length % FORMS,
    parts: count > 1 ? parts : NO_PARTS,
    flag: FLAG.test(unescaped) ? hashOf(unescaped) : undefined,
    isStopWord: pieces.length === 1 && language.stopWords.has(folded),
    spelling: (isAscii ? ASCII_SPELLED : SPELLED).test(joined) ? joined : undefined,
  }
}

/** The same few thousand words make up most identifiers, so they are stemmed once. */
function partOf(lower: string, language: Language): Word {
  const key = language === ENGLISH ? lower : `${language.code} ${lower}`
  let part = knownParts.get(key)
  if (part) return part
  const text = detached(lower)
  part = simpleWord(text, text, fold(text), language)
  if (knownParts.size === MAX_KNOWN_PARTS) knownParts.clear()
  knownParts.set(detached(key), part)
  return part
}
