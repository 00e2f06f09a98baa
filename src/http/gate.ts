import pLimit, { type LimitFunction } from 'p-limit'
import { busy } from './failure.ts'

/** If no caller has been let in for this many milliseconds, the callers that hold the slots are assumed to be gone. */
const STALL_TIME = 60_000
const CHECK_INTERVAL = 1000

/**
 * Lets a few callers through at a time and a bounded number wait; any more are refused with a 503.
 *
 * An edge runtime can suspend a request that holds a place or is at the head of the queue, and never resume it.
 * So each waiting caller has a timer of its own, and moves to a new queue when the old one has stalled.
 */
export class Gate {
  #queue: LimitFunction
  readonly #maxWaiting: number
  #lastEntry = Date.now()

  constructor(places: number, maxWaiting: number) {
    this.#queue = pLimit(places)
    this.#maxWaiting = maxWaiting
  }

  /** Resolves when it is the caller's turn, with the function that ends the turn. */
  async enter(): Promise<() => void> {
    let joined = this.#currentQueue()
    if (joined.activeCount >= joined.concurrency && joined.pendingCount >= this.#maxWaiting) throw busy()
    return new Promise((resolve) => {
      const holdPlace = (): Promise<void> => {
        clearInterval(timer)
        this.#lastEntry = Date.now()
        return new Promise((leave) => resolve(() => leave()))
      }
      const timer = setInterval(() => {
        if (joined === this.#currentQueue()) return
        joined = this.#queue
        joined(holdPlace)
      }, CHECK_INTERVAL)
      joined(holdPlace)
    })
  }

  #currentQueue(): LimitFunction {
    if (Date.now() - this.#lastEntry > STALL_TIME) {
      this.#queue.clearQueue()
      this.#queue = pLimit(this.#queue.concurrency)
      this.#lastEntry = Date.now()
    }
    return this.#queue
  }
}
