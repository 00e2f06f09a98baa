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

  get isReached(): boolean {
    const now = Date.now()
    while (Math.abs(now - (this.#times[0] ?? now)) >= this.#period) this.#times.shift()
    return this.#times.length >= this.most
  }

  count(): void {
    this.#times.push(Date.now())
  }
}
