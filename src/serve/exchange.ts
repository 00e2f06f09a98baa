import type { BodyLimits } from '../http/body.ts'
import type { Decompressor } from '../http/codings.ts'
import type { PlainNext, PlainRequest, PlainResponse, Resume } from '../http/messages.ts'
import type { SearchQuery } from '../search/index.ts'
import type { Found } from '../site/search-answer.ts'
import type { IndexView } from '../site/store/index-view.ts'
import type { RequestContext } from './host.ts'
import type { Decision } from './identify/decision.ts'
import type { Conversions } from './negotiate/conversions.ts'
import type { Discovery } from './negotiate/discovery.ts'
import type { Outcome } from './observe/visit.ts'
import type { Settings } from './options/settings.ts'

/**
 * What the index is needed for: a file that lists pages, a search or MCP call, or a 404's suggestions, which get the
 * smallest budget.
 */
export type Need = 'list' | 'answer' | 'suggestions'

/** `use` and `search` throw a `Failure` with status 503 when the index is damaged or overloaded. */
export interface Indexes {
  /** Runs `work` on the index of the request's site, limited to what this visitor may see. */
  use<Result>(exchange: Exchange, work: (view: IndexView) => Promise<Result>, need?: Need): Promise<Result>
  /** Runs a search, within the concurrency limit that all searches share. */
  search(exchange: Exchange, view: IndexView, query: SearchQuery, need?: Need): Promise<Found>
  /** Whether the site's owner has named this page, given by its path and query. */
  isPublished(exchange: Exchange, target: string): Promise<boolean>
  /**
   * Records that the site refused this page to an anonymous visitor. The page is hidden until the site serves it again.
   */
  noteRefusal(target: string): void
}

/** What one middleware keeps between requests. Every part of it has a size limit. */
export interface Services {
  readonly settings: Settings
  /** The request headers on which Markdown varies. */
  readonly vary: readonly string[]
  readonly limits: BodyLimits
  readonly decompress: Decompressor
  readonly discovery: Discovery
  readonly conversions: Conversions
  readonly indexes: Indexes
}

/** One intercepted request. */
export interface Exchange extends Services {
  readonly decision: Decision
  readonly request: PlainRequest
  readonly url: URL
  /** The public URL of the site's root, without a trailing slash. */
  readonly root: string
  /**
   * Passes the visitor's own request on, with its body untouched. Middleware that has already run does not run again.
   */
  readonly resume: Resume
  /**
   * Sends any other request, such as one for the page behind a `.md` URL. It may be called after the response has gone.
   */
  readonly next: PlainNext
  readonly context?: RequestContext
}

/** A response, and the details that are reported to `onVisit`. */
export interface Answer {
  readonly response: PlainResponse
  readonly outcome: Outcome
}
