// Reads the parts of an index, and keeps a bounded amount of what it has decoded.
import LRUCache from 'lru-cache'
import { firstIndex } from '../bisect.ts'
import { ByteReader } from '../format/bytes.ts'
import { damagedIndex } from '../format/damage.ts'
import { parseManifest, parsePaths } from '../format/json-parts.ts'
import { type Manifest, PART, PATHS_PER_PART, PageField, shardOf } from '../format/layout.ts'
import { decodePageMap } from '../format/page-maps.ts'
import type { PageMap } from '../markdown/page-map.ts'
import { fold } from '../terms/fold.ts'

export type ReadPart = (name: string) => Promise<Uint8Array | undefined>
type ReadPresentPart = (name: string) => Promise<Uint8Array>

/** A word of the site, in lower case, with and without its accents. */
export interface Spelling {
  readonly word: string
  readonly folded: string
}

/** The pages and passages that have a term. */
export interface TermList {
  readonly pages: number
  readonly passages: number
  readonly entries: Uint8Array
  readonly links: Uint8Array
}

const NOWHERE: TermList = { pages: 0, passages: 0, entries: new Uint8Array(), links: new Uint8Array() }
const MIB = 2 ** 20

export class IndexReader {
  readonly manifest: Manifest
  /** The fields of every page. */
  readonly pageFields: Uint8Array
  /** By page, how many pages link to each of its passages and to the one with most, on the log scale. */
  readonly linkedPassages = new Map<number, { readonly steps: Map<number, number>; most: number }>()
  readonly #readPart: ReadPresentPart
  readonly #commonTerms: ReadonlyMap<number, number>
  readonly #lists = new LRUCache<number, TermList>({
    maxSize: 4 * MIB,
    sizeCalculation: ({ entries, links }) => 400 + entries.length + links.length,
  })
  readonly #paths = new LRUCache<number, string[]>({ max: 40 })
  readonly #spellings = new LRUCache<number, Spelling[]>({ maxSize: 60_000, sizeCalculation: (words) => words.length })

  readonly #maps = new LRUCache<number, PageMap>({
    maxSize: 4 * MIB,
    sizeCalculation: ({ passages }) => 200 * (1 + passages.length),
  })

  static async open(readPart: ReadPart): Promise<IndexReader> {
    const read = async (name: string): Promise<Uint8Array> => {
      const bytes = await readPart(name)
      if (!bytes) throw damagedIndex(`the part ${name} is missing`)
      return bytes
    }
    const [manifest, pages] = await Promise.all([read(PART.manifest).then(parseManifest), read(PART.pages)])
    return new IndexReader(read, manifest, pages)
  }

  private constructor(readPart: ReadPresentPart, manifest: Manifest, pages: Uint8Array) {
    this.#readPart = readPart
    this.manifest = manifest
    this.#commonTerms = new Map(manifest.commonTerms)
    this.pageFields = pages.subarray(0, manifest.pages * PageField.size)
    if (pages.length < manifest.pages * PageField.size) throw damagedIndex(`the part ${PART.pages} ends too soon`)
    const reader = new ByteReader(pages.subarray(this.pageFields.length))
    for (let page = 0; !reader.isDone; ) {
      page += reader.varint()
      const linked = this.linkedPassages.get(page) ?? { steps: new Map<number, number>(), most: 0 }
      const [passage, step] = [reader.varint(), reader.byte()]
      linked.steps.set(passage, step)
      linked.most = Math.max(linked.most, step)
      this.linkedPassages.set(page, linked)
    }
  }

  /** The part that holds a term, and about how large it is. */
  partOf(term: number): { name: string; bytes: number; isCommon: boolean } {
    const bytes = this.#commonTerms.get(term)
    if (bytes !== undefined) return { name: PART.commonTerm(term), bytes, isCommon: true }
    return { name: PART.terms(shardOf(term, this.manifest.termBits)), bytes: this.manifest.termBytes, isCommon: false }
  }

  /** The lists of these terms. Each part is read once. */
  lists(terms: readonly number[]): Promise<TermList[]> {
    const reads = new Map<string, Promise<Uint8Array>>()
    return Promise.all(
      terms.map(async (term) => {
        const known = this.#lists.get(term)
        if (known) return known
        const { name } = this.partOf(term)
        const read = reads.get(name) ?? this.#readPart(name)
        reads.set(name, read)
        const list = findList(await read, term)
        this.#lists.set(term, list)
        return list
      }),
    )
  }

  /** The paths of these pages. Each part is read once. */
  async pathsOf(pages: readonly number[]): Promise<string[]> {
    const indexes = [...new Set(pages.map((page) => Math.floor(page / PATHS_PER_PART)))]
    const parts = await Promise.all(indexes.map((index) => this.#pathPart(index)))
    return pages.map(
      (page) => parts[indexes.indexOf(Math.floor(page / PATHS_PER_PART))]?.[page % PATHS_PER_PART] as string,
    )
  }

  /** The maps of these pages. Each part is read once. */
  async pageMaps(pages: readonly number[]): Promise<Map<number, PageMap>> {
    const { mapBits } = this.manifest
    const reads = new Map<number, Promise<Uint8Array>>()
    const maps = pages.map(async (page): Promise<[number, PageMap]> => {
      const known = this.#maps.get(page)
      if (known) return [page, known]
      const part = page >>> mapBits
      const read = reads.get(part) ?? this.#readPart(PART.maps(part))
      reads.set(part, read)
      const reader = new ByteReader(await read)
      for (let skipped = part << mapBits; skipped < page; skipped++) {
        reader.at = reader.blockEnd()
        reader.at = reader.blockEnd()
      }
      const map = { ...decodePageMap(reader.block()), boilerplate: new Set<number>() }
      for (const list = new ByteReader(reader.block()); !list.isDone; ) map.boilerplate.add(list.varint())
      this.#maps.set(page, map)
      return [page, map]
    })
    return new Map(await Promise.all(maps))
  }

  /** The number of the first page whose path is not before this one. */
  async firstPageFrom(path: string): Promise<number> {
    const { firstPaths } = this.manifest
    const index = firstIndex(firstPaths.length, (at) => (firstPaths[at] as string) > path) - 1
    if (index < 0) return 0
    const entries = await this.#pathPart(index)
    return index * PATHS_PER_PART + firstIndex(entries.length, (at) => (entries[at] as string) >= path)
  }

  /** The words of the site that are listed with a key, commonest first. */
  async spellings(key: number): Promise<Spelling[]> {
    const index = shardOf(key, this.manifest.spellingBits)
    const known = this.#spellings.get(index)
    if (known) return known
    const text = new TextDecoder().decode(await this.#readPart(PART.spellings(index)))
    const words = text.split(' ').map((word) => ({ word, folded: fold(word) }))
    this.#spellings.set(index, words)
    return words
  }

  async #pathPart(index: number): Promise<string[]> {
    const name = PART.paths(index)
    const count = Math.min(PATHS_PER_PART, this.manifest.pages - index * PATHS_PER_PART)
    const entries = this.#paths.get(index) ?? parsePaths(name, await this.#readPart(name), count)
    this.#paths.set(index, entries)
    return entries
  }
}

function findList(part: Uint8Array, term: number): TermList {
  for (const reader = new ByteReader(part); !reader.isDone; ) {
    const isWanted = reader.int32() === term
    const pages = reader.varint()
    const passages = reader.varint()
    // Copies, since a view would keep the whole part in the cache.
    if (isWanted)
      return { pages, passages, entries: new Uint8Array(reader.block()), links: new Uint8Array(reader.block()) }
    reader.at = reader.blockEnd()
    reader.at = reader.blockEnd()
  }
  return NOWHERE
}
