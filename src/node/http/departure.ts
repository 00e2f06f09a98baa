import type { ServerResponse } from 'node:http'
import { isAnonymous } from '../../http/anonymous.ts'
import type { PlainRequest } from '../../http/messages.ts'

/**
 * Notices when a visitor disconnects before the response is sent. An AbortSignal for every request would cost too much.
 */
export class Departure {
  hasLeft: boolean
  readonly #listeners: (() => void)[] = []

  constructor(res: ServerResponse) {
    this.hasLeft = res.destroyed
    res.on('close', (): void => {
      if (res.writableFinished) return
      this.hasLeft = true
      for (const listener of this.#listeners) listener()
    })
  }

  /**
   * Calls `abort` when a page request should stop. A request for the index outlives the visitor, and has its own
   * signal.
   */
  onAbort(page: PlainRequest, abort: () => void): void {
    if (isAnonymous(page)) page.signal?.addEventListener('abort', abort)
    else this.#onLeave(abort)
  }

  signal(): AbortSignal {
    const controller = new AbortController()
    this.#onLeave((): void => controller.abort())
    return controller.signal
  }

  #onLeave(listener: () => void): void {
    if (this.hasLeft) listener()
    else this.#listeners.push(listener)
  }
}
