// What the indexer asks of a site. A path is counted from the site's root, and percent-encoded.
import type { ExtractedPage, MadeFrom, MarkdownDocument } from '../page/extract.ts'

/** A page that the site's owner names. Its title and description win over the page's own. */
export interface SitePage {
  /** The path from the site's root, such as `/guide/install`. */
  readonly path: string
  readonly title?: string
  readonly description?: string
  /** The date of the last change, as `2026-01-31`. */
  readonly modified?: string
}

/** A response's ETag and Last-Modified, with which its page is asked for again. */
export interface Validators {
  readonly etag?: string
  readonly lastModified?: string
}

export interface HtmlAnswer {
  readonly kind: 'html'
  readonly html: Uint8Array
  readonly contentType?: string | null
  readonly robotsTag?: string | null
  readonly validators?: Validators
  /** The site's own Markdown for the page. */
  readonly authored?: string
  /** Set if a browser rendered this HTML, or if `authored` is set. */
  readonly madeFrom?: MadeFrom
}

/** A page that a source has made from something other than HTML. */
export interface MarkdownAnswer extends MarkdownDocument {
  readonly kind: 'markdown'
  readonly madeFrom: MadeFrom
}

/** `none` is a definite answer: nothing is there, or nothing that a stranger may read. */
export type NoContent = ({ readonly kind: 'none' } | { readonly kind: 'moved'; readonly location: string }) & {
  /** The site refused the request, or sent it to a login. */
  readonly wantsLogin?: boolean
}

export type FileAnswer = NoContent | { readonly kind: 'text'; readonly text: string; readonly bytes?: Uint8Array }

/** A later crawl compares these digests to tell that a page is unchanged. */
export interface PageDigests {
  /** The digest of everything that the page's record is made from, except the authored Markdown. */
  readonly digest: string
  readonly authoredDigest?: string
  readonly htmlDigest?: string
}

/** A source gives `read` for a page that it has converted already, as a build has. */
export type PageAnswer =
  | NoContent
  | HtmlAnswer
  | MarkdownAnswer
  | { readonly kind: 'unchanged' }
  | { readonly kind: 'read'; readonly extracted: ExtractedPage; readonly digests?: PageDigests }

/** Anonymous access to one site. Any error counts as temporary, unless it is an `UnusableContent`. */
export interface SiteSource {
  /** The site's pages, where they are known without a sitemap or a crawl. */
  listPages?(): Promise<readonly SitePage[]>
  /**
   * The published pages that no list, sitemap or link names, such as an API's operations. Reading a page can reveal
   * more of them, so this is asked after the other pages are read, and again until it names no new page.
   * `hasList` says that a sitemap or the source's own list has named the other pages.
   */
  morePages?(hasList: boolean): Promise<readonly SitePage[]>
  /**
   * The paths of the files whose names suggest an OpenAPI description. Only a source that can list its files has this.
   */
  listDescriptions?(): Promise<readonly string[]>
  file(path: string): Promise<FileAnswer>
  /** For a site under a path: a file at the root of its host, where robots.txt belongs. */
  hostFile?(path: string): Promise<FileAnswer>
  page(path: string, validators?: Validators): Promise<PageAnswer>
}

/** Asking again would not help: the content is too large, corrupt, or cannot be converted. */
export class UnusableContent extends Error {}

/** The site has asked for a pause. */
export class RateLimited extends Error {
  /** The wait that the site's Retry-After asks for, or 0. */
  readonly waitMs: number
  /** True for status 429, which limits the whole client. Any other status may concern just one page. */
  readonly isTooManyRequests: boolean

  constructor(status: number, waitMs: number) {
    super(`status ${status}`)
    this.isTooManyRequests = status === 429
    this.waitMs = waitMs
  }
}
