import { copyString } from '../copy.ts'

export const MIB = 2 ** 20

/** What a row costs besides its text: its slots in the Map and the arrays, and a string's header. */
const ROW_BYTES = 80

export interface Row<Detail> {
  readonly key: string
  /** The count, which may be too low but is never too high. */
  readonly requests: number
  readonly detail: Detail
}

/** Most requests first, and equal ones by key. */
export const byRequests = (a: Row<unknown>, b: Row<unknown>): number =>
  b.requests - a.requests || (a.key < b.key ? -1 : 1)

/**
 * Counts keys exactly until they fill their memory, and then forgets the rarer half each time.
 * This is the Space-Saving algorithm (Metwally, Agrawal and El Abbadi, 2005), with evictions in batches.
 */
export class TopCounts<Detail = undefined> {
  #maxBytes: number
  readonly #kept: ReadonlySet<string>
  // The rows are stored as parallel arrays, since an object for each row would double the memory.
  #rowOf = new Map<string, number>()
  /** The requests since the key was last added. */
  readonly #requests: number[] = []
  /** An upper bound on the key's requests that were forgotten before it was last added. */
  readonly #forgotten: number[] = []
  readonly #details: Detail[] = []
  #bytes = 0
  #maxError = 0

  /** Details do not count towards `maxBytes`, so leave room for them. Keys in `kept` are never forgotten. */
  constructor(maxBytes: number, kept: ReadonlySet<string> = new Set()) {
    this.#maxBytes = maxBytes
    this.#kept = kept
  }

  /** The most by which a count is too low, where a key without a row counts as 0. */
  get maxError(): number {
    return this.#maxError
  }

  /** Counts one request. `update` computes the row's new detail from its current one. */
  add(key: string, update?: (earlier: Detail | undefined) => Detail): void {
    const row = this.#rowOf.get(key) ?? this.#addRow(copyString(key))
    ;(this.#requests[row] as number)++
    if (update) this.#details[row] = update(this.#details[row])
  }

  sorted(): Row<Detail>[] {
    return Array.from(this.#rowOf, ([key, row]) => ({
      key,
      requests: this.#requests[row] as number,
      detail: this.#details[row] as Detail,
    })).sort(byRequests)
  }

  #addRow(key: string): number {
    // `copyString` replaces a broken surrogate pair, so the copy may equal a key that is already known.
    const known = this.#rowOf.get(key)
    if (known !== undefined) return known
    if (this.#bytes >= this.#maxBytes) this.#forgetRareKeys()
    return this.#append(key, 0, this.#maxError, undefined as Detail)
  }

  #append(key: string, requests: number, forgotten: number, detail: Detail): number {
    const row = this.#rowOf.size
    this.#rowOf.set(key, row)
    this.#requests[row] = requests
    this.#forgotten[row] = forgotten
    this.#details[row] = detail
    if (!this.#kept.has(key)) this.#bytes += ROW_BYTES + Buffer.byteLength(key)
    return row
  }

  #forgetRareKeys(): void {
    // Halve the limit at the first eviction. From then on, forgotten keys also use memory until garbage collection.
    if (this.#maxError === 0) this.#maxBytes /= 2
    const earlier = this.#rowOf
    const upperBound = (row: number): number => (this.#requests[row] as number) + (this.#forgotten[row] as number)
    const bounds: number[] = []
    for (const [key, row] of earlier) if (!this.#kept.has(key)) bounds.push(upperBound(row))
    this.#maxError = Float64Array.from(bounds).sort()[bounds.length >> 1] as number
    this.#rowOf = new Map()
    this.#bytes = 0
    // Rows only move towards the start, so none is overwritten before it is read.
    for (const [key, row] of earlier) {
      if (upperBound(row) <= this.#maxError && !this.#kept.has(key)) continue
      this.#append(key, this.#requests[row] as number, this.#forgotten[row] as number, this.#details[row] as Detail)
    }
  }
}
