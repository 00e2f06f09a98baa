import type { Decompressor } from '../http/codings.ts'
import type { IndexPlan } from '../site/indexer/plan.ts'
import type { IndexWorkers } from '../site/indexer/workers.ts'
import type { ModelUse } from '../site/meaning/site-meaning.ts'
import type { Rendered, RenderJob } from '../site/page/render.ts'
import type { SiteSource } from '../site/sources/source.ts'
import type { EarlierIndex } from '../site/store/memory-place.ts'
import type { Visit } from './observe/visit.ts'

/** The rest of the application. It may be called several times for one request, and must not follow redirects. */
export type Next = (request: Request) => Response | Promise<Response>

/** What a platform offers for one request. */
export interface RequestContext {
  /** Keeps work alive after the response has gone, as on Cloudflare Workers and Vercel. */
  waitUntil?(work: Promise<unknown>): void
}

/** Does the CPU-heavy work on each page off the calling thread. */
export interface PageWorkers extends IndexWorkers {
  render(job: RenderJob): Promise<Rendered>
}

/** What an adapter knows about the framework or platform that it runs in. */
export interface Host {
  /** The path under which the site is mounted, such as `/docs`. Options count paths from below it. */
  readonly basePath?: string
  readonly defaultExcludePaths?: readonly string[]
  /** Patterns of the pages that a folder's own files put behind a login. They add to `excludePaths`. */
  readonly lockedPaths?: readonly string[]
  /** The folder that is served. The index reads it directly, and all of it is public. */
  readonly source?: SiteSource
  /** A stored index of that folder, from which the one in memory starts. */
  readonly earlierIndex?: (plan: IndexPlan) => Promise<EarlierIndex | undefined>
  /** Wraps the source that reads the site through `next`, to add pages to it. */
  readonly extendSource?: (running: SiteSource) => SiteSource
  /** Whether a page is a static file that anyone can fetch, as a prerendered one is. */
  readonly isPublic?: (path: string) => Promise<boolean>
  /**
   * The lower-case names of a request's headers as they arrived. It is for frameworks that add proxy headers
   * themselves.
   */
  readonly receivedHeaders?: (headers: Headers) => Iterable<string>
  /** A page's authored Markdown, where the `markdown` option gives none. */
  readonly authored?: (path: string) => Promise<string | undefined>
  /** The `.md` URL to advertise for a page. */
  readonly markdownPath?: (page: string) => string
  /** Set if the same site answers for every Host header. It is the URL under which that site's index is read. */
  readonly siteOrigin?: string
  readonly workers?: PageWorkers
  /** Workers for the index alone. Default: `workers`. */
  readonly indexWorkers?: IndexWorkers
  /** How many requests one visitor's request may spend on the index. Edge platforms are recognised without it. */
  readonly maxSubrequests?: number
  /** How the application's compressed bodies are decoded. Default: `decompressUnlessFetched`. */
  readonly decompress?: Decompressor
  /** How long a page's body may take to arrive, in milliseconds. */
  readonly bodyTimeout?: number
  /** Where the vectors of `site.embedding` are kept between starts, and who is told of their progress. */
  readonly modelUse?: ModelUse
  /** Like `onVisit`, but it is also called for requests that are not for a page. */
  readonly onRequest?: (visit: Visit) => void
  /** The default for the `onError` option. */
  readonly onError?: (error: unknown) => void
}
