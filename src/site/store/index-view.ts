import { openSearchIndex, type ReadPage, type SearchIndex, type SearchQuery } from '../../search/index.ts'
import { findSection, outlineOf } from '../../search/outline.ts'
import { sectionUrl } from '../page/sections.ts'
import { pageCandidates, splitQuery } from '../paths.ts'
import type { Found } from '../search-answer.ts'
import type { SiteIndex } from './entry.ts'
import type { IndexStore, StoredPage } from './store.ts'

/** What the reader's own options add to a store, which may have been made with others. */
export interface ViewRules {
  /** Takes a path without its query. */
  isListed(path: string): boolean
  /** The `.md` URL of a path without its query; undefined when `.md` URLs are off. */
  markdownPathOf(path: string): string | undefined
}

/** A store as one middleware or command shows it. Everything that tells of the index reads it through this. */
export class IndexView {
  readonly store: IndexStore
  readonly #rules: ViewRules
  readonly #search: SearchIndex
  #index?: SiteIndex

  constructor(store: IndexStore, rules: ViewRules) {
    this.store = store
    this.#rules = rules
    this.#search = openSearchIndex((name) => store.searchPart(name))
  }

  /** False while the index lacks pages. */
  get isComplete(): boolean {
    return !this.store.cut
  }

  /** The list of all pages. It is the same object each time. */
  async index(): Promise<SiteIndex> {
    const { entries, ...site } = await this.store.catalog()
    this.#index ??= {
      ...site,
      entries: entries
        .filter(({ path }) => this.#isListed(path))
        .map(({ isHtmlOnly, ...entry }) => ({ ...entry, link: isHtmlOnly ? entry.path : this.linkOf(entry.path) })),
    }
    return this.#index
  }

  /** The page with exactly this path. */
  async page(path: string): Promise<StoredPage | undefined> {
    return this.#isListed(path) ? this.store.page(path) : undefined
  }

  /** The page that a path stands for in any spelling: with `.md`, `.html`, a trailing slash or none. */
  async find(target: string): Promise<StoredPage | undefined> {
    const { path, search } = splitQuery(target)
    const stem = path.replace(/\.md$/, '')
    const spellings = [path, ...pageCandidates(`${stem.replace(/(?<=.)\/$/, '')}.md`), `${stem}index.html`]
    for (const spelling of new Set(spellings)) {
      const page = await this.page(spelling + search)
      if (page) return page
    }
    return undefined
  }

  /** `query.path` is counted from the site's root. */
  async search(query: SearchQuery): Promise<Found> {
    const { rootPath, size, cut } = this.store
    if (size === 0) return { query: query.words, passages: [], cut }
    const readPage: ReadPage = async (path) => {
      const page = await this.page(path.slice(rootPath.length))
      return page && { ...page, ...page.text, path }
    }
    const { hits, ...verdict } = await this.#search.search(
      { ...query, path: query.path && rootPath + query.path },
      readPage,
    )
    const passages = hits.map(async (hit) => {
      const path = hit.path.slice(rootPath.length)
      return { ...hit, path, link: await this.linkTo(path, hit.section) }
    })
    return { query: query.words, passages: await Promise.all(passages), ...verdict, cut }
  }

  /** What to link to for one section of a page, or for all of it. Without `.md` URLs, that is the HTML's own anchor. */
  async linkTo(path: string, section?: string): Promise<string> {
    const link = this.linkOf(path)
    if (!section) return link
    if (link !== path) return sectionUrl(link, section)
    const text = (await this.page(path))?.text
    const anchors = (text && findSection(outlineOf(text.markdown, text.anchors), section)?.aliases) ?? []
    const anchor = anchors.includes(section) ? section : anchors[0]
    return anchor ? `${link}#${encodeURI(anchor.replace(/\p{Cs}/gu, ''))}` : link
  }

  /** What to link to for a page that has Markdown. */
  linkOf(target: string): string {
    const { path, search } = splitQuery(target)
    return (this.#rules.markdownPathOf(path) ?? path) + search
  }

  #isListed(target: string): boolean {
    return this.#rules.isListed(splitQuery(target).path)
  }
}
