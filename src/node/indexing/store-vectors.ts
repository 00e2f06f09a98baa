// The vectors of an index that a command stores.
import { Embedder } from '../../meaning/model/embedder.ts'
import type { EmbeddingOptions } from '../../meaning/options.ts'
import { readTable, type VectorFiles, vectorFilesOf } from '../../meaning/vectors/files.ts'
import { VectorMaker, type VectorSaver } from '../../meaning/vectors/maker.ts'
import type { VectorTable } from '../../meaning/vectors/table.ts'
import type { ModelProgress } from '../../site/meaning/site-meaning.ts'
import { keyedPagesOf, storedVectorsOf } from '../../site/meaning/site-pages.ts'
import type { IndexContents } from '../../site/store/contents.ts'
import { NewerIndexError, StoredIndexError } from '../../site/store/stored-format.ts'
import type { IndexFolder } from './index-folder.ts'

export interface VectorJob {
  /** Without it, the passages that are still there keep their vectors, and new ones get none. */
  readonly embedding?: EmbeddingOptions
  /** The index folders whose vectors can be reused, the most useful first. */
  readonly earlier: readonly IndexFolder[]
  readonly saver?: VectorSaver
  readonly onProgress?: ModelProgress
}

/** Undefined if there is neither a model nor an earlier index with vectors. It writes nothing but to `saver`. */
export async function vectorsFor(contents: IndexContents, job: VectorJob): Promise<VectorFiles | undefined> {
  const { embedding, saver, onProgress } = job
  const tables = (await Promise.all(job.earlier.map(tableIn))).filter((table) => table !== undefined)
  if (!embedding) return tables[0] && vectorFilesOf(await keyedPagesOf(contents), tables[0])
  const embedder = new Embedder(embedding, (done, total) => onProgress?.(done, total, 'downloading'))
  const maker = new VectorMaker(embedder, {
    saver,
    onProgress: (done, total) => onProgress?.(done, total, 'embedding'),
  })
  const pages = await keyedPagesOf(contents)
  return vectorFilesOf(pages, await maker.make(pages, tables))
}

async function tableIn(folder: IndexFolder): Promise<VectorTable | undefined> {
  try {
    const vectors = storedVectorsOf(folder.open())
    return vectors && (await readTable(vectors))
  } catch (error) {
    if (error instanceof NewerIndexError || !(error instanceof StoredIndexError)) throw error
    return undefined
  }
}
