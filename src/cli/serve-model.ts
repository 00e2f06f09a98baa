import { resolve } from 'node:path'
import { Embedder } from '../meaning/model/embedder.ts'
import { locateModel } from '../meaning/model/locate.ts'
import type { EmbeddingOptions } from '../meaning/options.ts'
import { targetUrl } from '../node/indexing/site-target.ts'
import { VectorJournal } from '../node/model/journal.ts'
import { modelProgress } from '../node/model/progress.ts'
import type { ModelUse } from '../site/meaning/site-meaning.ts'

/** Starts loading a local model for `serve`, so that its download and any error appear before the first search. */
export function startModel(embedding: EmbeddingOptions, target: string, onError: (error: unknown) => void): ModelUse {
  const onProgress = modelProgress()
  if (typeof embedding.model === 'string') {
    locateModel(embedding.model)
    new Embedder(embedding, (done, total) => onProgress(done, total, 'downloading')).embed(['hello']).catch(onError)
  }
  return { saver: VectorJournal.inCache(targetUrl(target)?.href ?? resolve(target), embedding), onProgress }
}
