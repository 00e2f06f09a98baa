const SLOT_BITS = 12
const MAX_ENTRIES = 2 ** SLOT_BITS
/** Longer keys are not kept, which holds a full cache to 2 MiB of header text. */
const MAX_KEY_LENGTH = 512
/** The positions, counted from the end of the User-Agent, where browsers have their version digits. */
const SAMPLED = [3, 4, 7, 8, 17, 19, 21, 22, 28, 29]

type CacheEntry<Result> = { key: string; result: Result }

/**
 * Remembers a pure function's results for recent User-Agents, in bounded memory.
 * A `Map` hashes the whole of each request's string, which takes longer than the rest of detection, so a
 * table in front of it guesses the entry from a few characters. A wrong guess only falls back on the `Map`.
 * When 100 browsers make most of the traffic, detection takes about 60% longer without the table.
 */
export function memoize<Result>(compute: (key: string) => Result): (key: string) => Result {
  const entries = new Map<string, CacheEntry<Result>>()
  const guesses: (CacheEntry<Result> | undefined)[] = new Array(MAX_ENTRIES).fill(undefined)

  function entryFor(key: string): CacheEntry<Result> {
    const known = entries.get(key)
    if (known) return known
    if (entries.size === MAX_ENTRIES) {
      entries.clear()
      guesses.fill(undefined)
    }
    const entry = { key, result: compute(key) }
    entries.set(key, entry)
    return entry
  }

  return (key: string): Result => {
    if (key.length > MAX_KEY_LENGTH) return compute(key)
    const slot = slotOf(key)
    const guess = guesses[slot]
    if (guess !== undefined && guess.key === key) return guess.result
    const entry = entryFor(key)
    guesses[slot] = entry
    return entry.result
  }
}

function slotOf(key: string): number {
  let hash = key.length
  for (let index = 0; index < SAMPLED.length; index++) {
    const at = key.length - (SAMPLED[index] as number)
    if (at < 0) break
    hash = (Math.imul(hash, 31) + key.charCodeAt(at)) | 0
  }
  return Math.imul(hash, 0x9e3779b1) >>> (32 - SLOT_BITS)
}
