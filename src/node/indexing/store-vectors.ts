// Stores an index in a folder, together with the vectors of its passages.
import { Embedder } from '../../meaning/model/embedder.ts'
import type { EmbeddingOptions } from '../../meaning/options.ts'
import { readTable, type VectorFiles, vectorFilesOf } from '../../meaning/vectors/files.ts'
import { VectorMaker, type VectorSaver } from '../../meaning/vectors/maker.ts'
import type { VectorTable } from '../../meaning/vectors/table.ts'
import type { IndexPlan } from '../../site/indexer/plan.ts'
import type { ModelProgress } from '../../site/meaning/site-meaning.ts'
import { keyedPagesOf, storedVectorsOf } from '../../site/meaning/site-pages.ts'
import type { IndexContents } from '../../site/store/contents.ts'
import type { IndexToStore } from '../../site/store/stored-files.ts'
import { type IndexManifest, NewerIndexError, StoredIndexError } from '../../site/store/stored-format.ts'
import { VectorJournal } from '../model/journal.ts'
import type { IndexFolder } from './index-folder.ts'

export interface StoreJob extends Pick<IndexPlan, 'workers'> {
  /** Without a model, the passages that are still there keep their vectors, and new ones get none. */
  readonly embedding?: EmbeddingOptions
  /** Another index whose vectors are reused, in preference to those of the one that is replaced. */
  readonly copiedFrom?: IndexFolder
  /** Set this if the folder may be emptied before the next run. The vectors are then also kept in the user's cache. */
  readonly isTemporary?: boolean
  readonly onModelProgress?: ModelProgress
  readonly onPageStored?: IndexPlan['onProgress']
}

/** Embeds the passages that have no vector yet, and then stores the index. Call it within `folder.locked`. */
export async function storeWithVectors(
  folder: IndexFolder,
  index: IndexToStore,
  job: StoreJob,
): Promise<IndexManifest> {
  const { embedding, copiedFrom, isTemporary, workers, onPageStored } = job
  const journal =
    embedding && (isTemporary ? VectorJournal.inCache(folder.path, embedding) : VectorJournal.inIndex(folder.path))
  const vectors = await vectorsFor(index.contents, copiedFrom ? [copiedFrom, folder] : [folder], journal, job)
  const manifest = await folder.store({ ...index, vectors }, { workers, onProgress: onPageStored })
  if (!isTemporary) journal?.remove()
  return manifest
}

/** Undefined if there is neither a model nor an earlier index with vectors. */
async function vectorsFor(
  contents: IndexContents,
  earlier: readonly IndexFolder[],
  saver: VectorSaver | undefined,
  { embedding, onModelProgress: onProgress }: StoreJob,
): Promise<VectorFiles | undefined> {
  const tables = (await Promise.all(earlier.map(tableIn))).filter((table) => table !== undefined)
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
