// Most classes stand many times on a page. They are known again by two hashes, so that none has to become a string.
import type { NameReader } from './class-names.ts'
import type { Sign } from './signs.ts'

const SLOT_BITS = 11

// All pages share these arrays, because making new ones would take longer than reading a small page's classes.
const hashes = new Int32Array(2 << SLOT_BITS)
const signs = Array.from({ length: 1 << SLOT_BITS }, (): readonly Sign[] => [])

/** The signs of the classes that were last seen on one page. */
export class ClassCache {
  private readonly names: NameReader

  constructor(names: NameReader) {
    this.names = names
    hashes.fill(0)
  }

  /** The signs of the class between two offsets of the source. Together, its hashes make a false match too rare to meet. */
  signsOf(from: number, to: number, hash: number, otherHash: number): readonly Sign[] {
    const slot = otherHash >>> (32 - SLOT_BITS)
    if (hashes[2 * slot] !== hash || hashes[2 * slot + 1] !== otherHash) {
      hashes[2 * slot] = hash
      hashes[2 * slot + 1] = otherHash
      signs[slot] = this.names.read(from, to)
    }
    return signs[slot] as readonly Sign[]
  }
}
