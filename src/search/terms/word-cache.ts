// Remembers recent words, so that a text's words are neither sliced from it nor stemmed again.
import type { Language } from './languages.ts'
import { type Word, wordOf } from './word.ts'

/** A query has few words, and on an edge platform it would notice the time that a large cache takes to make. */
const FIRST_SLOTS = 2 ** 8
const MAX_SLOTS = 2 ** 16
const caches = new Map<Language, WordCache>()

export class WordCache {
  readonly #language: Language
  #words = new Array<Word | undefined>(FIRST_SLOTS).fill(undefined)
  /** Two hashes of the word in each slot. Together they make a false match too rare to meet. */
  #hashes = new Int32Array(2 * FIRST_SLOTS)
  #learned = 0

  constructor(language: Language) {
    this.#language = language
  }

  /** The word in a range of a text. The scanner has made the two hashes while it read that range. */
  wordAt(text: string, start: number, end: number, hash: number, otherHash: number): Word {
    // A word has two slots to choose from, so that two frequent words seldom push each other out.
    const first = (hash ^ (hash >>> 15)) & (this.#words.length - 1)
    const slot = this.#hashes[2 * first] === hash ? first : first ^ 1
    const known = this.#words[slot]
    if (known !== undefined && this.#hashes[2 * slot] === hash && this.#hashes[2 * slot + 1] === otherHash) return known
    return this.#learn(text.slice(start, end), this.#words[first] === undefined ? first : slot, hash, otherHash)
  }

  #learn(written: string, slot: number, hash: number, otherHash: number): Word {
    const word = wordOf(written, this.#language)
    this.#words[slot] = word
    this.#hashes[2 * slot] = hash
    this.#hashes[2 * slot + 1] = otherHash
    if (++this.#learned === FIRST_SLOTS) this.#startLarge()
    return word
  }

  #startLarge(): void {
    this.#words = new Array<Word | undefined>(MAX_SLOTS).fill(undefined)
    this.#hashes = new Int32Array(2 * MAX_SLOTS)
  }
}

export function wordCacheFor(language: Language): WordCache {
  const cache = caches.get(language) ?? new WordCache(language)
  caches.set(language, cache)
  return cache
}
