// Manages one index: it opens the newest edition, and starts an update when one is due.
import { inCleanContext } from '../../http/clean-context.ts'
import { within } from '../../http/wait.ts'
import type { IndexStore } from './store.ts'
import { StoredIndexError } from './stored-format.ts'

/**
 * Where an index is kept. `Means` is what a caller provides to reach the index or its site, such as a request's `next`.
 */
export interface IndexPlace<Means> {
  /** The name of the index in error messages. */
  readonly name: string
  /** Opens the current edition. With `again`, it does not reuse an edition that was opened before. */
  open(means: Means, again?: boolean): Promise<IndexStore>
  /** Makes a new edition from the site if that is due, or with `force`. Absent where another program does that. */
  update?(means: Means, force: boolean): Promise<void>
  /** How long a reader should wait for an update, in milliseconds. `most` is its own limit. */
  patience?(most: number): number
}

export class CurrentIndex<Means = void> {
  readonly #place: IndexPlace<Means>
  readonly #onError?: (error: unknown) => void
  #update?: { readonly done: Promise<void>; readonly expiresAt: number }
  /** The edition, or the error message, that was last reported to `onError`. */
  #reported?: IndexStore | string

  constructor(place: IndexPlace<Means>, onError?: (error: unknown) => void) {
    this.#place = place
    this.#onError = onError
  }

  get isUpdating(): boolean {
    return this.#update !== undefined && Date.now() < this.#update.expiresAt
  }

  /**
   * Starts an update outside the caller's async context, or joins the one that is under way. An edge platform may
   * stop a request's work without settling its promises, so there an update is given up after `abandonAfter` ms.
   */
  update(means: Means, { force = false, abandonAfter = Number.POSITIVE_INFINITY } = {}): Promise<void> {
    if (this.#update && this.isUpdating) return this.#update.done
    const done = inCleanContext(async () => this.#place.update?.(means, force)).finally(() => {
      if (this.#update?.done === done) this.#update = undefined
    })
    this.#update = { done, expiresAt: Date.now() + abandonAfter }
    return done
  }

  /** Runs `work` on the current edition, and again if that was replaced meanwhile. Throws a `StoredIndexError`. */
  async use<Result>(means: Means, work: (store: IndexStore) => Promise<Result>, waitMs = 0): Promise<Result> {
    const wait = this.isUpdating ? (this.#place.patience?.(waitMs) ?? waitMs) : 0
    if (wait > 0) await within(wait, this.#update?.done)
    let store: IndexStore | undefined
    try {
      store = await this.#place.open(means)
      return await work(store).catch(async (error: unknown) => {
        const used = store
        if (error instanceof StoredIndexError) store = await this.#place.open(means, true)
        if (store === used) throw error
        return work(store as IndexStore)
      })
    } catch (error) {
      if (error instanceof StoredIndexError) this.#report(error, store ?? error.message)
      throw error
    }
  }

  /** Calls `onError` once for each edition, however many of its files are damaged. */
  #report(error: Error, subject: IndexStore | string): void {
    if (subject !== this.#reported)
      this.#onError?.(new Error(`${this.#place.name}: ${error.message}`, { cause: error }))
    this.#reported = subject
  }
}
