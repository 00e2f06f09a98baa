// The one reader of an index, whether its files are in memory, in a folder, at a URL or in a server's bundle.
import { LRUCache } from 'lru-cache'
import { firstIndex } from '../../search/bisect.ts'
import { SEARCH_FORMAT } from '../../search/format/layout.ts'
import { searchParts } from '../indexer/search-parts.ts'
import { type IndexWorkers, THIS_THREAD } from '../indexer/workers.ts'
import { decodeJson, encodeJson } from '../page/page-text.ts'
import type { Catalog, CatalogEntry, ContentPage, IndexContents, StoredPage } from './contents.ts'
import type { SiteIndex } from './entry.ts'
import { damaged, type IndexManifest, pageJson } from './stored-format.ts'

/** A page that a stranger was given while the index was made. */
export interface ConfirmedPage {
  readonly path: string
  /** The path that was requested for it. */
  readonly requested: string
  readonly at: number
}

const CACHED_TEXT_BYTES = 16 * 2 ** 20

/**
 * One edition of an index, read as it is needed. Files are cached as results and never as promises, since on an
 * edge platform one request cannot wait for another's.
 */
export class IndexStore {
  readonly manifest: IndexManifest
  /** How many pages the index lists. */
  readonly size: number
  readonly cut: SiteIndex['cut']
  /** What the paths in the search index begin with. */
  readonly rootPath: string
  /** Gives one of its files. Throws a `StoredIndexError` for one that is missing or damaged. */
  readonly file: (name: string) => Promise<Uint8Array>
  /** For an index in memory: the first error of its crawl. */
  failure?: unknown
  /** For an index in memory: when each page was last read. */
  confirmed?: readonly ConfirmedPage[]
  readonly #texts = new LRUCache<string, readonly StoredPage[]>({ maxSize: CACHED_TEXT_BYTES })
  #contents?: IndexContents
  #catalog?: Catalog
  #madeParts?: Promise<ReadonlyMap<string, Uint8Array>>

  constructor(manifest: IndexManifest, file: IndexStore['file']) {
    this.manifest = manifest
    this.size = manifest.pages
    this.cut = manifest.site.cut
    this.rootPath = manifest.rootPath
    this.file = file
  }

  /** Opens contents that have not been written to files. Each page acts as one file, so that no text is held twice. */
  static inMemory(contents: IndexContents): IndexStore {
    const { entries, ...site } = contents.catalog
    const text = contents.pages.map(({ path }, at) => [path, String(at)] as const)
    const search = { format: 0, parts: {} }
    const store = new IndexStore(
      { pages: entries.length, rootPath: contents.rootPath, site, catalog: [], text, search },
      (name) => pageJson(contents.pages[Number(name)] as ContentPage, '[', ']'),
    )
    store.#contents = contents
    store.#catalog = contents.catalog
    return store
  }

  /** How many files must be fetched for the text of all pages. */
  get textFiles(): number {
    return this.#contents ? 0 : this.manifest.text.length
  }

  /** False for an index in memory, and for one of an earlier release. `prepareSearch` then makes the search files. */
  get hasSearchFiles(): boolean {
    return this.manifest.search.format === SEARCH_FORMAT
  }

  async catalog(): Promise<Catalog> {
    const { site, catalog } = this.manifest
    const entries = this.#catalog?.entries ?? (await this.list<CatalogEntry>(catalog))
    this.#catalog ??= { ...site, entries }
    return this.#catalog
  }

  /** Undefined if the index lacks the page, or lists it without its text because some agents may not read it. */
  async page(path: string): Promise<StoredPage | undefined> {
    const { text } = this.manifest
    const name = text[firstIndex(text.length, (at) => (text[at]?.[0] as string) > path) - 1]?.[1]
    return name === undefined ? undefined : (await this.#pagesIn(name)).find((page) => page.path === path)
  }

  /** The catalog and every page, from which the index can be written again. Texts are read when they are needed. */
  async contents(): Promise<IndexContents> {
    if (this.#contents) return this.#contents
    const pages: ContentPage[] = []
    for (const [, name] of this.manifest.text) {
      for (const { text, ...heading } of await this.#pagesIn(name)) {
        const read = async (): Promise<Uint8Array> => encodeJson((await this.page(heading.path))?.text)
        pages.push({ ...heading, text: { size: text.markdown.length, read } })
      }
    }
    return { rootPath: this.rootPath, catalog: await this.catalog(), pages, withheld: new Set() }
  }

  async searchPart(name: string): Promise<Uint8Array> {
    const file = this.hasSearchFiles ? this.manifest.search.parts[name] : undefined
    const part = file ? await this.file(file) : (await this.prepareSearch()).get(name)
    if (!part) throw damaged(`it has no search part ${name}`)
    return part
  }

  /** Makes the search files from the stored text, unless the index has them or that has been done. */
  prepareSearch(workers: IndexWorkers = THIS_THREAD): Promise<ReadonlyMap<string, Uint8Array>> {
    const make = async (): Promise<Map<string, Uint8Array>> => {
      const parts = new Map<string, Uint8Array>()
      if (this.hasSearchFiles) return parts
      for await (const part of searchParts(await this.contents(), workers)) parts.set(...part)
      return parts
    }
    this.#madeParts ??= make().catch((error: unknown) => {
      this.#madeParts = undefined
      throw error
    })
    return this.#madeParts
  }

  /** Reuses the search files of an index that has exactly the same pages. */
  adoptSearchFiles(files: ReadonlyMap<string, Uint8Array>): void {
    this.#madeParts = Promise.resolve(files)
  }

  /** Reads a list that is split over these files. */
  async list<Member>(names: readonly string[]): Promise<Member[]> {
    const pieces: Member[][] = []
    for (const name of names) pieces.push(decodeJson(await this.file(name)))
    return pieces.flat()
  }

  async #pagesIn(name: string): Promise<readonly StoredPage[]> {
    const known = this.#texts.get(name)
    if (known) return known
    const bytes = await this.file(name)
    const pages = decodeJson<StoredPage[]>(bytes)
    this.#texts.set(name, pages, { size: bytes.length })
    return pages
  }
}
