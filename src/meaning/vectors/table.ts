import { keyAt, NO_KEY, recordBytesOf } from './format.ts'
import type { VectorSpace } from './manifest.ts'

/** The records that are known, by key, so that no text is embedded twice. They are all in one buffer. */
export class VectorTable {
  space: VectorSpace
  readonly recordBytes: number
  readonly #starts = new Map<number, number>()
  #bytes = new Uint8Array(0)

  constructor(space: VectorSpace) {
    this.space = space
    this.recordBytes = recordBytesOf(space)
  }

  get size(): number {
    return this.#starts.size
  }

  /** All records, one after another. */
  get records(): Uint8Array {
    return this.#bytes.subarray(0, this.size * this.recordBytes)
  }

  has(key: number): boolean {
    return this.#starts.has(key)
  }

  get(key: number): Uint8Array | undefined {
    const start = this.#starts.get(key)
    return start === undefined ? undefined : this.#bytes.subarray(start, start + this.recordBytes)
  }

  /** Adds concatenated records. An incomplete last record is ignored. */
  add(records: Uint8Array): void {
    const { recordBytes } = this
    for (let at = 0; at + recordBytes <= records.length; at += recordBytes) {
      const key = keyAt(records, at)
      if (key === NO_KEY || this.has(key)) continue
      const start = this.size * recordBytes
      if (start === this.#bytes.length) {
        const larger = new Uint8Array(2 * start + recordBytes)
        larger.set(this.#bytes)
        this.#bytes = larger
      }
      this.#bytes.set(records.subarray(at, at + recordBytes), start)
      this.#starts.set(key, start)
    }
  }
}
