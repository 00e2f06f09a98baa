import type { EmbeddingOptions } from '../../meaning/options.ts'

/** What to add to a host's function. A model is code and may hold an API key, so the build cannot copy it there. */
export function modelNote({ model, queriesPerMinute }: EmbeddingOptions): string {
  const isLocal = typeof model === 'string'
  const budget = queriesPerMinute === undefined ? '' : `, queriesPerMinute: ${queriesPerMinute}`
  return [
    isLocal
      ? 'The function cannot run a local model. It searches by words alone until you give it the same model at a provider.'
      : 'The function searches by words alone until you give it the model.',
    "Add this to its generated file, right after `const options`, with your own provider and a key from the host's secrets:",
    "  import { createOpenAICompatible } from '@ai-sdk/openai-compatible'",
    "  const provider = createOpenAICompatible({ name: 'provider', baseURL: 'https://…/v1', apiKey: process.env.API_KEY })",
    `  options.site.embedding = { model: provider.embeddingModel(${JSON.stringify(isLocal ? model : model.modelId)})${budget} }`,
  ].join('\n')
}
