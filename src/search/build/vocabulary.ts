// The site's words, among which a search looks for what a typo, a word's start or a part of a compound stands for.
import type { PageTerms } from '../analyse/analyse-page.ts'
import { endKey, PART, shardOf, startKey } from '../format/layout.ts'
import { fold } from '../terms/fold.ts'
import { detached } from '../terms/hash.ts'
import { languageOf } from '../terms/languages.ts'

const MAX_WORDS = 250_000
const MAX_BITS = 7
const WORDS_PER_PART = 1000
const MIN_COMPOUND = 8

interface CountedWord {
  readonly word: string
  pages: number
}

export class Vocabulary {
  readonly #words = new Map<number, CountedWord>()
  readonly #buckets: CountedWord[][] = Array.from({ length: 2 ** MAX_BITS }, () => [])

  /** There are 2 to this power parts. */
  get bits(): number {
    return Math.min(MAX_BITS, Math.ceil(Math.log2(Math.max(1, this.#words.size / WORDS_PER_PART))))
  }

  /** Adds one page's words. Most are known already, so they are looked up by number and never cut from the text. */
  add({ spellings, spellingKeys, rules }: PageTerms): void {
    for (let index = 0, start = 0; index < spellingKeys.length; index++) {
      const end = spellings.indexOf(' ', start) + 1 || spellings.length + 1
      const key = spellingKeys[index] as number
      const known = this.#words.get(key)
      if (known) known.pages++
      else if (this.#words.size < MAX_WORDS) this.#addNew(key, detached(spellings.slice(start, end - 1)), rules)
      start = end
    }
  }

  /** Each part lists its words with the commonest first. Counts are rounded, so that an edit seldom moves a word. */
  *parts(): Generator<[string, Uint8Array]> {
    const perPart = 2 ** (MAX_BITS - this.bits)
    for (let index = 0; index < 2 ** this.bits; index++) {
      const words = [...new Set(this.#buckets.slice(index * perPart, (index + 1) * perPart).flat())]
      words.sort((a, b) => Math.clz32(a.pages) - Math.clz32(b.pages))
      yield [PART.spellings(index), new TextEncoder().encode(words.map(({ word }) => word).join(' '))]
    }
  }

  #addNew(number: number, word: string, rules: string): void {
    const counted = { word, pages: 1 }
    const folded = fold(word)
    const keys = [startKey(folded), endKey(folded)]
    // A compound is looked up by the end of its last word's stem, which an ending of one or two letters may follow.
    if (rules !== 'en' && folded.length >= MIN_COMPOUND && languageOf(rules).joins === 'words')
      keys.push(endKey(folded.slice(0, -1)), endKey(folded.slice(0, -2)))
    this.#words.set(number, counted)
    for (const key of keys) this.#buckets[shardOf(key, MAX_BITS)]?.push(counted)
  }
}
