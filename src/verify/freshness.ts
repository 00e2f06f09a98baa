// How long a directory's keys are cached: by RFC 9111, within our own bounds. All times are in milliseconds.

const MINUTE = 60_000
const HOUR = 60 * MINUTE
const DAY = 24 * HOUR

/** A directory that is working is fetched at most this often, whatever its headers say or clients send. */
export const MIN_REFRESH_INTERVAL = MINUTE

const DEFAULT_LIFETIME = HOUR
const FIRST_RETRY = 5000
/** The draft's limit for remembering a failure. */
const LAST_RETRY = 5 * MINUTE

/** How long keys are fresh, and for how long after that they still count while the directory is down. */
export type Freshness = { lifetime: number; grace: number }

/** Reads Cache-Control, Expires, Date and Age. */
export function freshnessOf(headers: Headers, now: number): Freshness {
  const control = headers.get('cache-control')?.toLowerCase() ?? ''
  const age = (Number(headers.get('age')) || 0) * 1000
  const stated = /no-store|no-cache/.test(control) ? 0 : (directive(control, 'max-age') ?? untilExpires(headers, now))
  // The draft says to keep known keys during an outage, which would otherwise revoke them at every verifier at once.
  const grace = /no-store|no-cache|must-revalidate/.test(control) ? 0 : (directive(control, 'stale-if-error') ?? DAY)
  return {
    lifetime: clamp((stated ?? DEFAULT_LIFETIME) - Math.max(0, age), MIN_REFRESH_INTERVAL, DAY),
    grace: Math.min(grace, DAY),
  }
}

/** The wait after `failures` failures in a row: doubling, or what Retry-After asks if that is longer. */
export function retryDelay(failures: number, retryAfter: string | null | undefined, now: number): number {
  const asked = /^\d+$/.test(retryAfter ?? '') ? Number(retryAfter) * 1000 : Date.parse(retryAfter ?? '') - now
  return Math.min(Math.max(FIRST_RETRY * 2 ** (failures - 1), asked || 0), LAST_RETRY)
}

function directive(control: string, name: string): number | undefined {
  const seconds = new RegExp(`(?:^|[ ,])${name}="?(\\d+)`).exec(control)?.[1]
  return seconds === undefined ? undefined : Number(seconds) * 1000
}

/** An Expires that is no date means "already expired" (section 5.3). */
function untilExpires(headers: Headers, now: number): number | undefined {
  const expires = headers.get('expires')
  if (expires === null) return undefined
  return Date.parse(expires) - (Date.parse(headers.get('date') ?? '') || now) || 0
}

function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high)
}
