// When a site is crawled again: all of it in a refresh, or in a retry only the pages that gave no answer.
import type { CrawlResult } from '../indexer/crawl-result.ts'

const MINUTE = 60_000
export const HOUR = 60 * MINUTE
/**
 * The pause between crawls is this many times as long as the last crawl, so that indexing puts little load on the site.
 */
const REST_FACTOR = 30
/** The longest pause between crawls. A refresh can then finish before the current index is too old to be shown. */
const LONGEST_REST = 30 * MINUTE
const LONGEST_BACK_OFF = 5 * MINUTE

/** Plain data, so that a command can keep it on disk. Times are in milliseconds since 1970. */
export interface Schedule {
  readonly dueAt: number
  /** A crawl that starts before this is a retry. */
  readonly refreshAt: number
  /** How many crawls in a row have had failures. */
  readonly retries: number
}

export const AT_ONCE: Schedule = { dueAt: 0, refreshAt: 0, retries: 0 }

/** The least time between two refreshes, and before a retry, in milliseconds. */
export interface Pace {
  readonly rest: number
  readonly retry: number
}

const SERVER_PACE: Pace = { rest: MINUTE, retry: 2000 }

/** The schedule after a crawl that began at `startedAt`. */
export function scheduleAfter(
  { pages, failures }: Pick<CrawlResult, 'pages' | 'failures'>,
  startedAt: number,
  earlier: Schedule,
  pace: Pace = SERVER_PACE,
): Schedule {
  const now = Date.now()
  const wasRetry = startedAt < earlier.refreshAt
  const rest = Math.max(pace.rest, Math.min(LONGEST_REST, REST_FACTOR * (now - startedAt)))
  // An interrupted crawl resumes where it stopped. If it started over, it might never reach the last pages.
  const isInterrupted = Boolean(failures?.unasked.size)
  const nextRefresh = wasRetry ? earlier.refreshAt : isInterrupted ? startedAt + HOUR : now + rest
  const refreshAt =
    pages.length === 0 && !isInterrupted ? 0 : isInterrupted ? nextRefresh : Math.min(nextRefresh, now + rest)
  if (!failures && pages.length > 0) return { dueAt: refreshAt, refreshAt, retries: 0 }
  // A Retry-After of more than an hour is taken for a mistake.
  const backOff = Math.min(pace.retry * 2 ** earlier.retries, LONGEST_BACK_OFF)
  const retryAt = now + Math.max(backOff, Math.min(failures?.waitMs ?? 0, HOUR))
  const wantsPause = isInterrupted || Boolean(failures?.waitMs)
  const dueAt = wantsPause ? retryAt : Math.min(retryAt, refreshAt || now + MINUTE)
  return { dueAt, refreshAt, retries: earlier.retries + 1 }
}
