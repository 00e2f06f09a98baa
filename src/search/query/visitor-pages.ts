// The pages that one search has asked for, as its visitor gets them.
import { analysePage, type PageTerms } from '../analyse/analyse-page.ts'
import { decodePageMap } from '../format/page-maps.ts'
import type { MappedPage } from '../format/records.ts'
import { withPlainLineEnds } from '../markdown/passages.ts'
import type { SearchPage } from '../page.ts'
import type { IndexReader } from './index-reader.ts'
import type { ShownPage } from './shown-page.ts'

/**
 * Gives a page as this visitor may see it, or undefined for one that is hidden from them.
 * `isChanged` says that its text is not the one that was indexed.
 */
export type ReadPage = (path: string) => Promise<(SearchPage & { readonly isChanged?: boolean }) | undefined>

export class VisitorPages {
  /** The pages that have turned out to be hidden, as undefined, or changed, with the terms that they have now. */
  readonly corrections = new Map<number, PageTerms | undefined>()
  readonly #pages = new Map<number, ShownPage | undefined>()
  readonly #index: IndexReader
  readonly #readPage: ReadPage
  hiddenCount = 0

  constructor(index: IndexReader, readPage: ReadPage) {
    this.#index = index
    this.#readPage = readPage
  }

  get visibleCount(): number {
    return this.#pages.size - this.hiddenCount
  }

  has(page: number): boolean {
    return this.#pages.has(page)
  }

  /** Undefined for a page that is hidden, or that has not been read. */
  get(page: number): ShownPage | undefined {
    return this.#pages.get(page)
  }

  /** Reads these pages in parallel. */
  async read(numbers: readonly number[]): Promise<void> {
    const indexed = await this.#index.pages(numbers)
    await Promise.all(indexed.map((page, at) => this.#readOne(numbers[at] as number, page)))
  }

  async #readOne(number: number, { path, map }: MappedPage): Promise<void> {
    const page = await this.#readPage(path)
    if (!page) {
      this.hiddenCount++
      this.corrections.set(number, undefined)
      this.#pages.set(number, undefined)
      return
    }
    const { markdown } = withPlainLineEnds(page)
    const terms = page.isChanged || markdown.length !== map.length ? await analysePage(page) : undefined
    if (terms) this.corrections.set(number, terms)
    this.#pages.set(number, { path, title: page.title, markdown, map: terms ? decodePageMap(terms.map) : map })
  }
}
