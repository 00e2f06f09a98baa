import type { EmbeddingOptions } from '../../meaning/options.ts'
import type { ModelUse, SiteMeaning } from './site-meaning.ts'

/** Gives the same `SiteMeaning` on each call. */
export type OpenMeaning = () => Promise<SiteMeaning>

/** Undefined without a model. The code for search by meaning is loaded on first need, so other sites never load it. */
export function meaningOf(
  embedding: EmbeddingOptions | undefined,
  use: ModelUse,
  onError: (error: unknown) => void,
): OpenMeaning | undefined {
  if (!embedding) return undefined
  let meaning: SiteMeaning | undefined
  return async () => {
    const { SiteMeaning } = await import('./site-meaning.ts')
    meaning ??= new SiteMeaning(embedding, use, onError)
    return meaning
  }
}
