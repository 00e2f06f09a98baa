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
    const read = this.spill(text)
    return { size: text.length, read: async () => read() }
  }

  /** Writes bytes to the file, and gives a function that reads them back. */
  spill(bytes: Uint8Array): () => Uint8Array {
    const [start, size] = [this.#size, bytes.length]
    appendFileSync(this.#descriptor, bytes)
    this.#size += size
    return () => {
      const read = new Uint8Array(size)
      readSync(this.#descriptor, read, 0, size, start)
      return read
    }
  }

  close(): void {
    closeSync(this.#descriptor)
  }
}
