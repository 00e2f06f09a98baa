import { randomUUID } from 'node:crypto'
import { appendFileSync, closeSync, openSync, readSync, unlinkSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { keepInMemory } from '../../site/indexer/plan.ts'
import type { KeptText } from '../../site/page/page-text.ts'

/** This is enough for a manual of some 2,000 pages, so most sites need no file. */
const BYTES_IN_MEMORY = 16 * 2 ** 20

function openTemporaryFile(): number {
  const path = join(tmpdir(), `agentlane-${randomUUID()}`)
  const descriptor = openSync(path, 'ax+', 0o600)
  // The file is unlinked while open, so it disappears when the process ends, even after a crash.
  unlinkSync(path)
  return descriptor
}

/** Keeps texts until they are needed again. Past a limit they go to disk, so that memory does not grow with the site. */
export class Spool {
  #descriptor?: number
  #fileSize = 0
  #keptSize = 0

  keep(text: Uint8Array): KeptText {
    this.#keptSize += text.length
    if (this.#keptSize <= BYTES_IN_MEMORY) return keepInMemory(text)
    const read = this.spill(text)
    return { size: text.length, read: async () => read() }
  }

  /** Writes bytes to the file, and gives a function that reads them back. */
  spill(bytes: Uint8Array): () => Uint8Array {
    this.#descriptor ??= openTemporaryFile()
    const [descriptor, start, size] = [this.#descriptor, this.#fileSize, bytes.length]
    appendFileSync(descriptor, bytes)
    this.#fileSize += size
    return () => {
      const read = new Uint8Array(size)
      readSync(descriptor, read, 0, size, start)
      return read
    }
  }

  close(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor)
  }
}
