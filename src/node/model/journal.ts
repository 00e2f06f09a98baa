// Saves vectors as they are made, so that a run which fails or is killed does not pay for them again.
import { createHash } from 'node:crypto'
import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import envPaths from 'env-paths'
import type { EmbeddingOptions } from '../../meaning/options.ts'
import { isVectorSpace } from '../../meaning/vectors/format.ts'
import type { VectorSaver } from '../../meaning/vectors/maker.ts'
import type { VectorSpace } from '../../meaning/vectors/manifest.ts'
import { VectorTable } from '../../meaning/vectors/table.ts'
import { Draft } from '../files/atomic.ts'

const LINE_FEED = 10

/** A file of one line of JSON, the `VectorSpace`, followed by records. A last record that is cut short is ignored. */
export class VectorJournal implements VectorSaver {
  readonly #path: string
  /** The table whose records the file holds. */
  #table?: VectorTable

  constructor(path: string) {
    this.#path = path
  }

  /** The journal beside an index that is being updated. It is removed once the index holds its records. */
  static inIndex(folder: string): VectorJournal {
    return new VectorJournal(join(folder, '.agentlane-vectors'))
  }

  /** The journal of one site and model in the user's cache folder, for an index that does not last. */
  static inCache(site: string, { model }: EmbeddingOptions): VectorJournal {
    const key = JSON.stringify([site, typeof model === 'string' ? model : model.modelId])
    const name = createHash('sha256').update(key).digest('hex').slice(0, 16)
    return new VectorJournal(join(envPaths('agentlane', { suffix: '' }).cache, 'vectors', name))
  }

  /** Undefined if there is no file, or it cannot be used. */
  read(): VectorTable | undefined {
    if (!existsSync(this.#path)) return undefined
    const bytes = readFileSync(this.#path)
    const end = bytes.indexOf(LINE_FEED)
    const space = parseSpace(bytes.toString('utf8', 0, end))
    const table = space && new VectorTable(space)
    table?.add(bytes.subarray(end + 1))
    return table
  }

  /**
   * Saves new `records`, which `table` already contains. The first call writes the whole table, which also repairs a
   * truncated file.
   */
  append(table: VectorTable, records: Uint8Array): void {
    if (table === this.#table) this.#write(() => appendFileSync(this.#path, records))
    else this.replace(table)
  }

  replace(table: VectorTable): void {
    this.#table = table
    this.#write(() => {
      // Vectors reveal what a site's private pages say, so only this user may read the folder.
      mkdirSync(dirname(this.#path), { recursive: true, mode: 0o700 })
      new Draft(this.#path, Buffer.concat([Buffer.from(`${JSON.stringify(table.space)}\n`), table.records])).publish()
    })
  }

  /**
   * Write errors are ignored. A read-only folder, as in many containers, must not stop a run that has paid for its
   * vectors.
   */
  #write(work: () => void): void {
    try {
      work()
    } catch {
      this.#table = undefined
    }
  }

  remove(): void {
    rmSync(this.#path, { force: true })
    this.#table = undefined
  }
}

function parseSpace(json: string): VectorSpace | undefined {
  try {
    const space: VectorSpace = JSON.parse(json)
    return isVectorSpace(space) ? space : undefined
  } catch {
    return undefined
  }
}
