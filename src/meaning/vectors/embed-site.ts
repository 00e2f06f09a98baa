// Embeds the passages of a site that have no vector yet.
import type { PassageText } from '../../search/index.ts'
import type { Embedder } from '../model/embedder.ts'
import { ModelError } from '../model/model.ts'
import { calibrate } from './calibration.ts'
import { centred, encode } from './codes.ts'
import { embedsPassagesAlike, KEY_BYTES, keyOf, writeKey } from './format.ts'
import { type ModelSettings, VECTOR_FORMAT } from './manifest.ts'
import { modelInputOf } from './model-input.ts'
import { SAMPLES } from './samples.ts'
import { VectorTable } from './table.ts'

/** The listed pages, in the order of the search index. */
export interface SitePages {
  readonly paths: readonly string[]
  passages(page: number): Promise<readonly PassageText[]>
}

/** A site's pages, with the key of each passage. */
export interface KeyedPages extends SitePages {
  readonly keys: readonly (readonly number[])[]
}

export interface EmbeddingListeners {
  /** Called with each batch of new records, so that they are saved even if a later batch fails. */
  onRecords?(table: VectorTable, records: Uint8Array): void
  onProgress?(done: number, total: number): void
}

export async function withKeys(pages: SitePages): Promise<KeyedPages> {
  const keys: number[][] = []
  for (const page of pages.paths.keys()) {
    keys.push(await Promise.all((await pages.passages(page)).map((passage) => keyOf(modelInputOf(passage)))))
  }
  return { ...pages, keys }
}

/** Returns a table with a record for every passage. It extends `known`, unless that comes from another model. */
export async function embedSite(
  pages: KeyedPages,
  embedder: Embedder,
  known: VectorTable | undefined,
  listeners: EmbeddingListeners = {},
): Promise<VectorTable> {
  const settings = await embedder.settings()
  const reused = known && embedsPassagesAlike(known.space, settings) ? known : undefined
  const table =
    reused?.space.queryPrefix === settings.queryPrefix ? reused : await calibrated(embedder, settings, reused)
  const missing = new Set(pages.keys.flat().filter((key) => !table.has(key)))
  const total = missing.size
  let done = 0
  if (total > 0) listeners.onProgress?.(done, total)
  for await (const batch of batchesOf(pages, missing, await embedder.batchSize())) {
    const vectors = await embedder.passages([...batch.values()])
    if (vectors.some(({ length }) => length !== table.space.calibration.dimensions)) {
      // The name now refers to another model, or the provider's dimensions were changed. Start again.
      if (table === known) return embedSite(pages, embedder, undefined, listeners)
      throw new ModelError('permanent', `the model ${settings.model} returned vectors of different lengths`)
    }
    const records = recordsOf([...batch.keys()], vectors, table)
    table.add(records)
    listeners.onRecords?.(table, records)
    done += batch.size
    listeners.onProgress?.(done, total)
  }
  return table
}

/** Calibrates a new table. It keeps the records of `reused`, a table that differs only in its query prefix. */
async function calibrated(embedder: Embedder, settings: ModelSettings, reused?: VectorTable): Promise<VectorTable> {
  const questions = await embedder.questions(SAMPLES.map(([question]) => question))
  const passages = await embedder.passages(SAMPLES.map(([, passage]) => passage))
  const dimensions = questions[0]?.length
  if ([...questions, ...passages].some(({ length }) => length !== dimensions)) {
    throw new ModelError('permanent', `the model ${settings.model} returned vectors of different lengths`)
  }
  const kept = reused?.space.calibration.dimensions === dimensions ? reused : undefined
  const calibration = calibrate(questions, passages, kept?.space.calibration.passageCentre)
  const table = new VectorTable({ format: VECTOR_FORMAT, ...settings, calibration })
  if (kept) table.add(kept.records)
  return table
}

/**
 * Yields the texts that need a vector, by key. Pages are read again, as a large site's texts would not fit in memory.
 */
async function* batchesOf(pages: KeyedPages, missing: Set<number>, size: number): AsyncGenerator<Map<number, string>> {
  let batch = new Map<number, string>()
  for (const [page, keys] of pages.keys.entries()) {
    if (!keys.some((key) => missing.has(key))) continue
    for (const [at, passage] of (await pages.passages(page)).entries()) {
      const key = keys[at] as number
      if (missing.delete(key)) batch.set(key, modelInputOf(passage))
      if (batch.size < size) continue
      yield batch
      batch = new Map()
    }
  }
  if (batch.size > 0) yield batch
}

function recordsOf(keys: readonly number[], vectors: readonly Float32Array[], table: VectorTable): Uint8Array {
  const records = new Uint8Array(keys.length * table.recordBytes)
  for (const [at, vector] of vectors.entries()) {
    const start = at * table.recordBytes
    writeKey(records, start, keys[at] as number)
    records.set(encode(centred(vector, table.space.calibration.passageCentre)), start + KEY_BYTES)
  }
  return records
}
