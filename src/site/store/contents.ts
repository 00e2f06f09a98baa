// What an index holds. Nothing in it names a host.
import type { MadeFrom } from '../page/extract.ts'
import type { KeptText, PageText } from '../page/page-text.ts'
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
  /** The digest of the page's HTML. A visitor who gets the same bytes may read the stored text. */
  readonly htmlDigest?: string
  readonly madeFrom?: MadeFrom
  /** Set if a login opened the page: the digest of the other text that a stranger got, or '' for a refusal. */
  readonly strangerGot?: string
}

export interface StoredPage extends PageHeading {
  readonly text: PageText
}

export interface ContentPage extends PageHeading {
  readonly text: KeptText
}

export interface IndexContents {
  /** The path of the site's root as visitors see it. */
  readonly rootPath: string
  readonly catalog: Catalog
  /** The pages whose text may be given out, sorted by path. */
  readonly pages: readonly ContentPage[]
  /** The listed pages that some agent may not read. */
  readonly withheld: ReadonlySet<string>
}
