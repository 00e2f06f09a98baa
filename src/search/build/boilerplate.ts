// Finds the passages that stand on most pages of a site, such as a banner or a licence. They are never a result.

/** The numbers of some passages, by the number of their page. */
export type PassagesByPage = ReadonlyMap<number, readonly number[]>

const MIN_PAGES = 4
const SAMPLE_SIZE = 100

export class Boilerplate {
  readonly #hashes: number[][] = []
  readonly #counted: number[][] = []

  /** A copy or another edition of a page does not count, since it repeats all of that page's passages. */
  add(passageHashes: Int32Array, counts: boolean): void {
    // A typed array of a few numbers takes several times the memory of a plain one.
    const hashes = Array.from({ length: passageHashes.length }, (_, at) => passageHashes[at] as number)
    this.#hashes.push(hashes)
    if (counts) this.#counted.push(hashes)
  }

  find(): PassagesByPage {
    const pages = this.#counted
    // Counting every passage of a large site would take much memory, so a sample names those that are worth counting.
    const step = Math.ceil(pages.length / SAMPLE_SIZE)
    const sample = pages.filter((_, at) => at % step === 0)
    const likely = onMoreThan(sample.length / 4, sample, () => true)
    const common = onMoreThan(Math.max(MIN_PAGES - 1, pages.length / 2), pages, (hash) => likely.has(hash))
    const found = new Map<number, number[]>()
    for (const [page, hashes] of common.size > 0 ? this.#hashes.entries() : []) {
      const passages = [...hashes.keys()].filter((passage) => common.has(hashes[passage] as number))
      if (passages.length > 0) found.set(page, passages)
    }
    return found
  }
}

/** The hashes that more than `minimum` of these pages have. A passage without words has the hash 0. */
function onMoreThan(minimum: number, pages: readonly number[][], isWanted: (hash: number) => boolean): Set<number> {
  const counts = new Map<number, number>()
  for (const hashes of pages) {
    for (const hash of new Set(hashes.filter(isWanted))) counts.set(hash, (counts.get(hash) ?? 0) + 1)
  }
  return new Set([...counts.keys()].filter((hash) => hash !== 0 && (counts.get(hash) as number) > minimum))
}
