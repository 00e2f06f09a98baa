// Looks a query's terms up in the index, and finds other words for those that the site lacks.
import { type Language, rulesFor } from '../terms/languages.ts'
import { wordOf } from '../terms/word.ts'
import type { IndexReader } from './index-reader.ts'
import { readPastedError } from './pasted-error.ts'
import { type ParsedQuery, parseQuery, type QueryTerm } from './query-terms.ts'
import type { Scope } from './scope.ts'
import { correctionsOf, isSurelyTypo, type ReadSpellings, relativesOf } from './similar-words.ts'
import type { Corrections } from './term-lists.ts'
import { type ReadTerm, TermReader } from './term-reader.ts'
import { rarity, WEIGHTS } from './weights.ts'

export interface FoundTerm extends ReadTerm {
  /** The term's weight in the query, times its rarity among passages. */
  readonly worth: number
}

export interface FoundQuery extends ParsedQuery {
  readonly terms: readonly FoundTerm[]
  /** The corrections that may be wrong, each with the word that was asked for. */
  readonly guesses: ReadonlyMap<string, string>
}

const MAX_CHARACTERS = 1000
/** How many words of a query get other words in their place, and how many others each gets. */
const MAX_REPLACED = 2
const MAX_RELATIVES = 4
const MAX_TRIED_CORRECTIONS = 2
/** In an English query of more words, a word that the site has is not also taken for the start of others. */
const FEW_WORDS = 2
const FEW_PASSAGES = 2

export async function lookUp(
  asked: string,
  scope: Scope,
  index: IndexReader,
  corrections: Corrections,
): Promise<FoundQuery> {
  const error = readPastedError(asked)
  const incidental = [...(error?.values ?? []), ...(scope.version ? [scope.version] : [])]
  const reader = new TermReader(index, corrections)
  const readSpellings: ReadSpellings = (key) => index.spellings(key)
  let text = (error?.message ?? asked).trim().slice(0, MAX_CHARACTERS)
  const first = parseQuery(text, scope.languages, incidental)
  const firstTerms = await reader.read(first)
  reader.extend(MAX_RELATIVES)

  const guesses = new Map<string, string>()
  const variants = new Map<string, Omit<QueryTerm, 'word'>[]>()
  for (const { word, weight, isUnknown, mayBeStart, language } of wordsToWiden(first, firstTerms)) {
    const spelling = word.spelling ?? word.text.toLowerCase()
    const terms = new Map<number, Omit<QueryTerm, 'word'>>()
    for (const relative of await relativesOf(spelling, language, readSpellings)) {
      if (relative.kind === 'completion' && !mayBeStart) continue
      const { term } = wordOf(relative.word, language)
      const share = isUnknown ? WEIGHTS.inflection : WEIGHTS[relative.kind]
      if (term !== word.term && !terms.has(term)) terms.set(term, { term, weight: weight * share, role: 'variant' })
      if (terms.size === MAX_RELATIVES) break
    }
    variants.set(word.text, [...terms.values()])
    if (!isUnknown || (await anyIsFound([...terms.keys()], reader))) continue
    for (const meant of (await correctionsOf(spelling, readSpellings)).slice(0, MAX_TRIED_CORRECTIONS)) {
      const pieces = meant.split(' ')
      if (
        !(await anyIsFound(
          pieces.map((piece) => wordOf(piece, language).term),
          reader,
        ))
      )
        continue
      if (!isSurelyTypo(spelling, meant)) for (const piece of pieces) guesses.set(piece, word.text)
      // An identifier stays beside its correction, since its parts may be right as they are.
      text = replaceWord(text, word.text, word.parts.length > 0 ? `${meant} ${word.text}` : meant)
      if (word.parts.length > 0) incidental.push(word.text)
      break
    }
  }
  if (variants.size === 0) return { ...first, terms: withWorth(firstTerms, first, index), guesses }
  const query = parseQuery(text, scope.languages, incidental)
  const added = query.words.flatMap(
    ({ word }, at) => variants.get(word.text)?.map((each) => ({ ...each, word: at })) ?? [],
  )
  return {
    ...query,
    terms: withWorth(await reader.read({ ...query, terms: [...query.terms, ...added] }), query, index),
    guesses,
  }
}

/** The words for which the vocabulary is searched: those that the site lacks first, and then the longest. */
function wordsToWiden({ words, language: queryLanguage }: ParsedQuery, terms: readonly ReadTerm[]): WordToWiden[] {
  const candidates = words.flatMap(({ word, weight, label }, at) => {
    const own = terms.filter((each) => each.word === at)
    if (
      !label ||
      own.length === 0 ||
      own.some(({ onlyInForm }) => onlyInForm) ||
      !(word.spelling || /^[a-z]{3}$/.test(word.text))
    )
      return []
    const found = own.filter(({ list }) => list.pages > 0)
    // Words with hyphens between them need not stand together on the site.
    const hasAllParts = word.text.includes('-') && word.parts.length > 0 && found.length >= word.parts.length
    const isUnknown = found.every(({ role }) => role === 'part') && !hasAllParts
    const language = rulesFor(word.text, queryLanguage)
    const hasRelatives = language.joins !== undefined || !language.stemsReliably
    const isRare = found.every(({ list }) => list.passages <= FEW_PASSAGES)
    const mayBeStart = isUnknown || (isRare && words.length <= FEW_WORDS && word.parts.length === 0)
    return hasRelatives || mayBeStart ? [{ word, weight, isUnknown, mayBeStart, language }] : []
  })
  candidates.sort((a, b) => Number(b.isUnknown) - Number(a.isUnknown) || b.word.text.length - a.word.text.length)
  return candidates.slice(0, MAX_REPLACED)
}

interface WordToWiden extends Pick<ParsedQuery['words'][number], 'word' | 'weight'> {
  readonly isUnknown: boolean
  readonly mayBeStart: boolean
  readonly language: Language
}

/** The vocabulary also has the words of hidden pages, so only a term's list tells whether this visitor can find it. */
async function anyIsFound(terms: readonly number[], reader: TermReader): Promise<boolean> {
  const read = await reader.read({
    terms: terms.map((term) => ({ term, weight: 1, role: 'word', word: -1 })),
    words: [],
  })
  return read.some(({ list }) => list.pages > 0)
}

function replaceWord(text: string, word: string, replacement: string): string {
  return text.replace(/[\p{L}\p{M}\p{N}_-]+/gu, (each) => (each === word ? replacement : each))
}

/** A word and its variants count as one, as common as the commonest. Otherwise a rare variant would outrank the word. */
function withWorth(terms: readonly ReadTerm[], { words }: ParsedQuery, index: IndexReader): FoundTerm[] {
  const present = terms.filter(({ role, list }) => role !== 'variant' || list.pages > 0)
  return present.map((each) => {
    const family = present.filter(({ role, word }) => word === each.word && (role === 'word' || role === 'variant'))
    const isShared = family.includes(each) && family.some(({ role }) => role === 'variant')
    // A word that the site has keeps its own counts, whatever longer words start with it.
    const counted =
      each.role === 'word' && each.list.pages > 0 ? family.filter((other) => other === each || other.rules) : family
    const most = (count: 'pages' | 'passages'): number => Math.max(...counted.map(({ list }) => list[count]))
    const list = isShared ? { ...each.list, pages: most('pages'), passages: most('passages') } : each.list
    // It says nothing about a site that it lacks a word such as "thanks".
    const isBeside = list.pages === 0 && words[each.word]?.label === undefined
    return { ...each, list, worth: isBeside ? 0 : each.weight * rarity(list.passages, index.manifest.passages) }
  })
}
