import { LRUCache } from 'lru-cache'

const MAX_REFUSALS = 2000

/**
 * When the site last refused each page to a stranger. A refusal overrules a response that was in flight at the time.
 */
export class Refusals {
  readonly #times = new LRUCache<string, number>({ max: MAX_REFUSALS })

  /** `identity` is the page's `pageIdentity`. */
  add(identity: string): void {
    this.#times.set(identity, Date.now())
  }

  isSince(identity: string, time: number): boolean {
    return (this.#times.peek(identity) ?? -1) > time
  }
}
