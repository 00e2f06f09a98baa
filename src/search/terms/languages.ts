// What is known of each language: its stop words, its stemmer, and whether it writes several words as one.
import { STOP_WORDS } from './stop-words.ts'

export interface Language {
  readonly code: string
  readonly stopWords: ReadonlySet<string>
  /** The name of its Snowball stemmer, if it needs one loaded. */
  readonly snowball?: string
  /** False if its stemmer leaves some forms of a word apart, so that a search also looks for words that start alike. */
  readonly stemsReliably: boolean
  /** A language joins words into compounds, as German does, or joins particles to their front, as Arabic does. */
  readonly joins?: 'words' | 'particles'
  readonly isLatin: boolean
}

/** Snowball's names. Languages that are not here have a plain rule, in stemmers.ts. */
const SNOWBALL: Readonly<Record<string, string>> = {
  ...{ ar: 'arabic', ca: 'catalan', cs: 'czech', da: 'danish', de: 'german', es: 'spanish', eu: 'basque' },
  ...{ fi: 'finnish', fr: 'french', ga: 'irish', hu: 'hungarian', hy: 'armenian', it: 'italian', nl: 'dutch' },
  ...{ no: 'norwegian', pt: 'portuguese', ro: 'romanian', ru: 'russian', sl: 'slovene', sv: 'swedish' },
  ...{ ta: 'tamil', tr: 'turkish' },
}
const codes = (list: string): string[] => list.split(' ')
const LATIN_WITHOUT_STEMMER = codes('pl sk hr bs az et lt lv is sq cy id')
const NOT_LATIN = codes('ar hy ru ta uk be bg mk sr el he fa ur hi bn mr ka')
const UNRELIABLE_STEMMERS = codes('cs sl tr fi hu')
const JOINS_WORDS = codes('de nl sv da no fi hu et is')
const JOINS_PARTICLES = codes('ar he fa')
const CLOSE_RELATIVES: Readonly<Record<string, string>> = { nb: 'no', nn: 'no', gl: 'pt', af: 'nl', ms: 'id', iw: 'he' }

function language(code: string): Language {
  const snowball = SNOWBALL[code]
  return {
    code,
    stopWords: new Set(STOP_WORDS[code]?.match(/\S+/g)),
    snowball,
    stemsReliably: code === 'en' || (snowball !== undefined && !UNRELIABLE_STEMMERS.includes(code)),
    joins: JOINS_WORDS.includes(code) ? 'words' : JOINS_PARTICLES.includes(code) ? 'particles' : undefined,
    isLatin: !NOT_LATIN.includes(code),
  }
}

/** It also reads the Latin words on pages in other scripts, and any language that is not known here. */
export const ENGLISH: Language = language('en')
/** It reads the words in other scripts on a page in Latin letters. */
const FOREIGN_SCRIPT: Language = language('other')
const LANGUAGES: ReadonlyMap<string, Language> = new Map(
  ['en', ...Object.keys(SNOWBALL), ...LATIN_WITHOUT_STEMMER, ...NOT_LATIN].map((code) => [
    code,
    code === 'en' ? ENGLISH : language(code),
  ]),
)

/** A language tag in lower case and with hyphens, as `pt-br`. */
export function normalTag(tag: string): string {
  return tag.trim().toLowerCase().replaceAll('_', '-').slice(0, 35)
}

export function languageOf(tag: string): Language {
  const [code = ''] = normalTag(tag).split('-')
  return LANGUAGES.get(code) ?? LANGUAGES.get(CLOSE_RELATIVES[code] ?? '') ?? ENGLISH
}

/** The language by whose rules a word on a page is read. That is not the page's if the word is in another script. */
export function rulesFor(word: string, pageLanguage: Language): Language {
  const first = word.charCodeAt(0)
  // This range runs from Greek to Georgian, and includes Cyrillic, Hebrew, Arabic and the scripts of India.
  const isLatin = first < 0x370 || first >= 0x1100
  if (isLatin === pageLanguage.isLatin) return pageLanguage
  return isLatin ? ENGLISH : FOREIGN_SCRIPT
}

const LANGUAGES_BY_STOP_WORD = new Map<string, Language[]>()
for (const code of Object.keys(STOP_WORDS)) {
  const each = languageOf(code)
  for (const word of each.stopWords) {
    LANGUAGES_BY_STOP_WORD.set(word, [...(LANGUAGES_BY_STOP_WORD.get(word) ?? []), each])
  }
}

export const isAnyStopWord = (word: string): boolean => LANGUAGES_BY_STOP_WORD.has(word)

/** The language with the most stop words among `words`, if it has at least `margin` more than the expected one. */
export function likeliestLanguage(words: readonly string[], expected: Language, margin: number): Language {
  const counts = new Map<Language, number>()
  for (const word of new Set(words)) {
    for (const each of LANGUAGES_BY_STOP_WORD.get(word) ?? []) counts.set(each, (counts.get(each) ?? 0) + 1)
  }
  let [best, most] = [expected, (counts.get(expected) ?? 0) + margin - 1]
  for (const [each, count] of counts) if (count > most) [best, most] = [each, count]
  return best
}
