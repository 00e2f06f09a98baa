// Collects the results of a query, without those that repeat an earlier one.
import { hashOf } from '../terms/hash.ts'
import type { ShownPassage } from './shown-page.ts'

/** A passage repeats another if they have this share of their words in common. */
const REPEAT_LIKENESS = 0.8
const SET_BITS = 12
const LINK_TARGET = /\]\([^\s)]*\)/g
/** In text without spaces, a clause counts as a word. */
const BETWEEN_WORDS = /[\0- 。，、]+/

export class ChosenPassages {
  readonly shown: ShownPassage[] = []
  readonly #wordSets: ReadonlySet<number>[] = []

  addUnlessRepeated(passage: ShownPassage): void {
    if (this.shown.some((other) => overlap(passage, other))) return
    const words = wordSet(passage.hit.text)
    if (this.#wordSets.some((other) => areAlike(words, other))) return
    this.shown.push(passage)
    this.#wordSets.push(words)
  }
}

function overlap(a: ShownPassage, b: ShownPassage): boolean {
  return a.hit.path === b.hit.path && a.start < b.end && b.start < a.end
}

/** The hashes of a text's words. */
function wordSet(markdown: string): Set<number> {
  const hashes = new Set<number>()
  for (const word of new Set(markdown.replace(LINK_TARGET, ' ').split(BETWEEN_WORDS)))
    if (word) hashes.add(hashOf(word) >>> (32 - SET_BITS))
  return hashes
}

/** It stops as soon as too many of the words differ, which is early for most pairs. */
function areAlike(a: ReadonlySet<number>, b: ReadonlySet<number>): boolean {
  let both = a.size
  for (const hash of a) if (!b.has(hash) && --both / a.size < REPEAT_LIKENESS) return false
  return both / (a.size + b.size - both) >= REPEAT_LIKENESS
}
