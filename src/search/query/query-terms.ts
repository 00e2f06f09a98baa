// Turns a query into the terms to look for.
import { fold } from '../terms/fold.ts'
import { type Language, likeliestLanguage } from '../terms/languages.ts'
import { literalTerm, memberStem, nameStem, QUALIFIED_NAMES, segmentsOf, wordsOf } from '../terms/names.ts'
import { scannerFor } from '../terms/scan.ts'
import { type Word, wordOf } from '../terms/word.ts'
import { type QueryWord, queryWords } from './query-words.ts'
import { WEIGHTS } from './weights.ts'

export interface QueryTerm {
  readonly term: number
  /** The form in which the query writes it. Other forms count less. Without one, all count alike. */
  readonly form?: number
  /** Matches this form alone, `always` or only `if found` on the site. That keeps HTTPS from matching HTTP. */
  readonly onlyInForm?: 'always' | 'if found'
  readonly weight: number
  /**
   * A `part` is a word inside an identifier. A `variant` stands in for a word: its stem in another language of the
   * site, or a longer word that has it. A `name` matches a section that is called what the query asks for.
   */
  readonly role: 'word' | 'part' | 'variant' | 'name'
  /** True for a name that stands for all of the query. */
  readonly isWholeQuery?: boolean
  /** The index of the query's word that it comes from, or -1 for a name. */
  readonly word: number
  /** If given, the term counts only on pages whose terms were made by the rules of these languages. */
  readonly rules?: readonly string[]
}

export interface ParsedQuery {
  readonly language: Language
  readonly words: readonly QueryWord[]
  readonly terms: readonly QueryTerm[]
  /** The terms that follow each other. */
  readonly pairs: readonly (readonly [number, number])[]
}

const MAX_NAME_WORDS = 10
const MAX_QUALIFIED_NAMES = 2
/** In a query of up to this many words, a stop word is likely to be meant, as in "with statement". */
const FEW_WORDS = 3

/** `languages` are those of the pages that are searched, with the main one first. */
export function parseQuery(
  text: string,
  languages: readonly [Language, ...Language[]],
  incidental: readonly string[],
): ParsedQuery {
  const likeliest = likeliestLanguage(fold(text).split(/\s+/), languages[0], 1)
  const language = languages.includes(likeliest) ? likeliest : languages[0]
  const others = languages.filter((each) => each !== language)
  const words = queryWords(text, language, incidental)
  const keepsStopWords = words.length <= FEW_WORDS || words.every(({ word }) => word.isStopWord)
  const isShouted = words.length > FEW_WORDS && text === text.toUpperCase()
  const terms: QueryTerm[] = []
  for (const [index, { word, weight }] of words.entries()) {
    const { term, form, flag, parts } = word
    if (word.isStopWord && !keepsStopWords) continue
    if (flag !== undefined) terms.push({ term: flag, weight, role: 'word', word: index })
    const share = flag === undefined ? 1 : WEIGHTS.part
    const onlyInForm = isShouted ? undefined : formRuleOf(word)
    terms.push({ term, form, onlyInForm, weight: weight * share, role: 'word', word: index })
    for (const part of parts) terms.push({ term: part.term, weight: weight * WEIGHTS.part, role: 'part', word: index })
    for (const [other, rules] of word.isStopWord ? [] : termsInLanguages(word, others)) {
      terms.push({ term: other, weight, role: 'variant', word: index, rules })
    }
  }
  // A name such as `os path` can look like another language, so it is also read in the main one.
  for (const each of new Set([language, languages[0]])) terms.push(...nameTerms(text, each))
  terms.push(...memberTerms(text))
  const sequences = [language, ...others].map((each) =>
    words.map(({ word }) => (word.spelling && each !== language ? wordOf(word.text, each) : word)),
  )
  return { language, words, terms, pairs: sequences.flatMap(neighbours) }
}

/** A stemmer mistakes the S of an acronym such as HTTPS for a plural. In lower case, as in "pdfs", it may be one. */
function formRuleOf({ text }: Word): QueryTerm['onlyInForm'] {
  if (/^(?:[a-z]?[A-Z]{2,9}S|iOS)$/.test(text)) return 'always'
  return /^[b-df-hj-np-tv-xz]{2,}s$/.test(text) ? 'if found' : undefined
}

/** The terms that stand for the whole query as the name of a section. */
function nameTerms(text: string, language: Language): QueryTerm[] {
  const name = asName(text)
  const words = wordsOf(name, scannerFor(language))
  if (words.length === 0 || words.length > MAX_NAME_WORDS) return []
  const common = { role: 'name', word: -1, isWholeQuery: true } as const
  const onlyInForm = words.some(formRuleOf) ? 'always' : undefined
  const terms: QueryTerm[] = [{ ...common, ...nameStem(words), onlyInForm, weight: WEIGHTS.wholeName }]
  if (!/\s/.test(name)) terms.push({ ...common, term: literalTerm(name), weight: WEIGHTS.literalName })
  return terms
}

/** The terms for the qualified names in a query, such as `Map.get`. One that is the whole query counts most. */
function memberTerms(text: string): QueryTerm[] {
  return (text.match(QUALIFIED_NAMES) ?? []).slice(0, MAX_QUALIFIED_NAMES).flatMap((name): QueryTerm[] => {
    const [owner = '', member] = segmentsOf(name).slice(-2)
    if (member === undefined) return []
    const isWholeQuery = name === asName(text)
    const weight = isWholeQuery ? WEIGHTS.member : WEIGHTS.memberInText
    return [{ ...memberStem(owner, member), onlyInForm: 'if found', weight, role: 'name', word: -1, isWholeQuery }]
  })
}

/** The query without the backticks around it, and without the arguments of a call. */
const asName = (text: string): string => text.replace(/^`|`$/g, '').replace(/(?<=\w)\([^()]*\)$/, '')

function neighbours(words: readonly Word[]): [number, number][] {
  const sequence = words.flatMap((word) => (word.isStopWord ? [] : word.parts.length > 0 ? word.parts : word))
  return sequence.slice(1).map(({ term }, index) => [sequence[index]?.term as number, term])
}

/** A word's other terms on pages in these languages, each with the codes of the languages that give it. */
function termsInLanguages(word: Word, languages: readonly Language[]): Map<number, string[]> {
  const terms = new Map<number, string[]>()
  for (const language of word.text.length > 2 ? languages : []) {
    const { term } = wordOf(word.text, language)
    if (term !== word.term) terms.set(term, [...(terms.get(term) ?? []), language.code])
  }
  return terms
}
