// All indexes in memory share one limit for the process. When together they need more, each gets a fair share.

export const MAX_PAGES_IN_MEMORY = 10_000
const MAX_BYTES_IN_MEMORY = 256 * 2 ** 20
/** An index that has not been used for this long may be dropped to make room. It is too old to be shown anyway. */
const IDLE_TIME = 3 * 3_600_000

/** The references are weak, so that the indexes of a middleware are garbage-collected with it. */
const shares = new Set<WeakRef<MemoryShare>>()

function liveShares(): MemoryShare[] {
  for (const reference of shares) if (!reference.deref()) shares.delete(reference)
  return [...shares].flatMap((reference) => reference.deref() ?? [])
}

/** One index's share of the memory limit. Sizes are fractions of that limit. */
export class MemoryShare {
  readonly #reference = new WeakRef(this)
  readonly #dropIndex: () => void
  #held = 0
  /**
   * The size that the index needs. It is kept after the index is dropped, or two large ones would drop each other in
   * turn.
   */
  #wanted = 0
  #usedAt = Date.now()

  /** `dropIndex` is called when the index holds more than its share. It is then read again on next need. */
  constructor(dropIndex: () => void) {
    this.#dropIndex = dropIndex
    shares.add(this.#reference)
  }

  markUsed(): void {
    this.#usedAt = Date.now()
  }

  /** Whether the index may grow to this size. Others are dropped to make room, if they hold more than their share. */
  hasRoom(pages: number, bytes: number): boolean {
    const size = sizeOf(pages, bytes)
    if (size <= this.#held) return true
    this.#wanted = Math.max(this.#wanted, size)
    const all = liveShares()
    if (all.reduce((sum, share) => sum + share.#wanted, 0) > 1) {
      for (const share of all) if (Date.now() - share.#usedAt > IDLE_TIME) share.#drop(0)
      const fair = fairShare(all.map((share) => share.#wanted))
      if (size > fair) {
        this.#wanted = 1
        return false
      }
      const isOver = all.reduce((sum, share) => sum + share.#held, size - this.#held) > 1
      for (const share of all) if (isOver && share.#held > fair) share.#drop(share.#wanted)
    }
    this.#held = size
    return true
  }

  /** Records the size of an index that is finished. */
  settle(pages: number, bytes: number, isCut: boolean): void {
    this.#held = sizeOf(pages, bytes)
    if (!isCut) this.#wanted = this.#held
  }

  leave(): void {
    shares.delete(this.#reference)
  }

  #drop(wanted: number): void {
    this.#held = 0
    this.#wanted = wanted
    this.#dropIndex()
  }
}

const sizeOf = (pages: number, bytes: number): number =>
  Math.max(pages / MAX_PAGES_IN_MEMORY, bytes / MAX_BYTES_IN_MEMORY)

/** The largest share that any one index may have, after all smaller indexes have got what they need. */
function fairShare(wanted: number[]): number {
  let left = 1
  for (const [at, size] of wanted.sort((a, b) => a - b).entries()) {
    const equalPart = left / (wanted.length - at)
    if (size > equalPart) return equalPart
    left -= size
  }
  return 1
}
