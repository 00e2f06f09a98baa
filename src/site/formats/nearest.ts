import { pageIdentity } from '../paths.ts'
import type { Entry } from '../store/entry.ts'

const MAX_SUGGESTIONS = 5
const MIN_SCORE = 0.45

interface Likeness {
  /** The pairs of adjacent characters in the whole path and in its last segment, sorted. */
  readonly path: Uint32Array
  readonly name: Uint32Array
  readonly letters: Uint32Array
}

const likenesses = new WeakMap<Entry, Likeness>()

function likenessOf(path: string): Likeness {
  const plain = pageIdentity(path).slice(-200).toLowerCase().replace(/[_ ]/g, '-')
  const name = plain.slice(plain.lastIndexOf('/') + 1)
  return { path: grams(`${plain}/`, 2), name: grams(`/${name}/`, 2), letters: grams(name, 1) }
}

function grams(text: string, size: 1 | 2): Uint32Array {
  const codes = new Uint32Array(text.length + 1 - size)
  for (let at = 0; at < codes.length; at++) codes[at] = (text.charCodeAt(at) << 16) | text.charCodeAt(at + size - 1)
  return codes.sort()
}

/** The Sørensen–Dice coefficient of two sorted lists: 1 when they are equal, 0 when they share nothing. */
function overlap(a: Uint32Array, b: Uint32Array): number {
  let shared = 0
  for (let i = 0, j = 0; i < a.length && j < b.length; ) {
    const difference = (a[i] as number) - (b[j] as number)
    if (difference === 0) shared++
    if (difference <= 0) i++
    if (difference >= 0) j++
  }
  return (2 * shared) / (a.length + b.length || 1)
}

/**
 * The pages that a missing path most likely meant, best first. The last segment counts most, as it survives a
 * move to another section; its letters count apart from their order, as a typo often swaps two.
 */
export function nearestPages(path: string, entries: readonly Entry[]): Entry[] {
  const wanted = likenessOf(path)
  const scored: { entry: Entry; score: number }[] = []
  for (const entry of entries) {
    const known = likenesses.get(entry) ?? likenessOf(entry.path)
    likenesses.set(entry, known)
    const letters = overlap(wanted.letters, known.letters)
    const name = Math.max(overlap(wanted.name, known.name), letters === 1 ? 0.8 : 0)
    const score = 0.35 * overlap(wanted.path, known.path) + 0.4 * name + 0.25 * letters
    if (score >= MIN_SCORE) scored.push({ entry, score })
  }
  scored.sort((a, b) => b.score - a.score)
  const floor = (scored[0]?.score ?? 0) - 0.2
  return scored.slice(0, MAX_SUGGESTIONS).flatMap(({ entry, score }) => (score >= floor ? [entry] : []))
}
