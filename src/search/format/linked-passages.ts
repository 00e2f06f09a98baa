// Reads the end of the `pages` part, which counts the links to single passages.
import { ByteReader } from './bytes.ts'

/** All counts are on the log scale. A page's list is decoded when a search first scores that page. */
export class LinkedPassages {
  /** For each page, the count of links to its most linked passage. */
  readonly mostLinks: Uint8Array
  readonly #reader: ByteReader
  /** For each page that has linked passages, the offset of the first one's number. */
  readonly #starts: Int32Array
  readonly #decoded = new Map<number, ReadonlyMap<number, number>>()

  constructor(bytes: Uint8Array, pages: number) {
    const reader = new ByteReader(bytes)
    this.#reader = reader
    this.#starts = new Int32Array(pages)
    this.mostLinks = new Uint8Array(pages)
    for (let page = 0; !reader.isDone; ) {
      page += reader.varint()
      this.#starts[page] ||= reader.at
      reader.varint()
      this.mostLinks[page] = Math.max(this.mostLinks[page] as number, reader.byte())
    }
  }

  /** The count of links to each passage of a page. Undefined if none of them is linked to. */
  of(page: number): ReadonlyMap<number, number> | undefined {
    const start = this.#starts[page]
    if (!start) return undefined
    const known = this.#decoded.get(page)
    if (known) return known
    const reader = this.#reader
    const steps = new Map<number, number>()
    reader.at = start
    do steps.set(reader.varint(), reader.byte())
    while (!reader.isDone && reader.varint() === 0)
    this.#decoded.set(page, steps)
    return steps
  }
}
