// What one site last gave a stranger for each page of its index. No other visitor's verdict is ever kept.
import pMap from 'p-map'
import { pageIdentity } from '../paths.ts'
import type { IndexStore } from '../store/store.ts'
import { type IndexedPage, SAME, type Verdict } from './ask-site.ts'
import type { Refusals } from './refusals.ts'

export type Ask = (page: IndexedPage) => Promise<Verdict>

/** A page whose request failed is not requested again for this many milliseconds. */
const PAUSE_AFTER_FAILURE = 5000
/** After this many failures in a row the site counts as down, and a sweep ends. */
const MAX_FAILURES_IN_A_ROW = 16
const CONCURRENCY = 4
/** The limit on cached text of changed pages, in characters. Beyond it, a changed page is requested each time. */
const MAX_CHANGED_TEXT = 32_000_000

const sizeOf = (verdict?: Verdict): number => (verdict?.kind === 'changed' ? verdict.given.text.markdown.length : 0)

export class StrangerVerdicts {
  readonly store: IndexStore
  readonly #refusals: Refusals
  readonly #verdicts = new Map<string, { verdict: Verdict; at: number }>()
  /** For each requested page, by its `pageIdentity`: the indexed pages whose verdicts depend on its response. */
  readonly #dependents = new Map<string, Set<string>>()
  readonly #pending = new Map<string, Promise<Verdict | undefined>>()
  readonly #failedAt = new Map<string, number>()
  #confirmed?: IndexStore['confirmed']
  #sweep?: Promise<void>
  #changedText = 0
  #isClosed = false

  constructor(store: IndexStore, refusals: Refusals) {
    this.store = store
    this.#refusals = refusals
  }

  /** The verdict on a page, if it is at most `maxAge` milliseconds old. */
  known(path: string, maxAge: number): Verdict | undefined {
    if (this.#confirmed !== this.store.confirmed) {
      this.#confirmed = this.store.confirmed
      for (const { path, requested, at } of this.#confirmed ?? []) this.#remember(path, requested, SAME, at)
    }
    const known = this.#verdicts.get(path)
    return known && Math.abs(Date.now() - known.at) <= maxAge ? known.verdict : undefined
  }

  /** Asks the site. Undefined when it gives no answer. With `shares`, callers who want the same page share a request. */
  refresh(page: IndexedPage, ask: Ask, shares: boolean): Promise<Verdict | undefined> {
    const { path } = page
    const at = Date.now()
    if (Math.abs(at - (this.#failedAt.get(path) ?? 0)) < PAUSE_AFTER_FAILURE) return Promise.resolve(undefined)
    const pending = shares ? this.#pending.get(path) : undefined
    if (pending) return pending
    const asked = ask(page).then(
      (verdict) => {
        this.#remember(path, page.madeFrom?.path ?? path, verdict, at)
        return verdict
      },
      () => void this.#failedAt.set(path, Date.now()),
    )
    this.#pending.set(path, asked)
    return asked.finally(() => this.#pending.delete(path))
  }

  /** Runs `check` for many pages, a few at a time. Callers share the sweep that is under way. */
  sweep(paths: readonly string[], check: (path: string) => Promise<Verdict | undefined>): Promise<void> {
    let failures = 0
    const step = async (path: string): Promise<void> => {
      if (!this.#isClosed && failures < MAX_FAILURES_IN_A_ROW) failures = (await check(path)) ? 0 : failures + 1
    }
    // The pages are checked in the order of the stored text, so that each text file is read once.
    this.#sweep ??= pMap(paths.toSorted(), step, { concurrency: CONCURRENCY })
      .then(() => {})
      .finally(() => {
        this.#sweep = undefined
      })
    return this.#sweep
  }

  /** Drops the verdicts that depend on a page, so that the site is asked before any of those pages is shown again. */
  forget(identity: string): void {
    for (const path of this.#dependents.get(identity) ?? []) {
      this.#changedText -= sizeOf(this.#verdicts.get(path)?.verdict)
      this.#verdicts.delete(path)
    }
  }

  /** Ends the sweep that is under way. */
  close(): void {
    this.#isClosed = true
  }

  #remember(path: string, requested: string, verdict: Verdict, at: number): void {
    const identity = pageIdentity(requested)
    const earlier = this.#verdicts.get(path)
    if ((earlier && earlier.at > at) || (verdict.kind !== 'refused' && this.#refusals.isSince(identity, at))) return
    this.#changedText -= sizeOf(earlier?.verdict)
    this.#verdicts.delete(path)
    if (this.#changedText + sizeOf(verdict) > MAX_CHANGED_TEXT) return
    this.#changedText += sizeOf(verdict)
    this.#verdicts.set(path, { verdict, at })
    this.#dependents.set(identity, (this.#dependents.get(identity) ?? new Set<string>()).add(path))
  }
}
