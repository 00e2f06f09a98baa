import type { AgentPurpose } from '../../detect/index.ts'
import { DAY, HOUR, type Period } from '../period.ts'
import type { Interval, Report, TimeUnit } from '../report.ts'
import { type Agent, KNOWN_NAMES } from './clients.ts'

/** Visitors can make up any number of names, so all agents outside the catalog share this one. */
const UNCATALOGUED = 'uncatalogued'

interface Bucket {
  readonly agents: Map<string, number>
  readonly purposes: Map<AgentPurpose, number>
}

/** The agents' requests over time. Hours become days and then months as the period grows, which bounds the memory. */
export class Timeline {
  first = Number.POSITIVE_INFINITY
  last = Number.NEGATIVE_INFINITY
  #unit: TimeUnit = 'hour'
  #buckets = new Map<number, Bucket>()

  /** Extends the timeline to include this time. */
  extend(time: number): void {
    if (time >= this.first && time <= this.last) return
    this.first = Math.min(this.first, time)
    this.last = Math.max(this.last, time)
    const span = this.last - this.first
    const unit = span <= 3 * DAY ? 'hour' : span <= 366 * DAY ? 'day' : 'month'
    if (unit === this.#unit) return
    const finer = this.#buckets
    this.#unit = unit
    this.#buckets = new Map()
    for (const [start, { agents, purposes }] of finer) {
      const bucket = this.#bucketAt(start)
      for (const [name, count] of agents) increase(bucket.agents, name, count)
      for (const [purpose, count] of purposes) increase(bucket.purposes, purpose, count)
    }
  }

  /** Counts a request. Call `extend` with its time first. */
  add(time: number, { name, purpose }: Agent): void {
    const { agents, purposes } = this.#bucketAt(time)
    increase(agents, KNOWN_NAMES.has(name) ? name : UNCATALOGUED, 1)
    increase(purposes, purpose, 1)
  }

  /** Every interval of the period, the empty ones too. Those that reach beyond `covered` are partial. */
  result(covered: Period): Report['timeline'] {
    const unit = this.#unit
    const intervals: Interval[] = []
    const step = { hour: HOUR, day: DAY, month: 31 * DAY }[unit]
    for (let start = startOf(unit, this.first); start <= this.last; start = startOf(unit, start + step)) {
      const { agents, purposes } = this.#bucketAt(start)
      intervals.push({
        start: new Date(start).toISOString(),
        ...((start < covered.since || startOf(unit, start + step) > covered.until) && { partial: true }),
        requests: [...purposes.values()].reduce((sum, count) => sum + count, 0),
        agents: Object.fromEntries([...agents].sort()),
        purposes: Object.fromEntries([...purposes].sort()),
      })
    }
    return { unit, intervals }
  }

  #bucketAt(time: number): Bucket {
    const start = startOf(this.#unit, time)
    let bucket = this.#buckets.get(start)
    if (!bucket) {
      bucket = { agents: new Map(), purposes: new Map() }
      this.#buckets.set(start, bucket)
    }
    return bucket
  }
}

function startOf(unit: TimeUnit, time: number): number {
  if (unit !== 'month') return time - (time % (unit === 'hour' ? HOUR : DAY))
  const date = new Date(time)
  return Date.UTC(date.getUTCFullYear(), date.getUTCMonth())
}

function increase<Key>(counts: Map<Key, number>, key: Key, count: number): void {
  counts.set(key, (counts.get(key) ?? 0) + count)
}
