const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec']
const EARLIEST = Date.UTC(1990, 0)
const LATEST = Date.UTC(2100, 0)

/** `2026-11-03T09:00:00.5+01:00`, and Caddy's `2026/11/03 09:00:00`. */
const YEAR_FIRST =
  /^(\d{4})[-/](\d\d)[-/](\d\d)(?:[T ](\d\d):(\d\d)(?::(\d\d(?:\.\d+)?))? ?(?:Z|UTC|([+-])(\d\d)(?::?(\d\d))?)?)?$/i
/** `03/Nov/2026:09:00:00 +0100`, as in the Common Log Format. */
const DAY_FIRST = /^(\d\d?)\/([a-z]{3})\/(\d{4}):(\d\d):(\d\d):(\d\d(?:\.\d+)?)(?: ([+-])(\d\d):?(\d\d))?$/i

/**
 * A log's time in milliseconds since 1970. One without a zone is in UTC.
 * `Date.parse` would not do: it reads such a time in the local zone, and makes a date of almost any text.
 */
export function readTime(value: unknown): number | undefined {
  const time = typeof value === 'number' ? fromEpoch(value) : typeof value === 'string' ? fromText(value) : Number.NaN
  return time >= EARLIEST && time < LATEST ? Math.floor(time) : undefined
}

/** Accepts seconds, milliseconds, microseconds or nanoseconds. At most one of them gives a year from 1990 to 2099. */
function fromEpoch(count: number): number {
  return count < 1e11 ? count * 1000 : count < 1e14 ? count : count < 1e17 ? count / 1e3 : count / 1e6
}

function fromText(text: string): number {
  const dayFirst = DAY_FIRST.exec(text)
  if (dayFirst) {
    const month = MONTHS.indexOf((dayFirst[2] as string).toLowerCase())
    return fromParts(Number(dayFirst[3]), month, Number(dayFirst[1]), dayFirst)
  }
  const yearFirst = YEAR_FIRST.exec(text)
  if (yearFirst) return fromParts(Number(yearFirst[1]), Number(yearFirst[2]) - 1, Number(yearFirst[3]), yearFirst)
  return /^\d+(?:\.\d+)?$/.test(text) ? fromEpoch(Number(text)) : Number.NaN
}

/** Both patterns have the clock and the zone in the same groups. */
function fromParts(year: number, month: number, day: number, match: RegExpExecArray): number {
  const [hour, minute, second] = [Number(match[4] ?? 0), Number(match[5] ?? 0), Number(match[6] ?? 0)]
  const midnight = Date.UTC(year, month, day)
  const isDate = month >= 0 && month < 12 && day > 0 && midnight < Date.UTC(year, month + 1)
  if (!isDate || hour > 23 || minute > 59 || second >= 61) return Number.NaN
  const zoneMinutes = (match[7] === '-' ? -1 : 1) * (60 * Number(match[8] ?? 0) + Number(match[9] ?? 0))
  // The small addition keeps 1.005 s from becoming 1,004 ms.
  return midnight + 60_000 * (60 * hour + minute - zoneMinutes) + Math.floor(second * 1000 + 1e-7)
}
