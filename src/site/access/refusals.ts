import { LRUCache } from 'lru-cache'

const MAX_REFUSALS = 2000

/** The latest refusals of strangers, which overrule an answer that was on its way at the time. */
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
