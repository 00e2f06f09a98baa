import { messageOf } from '../../http/failure.ts'
import { RateLimited, UnusableContent } from '../sources/source.ts'
import type { Failures } from './crawl-result.ts'

/** After this many new failures in a row the site counts as down. */
const MAX_IN_A_ROW = 16

/** Records the failures of one crawl, and decides whether to go on making requests. */
export class FailureLog {
  readonly #onError: (error: unknown) => void
  readonly #failedBefore?: ReadonlySet<string>
  readonly #failed = new Set<string>()
  readonly #unasked = new Set<string>()
  #first?: unknown
  #inARow = 0
  #waitMs = 0
  #isHalted = false

  constructor(onError: (error: unknown) => void, earlier?: Failures) {
    this.#onError = onError
    this.#failedBefore = earlier?.failed
  }

  get failures(): Failures | undefined {
    if (this.#failed.size === 0) return undefined
    return { first: this.#first, failed: this.#failed, unasked: this.#unasked, waitMs: this.#waitMs }
  }

  /** False once the site is down or has asked for a pause. The path is then noted for the next retry. */
  mayAsk(path: string): boolean {
    if (this.#isHalted) this.#unasked.add(path)
    return !this.#isHalted
  }

  succeeded(): void {
    this.#inARow = 0
  }

  /** Reports a failure, and tells whether it is temporary. */
  add(path: string, cause: unknown): boolean {
    const isTemporary = !(cause instanceof UnusableContent)
    const outcome = isTemporary ? 'could not be read for the index' : 'is left out of the index'
    this.#onError(new Error(`${path} ${outcome}: ${messageOf(cause)}`, { cause }))
    if (!isTemporary) return false
    this.#first ??= cause
    this.#failed.add(path)
    // Pages that always fail must not keep those after them from being read.
    if (!this.#failedBefore?.has(path)) this.#inARow++
    const limit = cause instanceof RateLimited ? cause : undefined
    this.#waitMs = Math.max(this.#waitMs, limit?.waitMs ?? 0)
    if (limit?.isTooManyRequests || this.#inARow >= MAX_IN_A_ROW) this.#isHalted = true
    return true
  }
}
