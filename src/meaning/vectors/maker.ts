// Keeps the vectors of earlier runs, so that an update of an index embeds only the new text.
import pLimit from 'p-limit'
import type { Embedder } from '../model/embedder.ts'
import { RateLimit } from '../rate-limit.ts'
import { embedSite, type KeyedPages } from './embed-site.ts'
import { embedsPassagesAlike } from './format.ts'
import { VectorTable } from './table.ts'

/** Persistent storage for vectors, such as a journal file. */
export interface VectorSaver {
  read(): VectorTable | undefined
  /** Saves new `records`, which `table` already contains. */
  append(table: VectorTable, records: Uint8Array): void
  replace(table: VectorTable): void
}

export interface MakerOptions {
  readonly saver?: VectorSaver
  /** How many runs in an hour may embed new text. A run that fails before its first vector does not count. */
  readonly maxRunsPerHour?: number
  readonly onProgress?: (done: number, total: number) => void
}

const HOUR = 3_600_000
/** The vectors of this many recent runs are kept, because one middleware may index this many sites. */
const KEPT_RUNS = 8

export class VectorMaker {
  readonly #embedder: Embedder
  readonly #options: MakerOptions
  readonly #runs: RateLimit
  /** Runs are serialised, so that two updates with the same new text embed it only once. */
  readonly #inOrder = pLimit(1)
  readonly #recentKeys: KeyedPages['keys'][] = []
  #table?: VectorTable

  constructor(embedder: Embedder, options: MakerOptions) {
    this.#embedder = embedder
    this.#options = options
    this.#runs = new RateLimit(options.maxRunsPerHour ?? Number.POSITIVE_INFINITY, HOUR)
  }

  /** Gives a table with every passage of these pages. `earlier` has the records of the indexes that they replace. */
  make(pages: KeyedPages, earlier: readonly VectorTable[]): Promise<VectorTable> {
    return this.#inOrder(async () => {
      const { saver, onProgress } = this.#options
      const known = await this.#merged([this.#table ?? saver?.read(), ...earlier])
      const hasNewText = pages.keys.some((keys) => keys.some((key) => !known?.has(key)))
      if (hasNewText && this.#runs.isReached) throw new Error('the site has had new text too often in this hour')
      let isCounted = false
      const onRecords = (table: VectorTable, records: Uint8Array): void => {
        if (!isCounted) this.#runs.count()
        isCounted = true
        this.#table = table
        saver?.append(table, records)
      }
      const table = await embedSite(pages, this.#embedder, known, { onRecords, onProgress })
      this.#table = this.#withoutStale(table, pages)
      if (this.#table !== table) saver?.replace(this.#table)
      return table
    })
  }

  /** Takes the first table of this model, and adds the records of other tables that have the same passage centre. */
  async #merged(tables: readonly (VectorTable | undefined)[]): Promise<VectorTable | undefined> {
    const settings = await this.#embedder.settings()
    const [first, ...others] = tables.flatMap((each) => (each && embedsPassagesAlike(each.space, settings) ? each : []))
    const centreOf = (table?: VectorTable): string => String(table?.space.calibration.passageCentre)
    for (const other of others) if (centreOf(other) === centreOf(first)) first?.add(other.records)
    return first
  }

  /** Drops the records that no recent run used, once they are more than half of the table. */
  #withoutStale(table: VectorTable, { keys }: KeyedPages): VectorTable {
    if (this.#recentKeys.push(keys) > KEPT_RUNS) this.#recentKeys.shift()
    const inUse = new Set(this.#recentKeys.flat(2))
    if (table.size <= 2 * inUse.size) return table
    const kept = new VectorTable(table.space)
    for (const key of inUse) kept.add(table.get(key) ?? new Uint8Array())
    return kept
  }
}
