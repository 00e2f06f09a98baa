// Gathers a page's terms passage by passage, and writes them term by term, each with its stored entry.
import { putVarint, varintSize } from '../format/bytes.ts'
import { toLogScale } from '../format/layout.ts'

/** The counts of one term on one page. */
export class TermUse {
  readonly term: number
  pageCount = 0
  pageFlags = 0
  /** The size of its entry so far, which starts with one byte for the page. */
  size = 1
  lastWritten = 0
  /** Where its next bytes go while the entries are written. */
  offset = 0
  /** The passage that the fields below are about. */
  passage = -1
  count = 0
  place = 0
  /** One bit for each form in which it is written. */
  forms = 0
  /** The low bytes of the terms that follow it, and how many they are. */
  followers = 0
  followerCount = 0
  /** One bit for each form that has been noted for the site's vocabulary. */
  spelledForms = 0

  constructor(term: number) {
    this.term = term
  }
}

export class PageEntries {
  /** The page's terms, in order of first use. */
  readonly uses: TermUse[] = []
  /** A hash table with linear probing. Terms are hashes already, which makes it much quicker than a Map. */
  #table = new Array<TermUse | undefined>(1024).fill(undefined)
  /** For each term of each passage: its use, and two numbers for the bytes that it adds to the entry. */
  readonly #written: TermUse[] = []
  readonly #numbers: number[] = []

  /** The use of a term, which is added if it is new. */
  find(term: number): TermUse {
    const slot = this.#slotOf(term)
    return this.#table[slot] ?? this.#addUse(term, slot)
  }

  /** Adds the passage that a use is about to its entry. */
  writePassage(use: TermUse, densityStep: number): void {
    const gap = use.passage - use.lastWritten
    this.#written.push(use)
    this.#numbers.push(
      (gap << 8) | (use.followerCount << 6) | (use.place << 4) | densityStep,
      (use.followers << 8) | use.forms,
    )
    use.size += varintSize(gap) + 2 + use.followerCount
    use.lastWritten = use.passage
  }

  /** Each term, followed by its entry as a block. */
  bytes(): Uint8Array {
    let length = 0
    for (const { size } of this.uses) length += 4 + varintSize(size) + size
    const bytes = new Uint8Array(length)
    let start = 0
    for (const use of this.uses) {
      const { term, size, pageFlags, pageCount } = use
      for (let shift = 0; shift < 32; shift += 8) bytes[start++] = term >>> shift
      start = putVarint(bytes, start, size)
      bytes[start] = pageFlags | toLogScale(pageCount, 0x3f)
      use.offset = start + 1
      start += size
    }
    for (let index = 0; index < this.#written.length; index++) {
      const use = this.#written[index] as TermUse
      const head = this.#numbers[2 * index] as number
      let rest = this.#numbers[2 * index + 1] as number
      let at = putVarint(bytes, use.offset, head >>> 8)
      bytes[at++] = head
      for (let left = (head >>> 6) & 3; left >= 0; left--, rest >>>= 8) bytes[at++] = rest
      use.offset = at
    }
    return bytes
  }

  #slotOf(term: number): number {
    const table = this.#table
    const mask = table.length - 1
    let slot = term & mask
    for (let use = table[slot]; use !== undefined && use.term !== term; use = table[slot]) slot = (slot + 1) & mask
    return slot
  }

  #addUse(term: number, slot: number): TermUse {
    const use = new TermUse(term)
    this.#table[slot] = use
    if (this.uses.push(use) * 2 > this.#table.length) {
      this.#table = new Array<TermUse | undefined>(this.#table.length * 4).fill(undefined)
      for (const each of this.uses) this.#table[this.#slotOf(each.term)] = each
    }
    return use
  }
}
