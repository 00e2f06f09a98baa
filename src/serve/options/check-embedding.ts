// The model may hold an API key, so no message here shows the value that was given for it.
import type { EmbeddingOptions } from '../../meaning/options.ts'

/** Throws for a wrong `model`. The other fields are checked as every option is. */
export function checkModel(embedding: EmbeddingOptions): void {
  if (typeof embedding !== 'object' || embedding === null || 'doEmbed' in embedding) {
    throw new TypeError(
      "site.embedding: give an object with the model in it, as in { model: 'Xenova/all-MiniLM-L6-v2' }",
    )
  }
  const { model, pooling } = embedding
  const isHosted =
    typeof model === 'object' && typeof model?.doEmbed === 'function' && typeof model.modelId === 'string'
  if (!isHosted && (typeof model !== 'string' || model.trim() === '')) {
    throw new TypeError(
      'site.embedding.model: give a name on the Hugging Face hub, a folder, or an embedding model of the AI SDK',
    )
  }
  if (isHosted && pooling !== undefined) throw new TypeError('site.embedding.pooling: only a local model takes it')
}
