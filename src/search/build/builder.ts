import type { PageTerms } from '../analyse/analyse-page.ts'
import { ByteReader, concatenate } from '../format/bytes.ts'
import { MAX_SHARD_BITS, PART, PATHS_PER_PART, SEARCH_FORMAT, type SearchManifest, shardOf } from '../format/layout.ts'
import { Boilerplate, type PassagesByPage } from './boilerplate.ts'
import { MapList } from './map-list.ts'
import { PageTable } from './page-table.ts'
import type { Spill } from './spilled-bytes.ts'
import { TermBucket } from './term-bucket.ts'
import { versionFolders } from './version-folders.ts'
import { Vocabulary } from './vocabulary.ts'

const USUAL_PART_BYTES = 16_384
const MAX_COMMON_TERMS = 600
/** If a term's entries are larger than both of these limits, each keeps only its best passage. */
const MAX_BYTES_PER_PAGE = 12
const MIN_THINNED_BYTES = 120_000

/**
 * Makes the parts of a search index from pages, which must come in order of path.
 *
 * @example
 * const builder = new SearchIndexBuilder()
 * for (const page of pages) builder.add(await analysePage(page))
 * const parts = new Map(builder.parts())
 */
export class SearchIndexBuilder {
  readonly #buckets: readonly TermBucket[]
  readonly #pages = new PageTable()
  readonly #boilerplate = new Boilerplate()
  readonly #maps = new MapList()
  readonly #vocabulary = new Vocabulary()

  /** Without `spill`, the entries of all terms stay in memory until the parts are made. */
  constructor(spill?: Spill) {
    this.#buckets = Array.from({ length: 2 ** MAX_SHARD_BITS }, () => new TermBucket(spill))
  }

  add(terms: PageTerms): void {
    const last = this.#pages.paths.at(-1)
    if (last !== undefined && last >= terms.path) {
      throw new RangeError(`search index: ${terms.path} comes after ${last}; add each page once, sorted by code unit`)
    }
    const page = this.#pages.paths.length
    const isOriginal = this.#pages.add(terms)
    this.#boilerplate.add(terms.passageHashes, isOriginal && !terms.secondary)
    this.#maps.add(terms)
    this.#vocabulary.add(terms)
    for (const reader = new ByteReader(terms.entries); !reader.isDone; ) {
      const term = reader.int32()
      const end = reader.blockEnd()
      this.#bucketOf(term).addEntry(term, page, terms.entries, reader.at, end)
      reader.at = end
    }
    for (const reader = new ByteReader(terms.linkedPages); !reader.isDone; ) {
      const target = reader.int32()
      this.#pages.addLink(target)
      for (let left = reader.varint(); left > 0; left--) {
        const term = reader.int32()
        this.#bucketOf(term).addLink(term, target)
      }
    }
    for (const target of terms.linkedSections) this.#pages.addLink(target)
  }

  /** Each part is made when it is asked for, so that the caller can pause between them. */
  *parts(): Generator<[name: string, bytes: Uint8Array]> {
    const { paths, passages, length, groups } = this.#pages
    const boilerplate = this.#boilerplate.find()
    const termFields = yield* this.#termParts(boilerplate)
    yield* this.#vocabulary.parts()
    yield* this.#maps.parts(paths, boilerplate)
    const firstPaths: string[] = []
    for (let start = 0; start < paths.length; start += PATHS_PER_PART) {
      yield [PART.paths(firstPaths.length), json(paths.slice(start, start + PATHS_PER_PART))]
      firstPaths.push(paths[start] as string)
    }
    yield [PART.pages, this.#pages.bytes()]
    const manifest: SearchManifest = {
      format: SEARCH_FORMAT,
      pages: paths.length,
      passages,
      pageLength: Math.ceil(length / paths.length) || 1,
      groups,
      ...termFields,
      spellingBits: this.#vocabulary.bits,
      mapBits: this.#maps.bits,
      firstPaths,
      versions: versionFolders(paths, (page) => this.#pages.isSecondary(page)),
    }
    yield [PART.manifest, json(manifest)]
  }

  *#termParts(
    boilerplate: PassagesByPage,
  ): Generator<[string, Uint8Array], Pick<SearchManifest, 'termBits' | 'termBytes' | 'commonTerms'>> {
    const size = this.#buckets.reduce((sum, bucket) => sum + bucket.size, 0)
    // These sizes are powers of two, so that an edit seldom changes them, which would change every part.
    const termBits = Math.min(MAX_SHARD_BITS, Math.ceil(Math.log2(Math.max(1, size / USUAL_PART_BYTES))))
    const commonBytes = 2 ** Math.ceil(Math.log2(Math.max(USUAL_PART_BYTES, size / 2 / MAX_COMMON_TERMS)))
    const maxBytes = Math.max(MIN_THINNED_BYTES, MAX_BYTES_PER_PAGE * this.#pages.paths.length)
    const site = { pageOfTarget: this.#pages.pageOfTarget, boilerplate, maxBytes }
    const perPart = 2 ** (MAX_SHARD_BITS - termBits)
    const commonTerms: [number, number][] = []
    let total = 0
    for (let index = 0; index < 2 ** termBits; index++) {
      const shared: Uint8Array[] = []
      for (let at = index * perPart; at < (index + 1) * perPart; at++) {
        const bucket = this.#buckets[at] as TermBucket
        for (const { term, bytes } of bucket.records(at >>> (MAX_SHARD_BITS - 8), site)) {
          if (bytes.length <= commonBytes || commonTerms.length === MAX_COMMON_TERMS) shared.push(bytes)
          else {
            commonTerms.push([term, bytes.length])
            yield [PART.commonTerm(term), bytes.slice()]
          }
        }
      }
      const bytes = concatenate(shared)
      total += bytes.length
      yield [PART.terms(index), bytes]
    }
    return { termBits, termBytes: Math.ceil(total / 2 ** termBits), commonTerms }
  }

  #bucketOf(term: number): TermBucket {
    return this.#buckets[shardOf(term, MAX_SHARD_BITS)] as TermBucket
  }
}

function json(value: unknown): Uint8Array {
  return new TextEncoder().encode(JSON.stringify(value))
}
