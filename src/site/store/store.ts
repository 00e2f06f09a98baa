// What every store of the site index offers. Nothing in it names a host.
import type { PageText } from '../page/page-text.ts'
import type { Entry, SiteIndex } from './entry.ts'

export interface CatalogEntry extends Omit<Entry, 'link'> {
  /** The page has no Markdown, so the index links to its HTML. */
  readonly isHtmlOnly?: true
}

/** What llms.txt and sitemap.md are made from. */
export interface Catalog extends Omit<SiteIndex, 'entries'> {
  readonly entries: readonly CatalogEntry[]
}

export interface PageHeading extends Pick<Entry, 'path' | 'language' | 'secondary'> {
  readonly title: string
  /** Set for a page that the index lists as optional, such as a listing or release notes. Search ranks it lower. */
  readonly givesWay?: true
}

export interface StoredPage extends PageHeading {
  readonly text: PageText
}

export interface IndexStore {
  /** How many pages it lists. */
  readonly size: number
  readonly cut?: SiteIndex['cut']
  /** The first thing that went wrong in reading the site. */
  readonly failure?: unknown
  /** What the paths in the search index begin with. */
  readonly rootPath: string
  /** How many files must be read for the text of all pages; 0 when it is in memory. */
  readonly textFiles: number
  /** The path of one page that it holds. */
  readonly samplePath?: string
  catalog(): Promise<Catalog>
  /** Undefined for a page that it does not hold, or whose text it may not give out. */
  page(path: string): Promise<StoredPage | undefined>
  searchPart(name: string): Promise<Uint8Array>
  /** Where the search index is made on first need: resolves once it is. */
  prepareSearch?(): Promise<unknown>
}
