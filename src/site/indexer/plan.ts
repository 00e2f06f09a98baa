import type { ExtractionJob } from '../page/extract.ts'
import type { KeptText } from '../page/page-text.ts'
import type { SitePage } from '../sources/source.ts'
import type { UnmatchedPatterns } from '../unmatched-patterns.ts'
import type { IndexWorkers } from './workers.ts'

/** How one site is indexed. */
export interface IndexPlan {
  /** The URLs of the site's root, without a trailing slash: the one that is requested, then its public one. */
  readonly roots: readonly string[]
  /** The path of the site's root as visitors see it: '' or a path without a trailing slash. */
  readonly rootPath: string
  /** The owner's list of pages, which takes precedence over the source's. */
  readonly pages?: () => Promise<readonly SitePage[]>
  /** Whether links are followed when no list names the pages. If not, only the home page is read in that case. */
  readonly crawls: boolean
  /** The paths of the OpenAPI descriptions that the owner names. */
  readonly openapi?: readonly string[]
  /** An excluded path is never requested. */
  readonly isExcluded: (path: string) => boolean
  /** An unlisted page is left out of the index, though a crawl follows its links. */
  readonly isUnlisted: (path: string) => boolean
  /** It is given every path that is found, and warns of unmatched patterns after a complete crawl. */
  readonly patterns?: UnmatchedPatterns
  readonly authored?: (path: string) => Promise<string | undefined>
  /** Whether a page without authored Markdown is converted from its HTML. */
  readonly converts: boolean
  readonly conversion: Pick<ExtractionJob, 'select' | 'remove' | 'comments'>
  readonly workers: IndexWorkers
  /** How many pages are read at once. */
  readonly concurrency: number
  readonly maxPages: number
  /** For an index in memory: whether it may grow to this many pages and bytes of text. */
  readonly hasRoom?: (pages: number, bytes: number) => boolean
  readonly keep: (text: Uint8Array) => KeptText
  readonly onProgress?: (done: number, total: number) => void
  readonly onError: (error: unknown) => void
}

export const keepInMemory = (text: Uint8Array): KeptText => ({ size: text.length, read: async () => text })
