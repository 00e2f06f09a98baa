// Looks a query's terms up in the index, and finds other words for those that the site lacks.
import type { IndexReader } from './index-reader.ts'
import { readPastedError } from './pasted-error.ts'
import { type ParsedQuery, parseQuery, type QueryTerm } from './query-terms.ts'
import type { Scope } from './scope.ts'
import { isSurelyTypo } from './similar-words.ts'
import type { Corrections } from './term-lists.ts'
import { type ReadTerm, TermReader } from './term-reader.ts'
import { rarity } from './weights.ts'
import { MAX_VARIANTS, widen, wordsToWiden } from './widen.ts'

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

export async function lookUp(
  asked: string,
  scope: Scope,
  index: IndexReader,
  corrections: Corrections,
): Promise<FoundQuery> {
  const error = readPastedError(asked)
  const incidental = [...(error?.values ?? []), ...(scope.version ? [scope.version] : [])]
  const reader = new TermReader(index, corrections)
  let text = (error?.message ?? asked).trim().slice(0, MAX_CHARACTERS)
  const written = parseQuery(text, scope.languages, incidental)
  const writtenTerms = await reader.read(written)
  const guesses = new Map<string, string>()
  const toWiden = wordsToWiden(written, writtenTerms)
  if (toWiden.length === 0) return { ...written, terms: withWorth(writtenTerms, written, index), guesses }

  reader.extend(MAX_VARIANTS)
  const variantsOf = new Map<string, ReadonlyMap<number, number>>()
  for (const each of toWiden) {
    const { variants, correction } = await widen(each, reader, (key) => index.spellings(key))
    const { text: word, parts } = each.word
    variantsOf.set(word, variants)
    if (!correction) continue
    if (!isSurelyTypo(each.word.spelling ?? word, correction))
      for (const piece of correction.split(' ')) guesses.set(piece, word)
    // An identifier stays beside its correction, since its parts may be right as they are.
    text = replaceWord(text, word, parts.length > 0 ? `${correction} ${word}` : correction)
    if (parts.length > 0) incidental.push(word)
  }
  const query = parseQuery(text, scope.languages, incidental)
  const variantTerms = query.words.flatMap(({ word, weight }, at) =>
    Array.from(variantsOf.get(word.text) ?? [], ([term, share]): QueryTerm => {
      return { term, weight: weight * share, role: 'variant', word: at }
    }),
  )
  const terms = await reader.read({ ...query, terms: [...query.terms, ...variantTerms] })
  return { ...query, terms: withWorth(terms, query, index), guesses }
}

function replaceWord(text: string, word: string, replacement: string): string {
  return text.replace(/[\w\u00C0-\u1FFF-]+/g, (each) => (each === word ? replacement : each))
}

/** A word and its variants share the counts of the most frequent one, or a rare variant would outrank the word. */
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
    // If the site lacks a filler word such as "thanks", that must not count against its results.
    const isIrrelevant = list.pages === 0 && words[each.word]?.label === undefined
    return { worth: isIrrelevant ? 0 : each.weight * rarity(list.passages, index.manifest.passages), ...each, list }
  })
}
