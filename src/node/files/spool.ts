import { randomUUID } from 'node:crypto'
import { appendFileSync, closeSync, openSync, readSync, unlinkSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { KeptText } from '../../site/page/page-text.ts'

/** Keeps texts on disk until they are needed again, so that memory does not grow with the site. */
export class Spool {
  readonly #descriptor: number
  #size = 0

  constructor() {
    const path = join(tmpdir(), `agentlane-${randomUUID()}`)
    this.#descriptor = openSync(path, 'ax+', 0o600)
    // The file is unlinked while open, so it disappears when the process ends, even after a crash.
    unlinkSync(path)
  }

  keep(text: Uint8Array): KeptText {
    const [start, size] = [this.#size, text.length]
    appendFileSync(this.#descriptor, text)
    this.#size += size
    return { size, read: this.#reader(start, size) }
  }

  /** This is a separate method so that the closure does not keep the text in memory. */
  #reader(start: number, size: number): KeptText['read'] {
    return async () => {
      const bytes = new Uint8Array(size)
      readSync(this.#descriptor, bytes, 0, size, start)
      return bytes
    }
  }

  close(): void {
    closeSync(this.#descriptor)
  }
}
