import { DAY, HOUR, type Period } from '../period.ts'
import type { PeriodCount, Report } from '../report.ts'

const WEEK = 7 * DAY
/** A log counts as reaching a full hour or midnight that is within this many average gaps between its requests. */
const PAUSES = 5

/** Counts agents' requests for each hour of the logs, including the hours outside `--since` and `--until`. */
export class Trend {
  readonly #period: Period | undefined
  /** Hours are counted from here, so that `--since` is the start of one. */
  readonly #origin: number
  readonly #agentsByHour = new Map<number, number>()
  #first = Number.POSITIVE_INFINITY
  #last = Number.NEGATIVE_INFINITY
  #requests = 0

  constructor(period: Period | undefined) {
    this.#period = period
    this.#origin = period?.since ?? 0
  }

  add(time: number, isAgent: boolean): void {
    this.#requests++
    if (time < this.#first) this.#first = time
    if (time > this.#last) this.#last = time
    if (!isAgent) return
    const hour = Math.floor((time - this.#origin) / HOUR)
    this.#agentsByHour.set(hour, (this.#agentsByHour.get(hour) ?? 0) + 1)
  }

  /** The time that the logs cover. A quiet site's log starts a little after the midnight at which it was opened. */
  #logged(): Period {
    const slack = (PAUSES * (this.#last - this.#first)) / Math.max(1, this.#requests - 1)
    const nearest = (time: number, round: (value: number) => number): number =>
      [DAY, HOUR].map((unit) => round(time / unit) * unit).find((edge) => Math.abs(edge - time) <= slack) ?? time
    return { since: nearest(this.#first, Math.floor), until: nearest(this.#last + 1, Math.ceil) }
  }

  /** The part of the report's period that the logs cover. */
  covered(): Period {
    const { since, until } = this.#logged()
    return {
      since: Math.max(since, this.#period?.since ?? since),
      until: Math.min(until, this.#period?.until ?? until),
    }
  }

  /** Returns two periods of equal length to compare, or undefined if the logs are too short. */
  result(): Report['trend'] {
    if (this.#requests === 0) return undefined
    const logged = this.#logged()
    // `--since 7d` ends now, which is a moment after the log's last line.
    const end = this.#origin + HOUR * Math.floor((this.covered().until - this.#origin) / HOUR + 0.05)
    const asked = end - this.#origin
    const coversTwice = this.#origin > 0 && asked > 0 && logged.since <= end - 2 * asked
    const [length, shift] = coversTwice ? [asked, asked] : stretchesIn(end - logged.since)
    if (!(length > 0) || end <= this.#origin) return undefined
    return { current: this.#stretch(end - length, end), previous: this.#stretch(end - shift - length, end - shift) }
  }

  #stretch(from: number, to: number): PeriodCount {
    let requests = 0
    for (const [hour, count] of this.#agentsByHour) {
      const start = this.#origin + hour * HOUR
      if (start >= from && start < to) requests += count
    }
    return { from: new Date(from).toISOString(), to: new Date(to).toISOString(), requests }
  }
}

/**
 * Chooses the length of the two periods and the offset between them. Traffic is weekly, so it matches weekdays if it
 * can.
 */
function stretchesIn(available: number): [length: number, shift: number] {
  const days = Math.floor(available / DAY)
  if (days >= 56) return [4 * WEEK, 4 * WEEK]
  if (days > 7) return [Math.min(7, days - 7) * DAY, WEEK]
  return [Math.floor(days / 2) * DAY, Math.floor(days / 2) * DAY]
}
