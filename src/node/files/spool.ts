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
    // Without a name, the file ends with the process, however that ends.
    unlinkSync(path)
  }

  keep(text: Uint8Array): KeptText {
    const [start, size] = [this.#size, text.length]
    appendFileSync(this.#descriptor, text)
    this.#size += size
    return { size, read: this.#reader(start, size) }
  }

  /** A method of its own, so that the function does not hold on to the text. */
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
