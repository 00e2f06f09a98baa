// Reads the vector files that a query needs, through a cache of bounded size.
import { LRUCache } from 'lru-cache'
import { firstIndex } from '../../search/bisect.ts'
import { isScannedWhole, type VectorFiles } from '../vectors/files.ts'
import { decodePages, recordBytesOf } from '../vectors/format.ts'
import type { VectorManifest } from '../vectors/manifest.ts'

/** The pages of one file. */
export interface PageRange {
  readonly firstPage: number
  /** The records of each page. */
  readonly pages: readonly Uint8Array[]
}

/** The most that one query may read, on a site that is too large to scan whole. */
const MAX_BYTES = 1_500_000
const MAX_FILES = 20
const CACHED_BYTES = 16 * 2 ** 20

export class VectorReader {
  readonly manifest: VectorManifest
  readonly #source: VectorFiles
  readonly #firstPages: number[] = []
  readonly #isScannedWhole: boolean
  readonly #cache = new LRUCache<number, PageRange>({ maxSize: CACHED_BYTES })

  constructor(source: VectorFiles) {
    this.manifest = source.manifest
    this.#source = source
    let [pages, bytes] = [0, 0]
    for (const [, ownPages, ownBytes] of this.manifest.files) {
      this.#firstPages.push(pages)
      pages += ownPages
      bytes += ownBytes
    }
    this.#isScannedWhole = isScannedWhole(pages, bytes)
  }

  /** Returns a reader for one query. It reads every file, or on a large site only the files of the given pages. */
  forQuery(): (bestPages: readonly number[]) => Promise<PageRange[]> {
    const { files } = this.manifest
    if (this.#isScannedWhole) return () => Promise.all(files.map((_, file) => this.#range(file)))
    const chosen = new Set<number>()
    let bytesLeft = MAX_BYTES
    return (bestPages) => {
      const wanted = [...new Set(bestPages.map((page) => this.#fileOf(page)))]
      for (const file of wanted) {
        const bytes = files[file]?.[2] ?? Number.POSITIVE_INFINITY
        if (chosen.has(file) || chosen.size >= MAX_FILES || bytes > bytesLeft) continue
        chosen.add(file)
        bytesLeft -= bytes
      }
      return Promise.all(wanted.filter((file) => chosen.has(file)).map((file) => this.#range(file)))
    }
  }

  #fileOf(page: number): number {
    return firstIndex(this.#firstPages.length, (at) => (this.#firstPages[at] as number) > page) - 1
  }

  async #range(file: number): Promise<PageRange> {
    const known = this.#cache.get(file)
    if (known) return known
    const bytes = await this.#source.read(this.manifest.files[file]?.[0] as string)
    const pages = decodePages(bytes, recordBytesOf(this.manifest))
    const range = { firstPage: this.#firstPages[file] as number, pages }
    this.#cache.set(file, range, { size: bytes.length + 100 * pages.length })
    return range
  }
}
