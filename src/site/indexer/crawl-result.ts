// What one crawl of a site found. The next crawl starts from it.
import type { PageSummary } from '../page/extract.ts'
import type { KeptText } from '../page/page-text.ts'
import type { RobotsTexts } from '../robots/site-rules.ts'
import type { SitePage, Validators } from '../sources/source.ts'
import type { SiteIndex } from '../store/entry.ts'

export interface PageRecord extends PageSummary {
  readonly text?: KeptText
  /** The page has no Markdown: the site has none for it, and conversion is off. */
  readonly isHtmlOnly?: true
  /** The digest of its menus. */
  readonly navigation?: string
  readonly htmlDigest?: string
  /** The page is little more than a form that asks for a password. */
  readonly isSignIn?: true
}

/** The last definite answer for a path. */
export interface PathRecord {
  readonly page?: PageRecord
  /** The path on this site to which it redirects or forwards. */
  readonly movedTo?: string
  /** The site refused it, or sent the request to a login. */
  readonly wantsLogin?: boolean
  /** Where links are followed: the paths that the page links to, sorted. */
  readonly links?: readonly string[]
  readonly validators?: Validators
  /** The digest of everything that the record was made from, except the authored Markdown. */
  readonly digest?: string
  readonly authoredDigest?: string
  /** When the site was asked for this answer, in milliseconds since 1970. */
  readonly readAt?: number
}

/** A page of the index, with what the owner or a sitemap says of it. */
export interface CrawledPage extends SitePage {
  readonly record: PageRecord
}

export interface CrawlResult {
  /** The pages, in the source's order. */
  readonly pages: readonly CrawledPage[]
  /** True if the owner chose the order, as in `site.pages` or a sitemap. */
  readonly isOrdered: boolean
  readonly records: ReadonlyMap<string, PathRecord>
  /** The menus as JSON, by their digests. Those of the earliest pages come first. */
  readonly navigations: ReadonlyMap<string, string>
  /** Absent until robots.txt has answered once. */
  readonly robots?: RobotsTexts
  readonly cut?: SiteIndex['cut']
  readonly failures?: Failures
}

export interface Failures {
  readonly first: unknown
  /** The paths that gave no definite answer. */
  readonly failed: ReadonlySet<string>
  /** The paths that were not requested, because the site is down or has asked for a pause. */
  readonly unasked: ReadonlySet<string>
  /** The wait that the site's Retry-After asks for, or 0. */
  readonly waitMs: number
}
