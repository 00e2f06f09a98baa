import type { MeaningSignal } from '../../meaning/query/signal.ts'
import { openSearchIndex, type ReadPage, type SearchIndex, type SearchQuery } from '../../search/index.ts'
import { findSection, outlineOf } from '../../search/outline.ts'
import type { OpenMeaning } from '../meaning/open-meaning.ts'
import { sectionUrl } from '../page/sections.ts'
import { pageCandidates, splitQuery } from '../paths.ts'
import type { Found } from '../search-answer.ts'
import { isApiPage } from '../sources/openapi/api-finder.ts'
import type { StoredPage } from './contents.ts'
import type { Entry, SiteIndex } from './entry.ts'
import type { IndexStore } from './store.ts'

/** The options of the middleware or command that reads a store. The store may have been made with different ones. */
export interface ViewRules {
  /** Takes a path without its query. */
  isListed(path: string): boolean
  /** The `.md` URL of a path without its query; undefined when `.md` URLs are off. */
  markdownPathOf(path: string): string | undefined
  /** Set only if the options name a model. */
  readonly meaning?: OpenMeaning
}

export interface SearchManner {
  /** Rank by words alone, without the model. */
  readonly byWords?: boolean
  /** Runs the ranking once it is this search's turn. The model is asked first, so that no other search waits for it. */
  readonly inTurn?: (rank: () => Promise<Found>) => Promise<Found>
}

/** What the site lets one visitor see. */
export interface PageAccess {
  /** The page as the site gives it to this visitor, or undefined if the site refuses it. */
  page(page: StoredPage): Promise<StoredPage | undefined>
  list(index: SiteIndex): Promise<SiteIndex>
  /** Set once a page is held back because the site could not be asked for it. */
  readonly cut?: SiteIndex['cut']
}

/**
 * A store as one middleware or command shows it. Every response that reveals part of the index reads it through this.
 */
export class IndexView {
  readonly store: IndexStore
  readonly #rules: ViewRules
  /** What the views of one store have in common. */
  #shared: { readonly search: SearchIndex; index?: SiteIndex }
  #access?: PageAccess

  constructor(store: IndexStore, rules: ViewRules) {
    this.store = store
    this.#rules = rules
    this.#shared = { search: openSearchIndex((name) => store.searchPart(name)) }
  }

  /** The same index for one visitor. */
  with(access: PageAccess): IndexView {
    const view = new IndexView(this.store, this.#rules)
    view.#shared = this.#shared
    view.#access = access
    return view
  }

  /** True if this view is limited to what one visitor may see. It is false where the whole index is public. */
  get isForVisitor(): boolean {
    return this.#access !== undefined
  }

  /** Why the results so far may lack pages. */
  get cut(): SiteIndex['cut'] {
    return this.store.cut ?? this.#access?.cut
  }

  /** The list of all pages, or of those that `choose` picks. While it does not change, it is the same object. */
  async index(choose?: (entries: readonly Entry[]) => readonly Entry[]): Promise<SiteIndex> {
    const { entries, ...site } = await this.store.catalog()
    this.#shared.index ??= {
      ...site,
      entries: entries
        .filter(({ path }) => this.#isListed(path))
        .map(({ isHtmlOnly, ...entry }) => ({ link: isHtmlOnly ? entry.path : this.linkOf(entry.path), ...entry })),
    }
    const index = choose ? { ...site, entries: choose(this.#shared.index.entries) } : this.#shared.index
    return this.#access?.list(index) ?? index
  }

  /** The page with exactly this path. */
  async page(path: string): Promise<StoredPage | undefined> {
    const page = this.#isListed(path) ? await this.store.page(path) : undefined
    return page && this.#access ? this.#access.page(page) : page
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

  /** Starts to make the vectors that the index lacks, in the background. */
  prepareMeaning(): void {
    void this.#rules.meaning?.().then((meaning) => meaning.prepare(this.store))
  }

  /** `query.path` is counted from the site's root. */
  async search(query: SearchQuery, { byWords, inTurn = (rank) => rank() }: SearchManner = {}): Promise<Found> {
    const meaning = byWords ? undefined : await this.#rules.meaning?.()
    const signal = await meaning?.signalFor(this.store, query.words)
    const found = await inTurn(() => this.#rank(query, signal))
    return meaning ? { ...found, meaning: signal?.tookPart ?? false, strength: signal?.strength } : found
  }

  async #rank(query: SearchQuery, signal?: MeaningSignal): Promise<Found> {
    const { rootPath, size } = this.store
    if (size === 0) return { query: query.words, passages: [], cut: this.cut }
    const readPage: ReadPage = async (path) => {
      const page = await this.page(path.slice(rootPath.length))
      return page && { ...page, ...page.text, path }
    }
    const { hits, ...verdict } = await this.#shared.search.search(
      { ...query, path: query.path && rootPath + query.path },
      readPage,
      signal,
    )
    const passages = hits.map(async (hit) => {
      const path = hit.path.slice(rootPath.length)
      return { ...hit, path, link: await this.linkTo(path, hit.section) }
    })
    return { query: query.words, passages: await Promise.all(passages), ...verdict, cut: this.cut }
  }

  /** What to link to for one section of a page, or for all of it. Without `.md` URLs, that is the HTML's own anchor. */
  async linkTo(path: string, section?: string): Promise<string> {
    const link = this.linkOf(path)
    if (link !== path) return section ? sectionUrl(link, section) : link
    const { text, madeFrom } = (await this.page(path)) ?? {}
    // A page that was made from a Markdown file or an API's description has no URL but that file's.
    if (madeFrom && (/\.mdx?$/i.test(madeFrom.path) || isApiPage(path, madeFrom))) return madeFrom.path
    if (!section) return link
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
