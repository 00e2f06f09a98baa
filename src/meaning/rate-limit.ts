/** Allows a number of events in any period of the given length, in milliseconds. */
export class RateLimit {
  readonly most: number
  readonly #period: number
  /** The times of the events in the last period, oldest first. */
  readonly #times: number[] = []

  constructor(most: number, period: number) {
    this.most = most
    this.#period = period
  }

  /** Counts an event, or gives false if the limit has been reached. */
  take(): boolean {
    const now = Date.now()
    while (Math.abs(now - (this.#times[0] ?? now)) >= this.#period) this.#times.shift()
    if (this.#times.length >= this.most) return false
    this.#times.push(now)
    return true
  }
}
