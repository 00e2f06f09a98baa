// Collects the results of a query, without those that repeat an earlier one.
import type { ShownPassage } from './shown-page.ts'

/** A passage repeats another if they have this share of their words in common. */
const REPEAT_LIKENESS = 0.8
const SET_BITS = 12
const LINK_TARGET = /\]\([^\s)]*\)/g
const [SPACE, FULL_STOP, COMMA, LIST_COMMA] = [...' 。，、'].map((character) => character.charCodeAt(0))

export class ChosenPassages {
  readonly shown: ShownPassage[] = []
  readonly #wordSets: Int32Array[] = []

  addUnlessRepeated(passage: ShownPassage): void {
    if (this.shown.some((other) => overlap(passage, other))) return
    const words = wordSet(passage.hit.text)
    if (this.#wordSets.some((other) => likeness(words, other) >= REPEAT_LIKENESS)) return
    this.shown.push(passage)
    this.#wordSets.push(words)
  }
}

function overlap(a: ShownPassage, b: ShownPassage): boolean {
  return a.hit.path === b.hit.path && a.start < b.end && b.start < a.end
}

/** The set of a text's words as bits, one for each hash. Without spaces, a clause counts as a word. */
function wordSet(markdown: string): Int32Array {
  const text = markdown.replace(LINK_TARGET, ' ')
  const set = new Int32Array(2 ** SET_BITS / 32)
  for (let at = 0, hash = 0; at <= text.length; at++) {
    const unit = at < text.length ? text.charCodeAt(at) : 0
    if (unit > (SPACE as number) && unit !== FULL_STOP && unit !== COMMA && unit !== LIST_COMMA) {
      hash = Math.imul(hash ^ unit, 0x9e3779b1)
    } else if (hash !== 0) {
      const bit = hash >>> (32 - SET_BITS)
      set[bit >>> 5] = (set[bit >>> 5] as number) | (1 << bit)
      hash = 0
    }
  }
  return set
}

function likeness(a: Int32Array, b: Int32Array): number {
  let both = 0
  let either = 0
  for (let at = 0; at < a.length; at++) {
    both += bitCount((a[at] as number) & (b[at] as number))
    either += bitCount((a[at] as number) | (b[at] as number))
  }
  return both / either
}

function bitCount(bits: number): number {
  let count = 0
  for (let left = bits; left !== 0; left &= left - 1) count++
  return count
}
