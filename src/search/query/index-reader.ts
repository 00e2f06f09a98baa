// Reads the parts of an index, and keeps a bounded amount of what it has decoded.
import { LRUCache } from 'lru-cache'
import { firstIndex } from '../bisect.ts'
import { damagedIndex } from '../format/damage.ts'
import { parsePaths, parseSearchManifest } from '../format/json-parts.ts'
import { PART, PATHS_PER_PART, PageField, type SearchManifest, shardOf } from '../format/layout.ts'
import { LinkedPassages } from '../format/linked-passages.ts'
import { findList, type MappedPage, mappedPageIn, type TermList } from '../format/records.ts'
import { fold } from '../terms/fold.ts'

export type ReadPart = (name: string) => Promise<Uint8Array | undefined>
type ReadPresentPart = (name: string) => Promise<Uint8Array>

/** A word of the site, in lower case, with and without its accents. */
export interface VocabularyWord {
  readonly word: string
  readonly folded: string
}

const MIB = 2 ** 20

export class IndexReader {
  readonly manifest: SearchManifest
  /** The bytes that `PageField` names, for every page. */
  readonly pageFields: Uint8Array
  readonly linkedPassages: LinkedPassages
  readonly #readPart: ReadPresentPart
  readonly #commonTerms: ReadonlyMap<number, number>
  readonly #lists = new LRUCache<number, TermList>({
    maxSize: 8 * MIB,
    sizeCalculation: ({ entries, links }) => 400 + entries.length + links.length,
  })
  readonly #paths = new LRUCache<number, string[]>({ max: 40 })
  readonly #spellings = new LRUCache<number, VocabularyWord[]>({
    maxSize: 60_000,
    sizeCalculation: (words) => words.length,
  })

  /** The parts of page maps, as they are stored. Those of 10,000 pages take about 3 MB. */
  readonly #mapParts = new LRUCache<number, Uint8Array>({
    maxSize: 4 * MIB,
    sizeCalculation: ({ length }) => length + 1,
  })
  readonly #pages = new LRUCache<number, MappedPage>({
    maxSize: 4 * MIB,
    sizeCalculation: ({ map }) => 200 * (2 + map.passages.length),
  })

  static async open(readPart: ReadPart): Promise<IndexReader> {
    const read = async (name: string): Promise<Uint8Array> => {
      const bytes = await readPart(name)
      if (!bytes) throw damagedIndex(`the part ${name} is missing`)
      return bytes
    }
    const [manifest, pages] = await Promise.all([read(PART.manifest).then(parseSearchManifest), read(PART.pages)])
    return new IndexReader(read, manifest, pages)
  }

  private constructor(readPart: ReadPresentPart, manifest: SearchManifest, pages: Uint8Array) {
    this.#readPart = readPart
    this.manifest = manifest
    this.#commonTerms = new Map(manifest.commonTerms)
    this.pageFields = pages.subarray(0, manifest.pages * PageField.size)
    if (pages.length < manifest.pages * PageField.size) throw damagedIndex(`the part ${PART.pages} ends too soon`)
    this.linkedPassages = new LinkedPassages(pages.subarray(this.pageFields.length), manifest.pages)
  }

  /** The part that holds a term, and about how large it is. */
  partOf(term: number): { name: string; bytes: number; isCommon: boolean } {
    const bytes = this.#commonTerms.get(term)
    if (bytes !== undefined) return { name: PART.commonTerm(term), bytes, isCommon: true }
    return { name: PART.terms(shardOf(term, this.manifest.termBits)), bytes: this.manifest.termBytes, isCommon: false }
  }

  /** The lists of these terms. Each part is read once. */
  lists(terms: readonly number[]): Promise<TermList[]> {
    const read = this.#readerOfParts()
    return Promise.all(
      terms.map(async (term) => {
        const list = this.#lists.get(term) ?? findList(await read(this.partOf(term).name), term)
        this.#lists.set(term, list)
        return list
      }),
    )
  }

  /** The path and the map of each of these pages. Each part is read once. */
  pages(numbers: readonly number[]): Promise<MappedPage[]> {
    const { mapBits } = this.manifest
    const read = this.#readerOfParts()
    return Promise.all(
      numbers.map(async (page) => {
        const known = this.#pages.get(page)
        if (known) return known
        const index = page >>> mapBits
        const part = this.#mapParts.get(index) ?? (await read(PART.maps(index)))
        const found = mappedPageIn(part, page - (index << mapBits))
        this.#mapParts.set(index, part)
        this.#pages.set(page, found)
        return found
      }),
    )
  }

  /** The number of the first page whose path is not before this one. */
  async firstPageFrom(path: string): Promise<number> {
    const { firstPaths } = this.manifest
    const index = firstIndex(firstPaths.length, (at) => (firstPaths[at] as string) > path) - 1
    if (index < 0) return 0
    const entries = await this.#pathPart(index)
    return index * PATHS_PER_PART + firstIndex(entries.length, (at) => (entries[at] as string) >= path)
  }

  /** The site's words that are stored under this `startKey` or `endKey`, most frequent first. */
  async spellings(key: number): Promise<VocabularyWord[]> {
    const index = shardOf(key, this.manifest.spellingBits)
    const known = this.#spellings.get(index)
    if (known) return known
    const text = new TextDecoder().decode(await this.#readPart(PART.spellings(index)))
    // Most parts have no word with an accent, and one call finds that out for all of their words.
    const isFolded = fold(text) === text
    const words = text.split(' ').map((word) => ({ word, folded: isFolded ? word : fold(word) }))
    this.#spellings.set(index, words)
    return words
  }

  /** Reads each part once. Each call needs its own, because on an edge platform requests cannot share promises. */
  #readerOfParts(): ReadPresentPart {
    const reads = new Map<string, Promise<Uint8Array>>()
    return (name) => {
      const read = reads.get(name) ?? this.#readPart(name)
      reads.set(name, read)
      return read
    }
  }

  async #pathPart(index: number): Promise<string[]> {
    const name = PART.paths(index)
    const count = Math.min(PATHS_PER_PART, this.manifest.pages - index * PATHS_PER_PART)
    const entries = this.#paths.get(index) ?? parsePaths(name, await this.#readPart(name), count)
    this.#paths.set(index, entries)
    return entries
  }
}
