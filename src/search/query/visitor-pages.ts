// The pages that one search has asked for, as its visitor gets them.
import { analysePage, type PageTerms } from '../analyse/analyse-page.ts'
import { decodePageMap } from '../format/page-maps.ts'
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
  async read(pages: readonly number[]): Promise<void> {
    const paths = await this.#index.pathsOf(pages)
    const given = await Promise.all(paths.map((path) => this.#readPage(path)))
    const maps = await this.#index.pageMaps(pages.filter((_, at) => given[at]))
    for (const [at, number] of pages.entries()) {
      const page = given[at]
      let map = maps.get(number)
      if (!page || !map) {
        this.hiddenCount++
        this.corrections.set(number, undefined)
        this.#pages.set(number, undefined)
        continue
      }
      const { markdown } = withPlainLineEnds(page)
      if (page.isChanged || markdown.length !== map.length) {
        const terms = await analysePage(page)
        this.corrections.set(number, terms)
        map = decodePageMap(terms.map)
      }
      this.#pages.set(number, { path: paths[at] as string, title: page.title, markdown, map })
    }
  }
}
