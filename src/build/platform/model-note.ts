import type { EmbeddingOptions } from '../../meaning/options.ts'

/** The code by which a host's function reads a secret. */
export interface SecretCode {
  readonly imports?: string
  readonly value: string
}

export const NETLIFY_SECRET: SecretCode = { value: "Netlify.env.get('API_KEY')" }
export const CLOUDFLARE_SECRET: SecretCode = {
  imports: "import { env } from 'cloudflare:workers'",
  value: 'env.API_KEY',
}
const USUAL_SECRET: SecretCode = { value: 'process.env.API_KEY' }

/** What to add to a host's function. A model is code and may hold an API key, so the build cannot copy it there. */
export function modelNote({ model, queriesPerMinute }: EmbeddingOptions, secret = USUAL_SECRET): string {
  const isLocal = typeof model === 'string'
  const budget = queriesPerMinute === undefined ? '' : `, queriesPerMinute: ${queriesPerMinute}`
  return [
    isLocal
      ? 'The function cannot run a local model. It searches by words alone until you give it the same model at a provider.'
      : 'The function searches by words alone until you give it the model.',
    "Add this to its generated file, below the constant `options`, with your own provider and a key from the host's secrets:",
    "  import { createOpenAICompatible } from '@ai-sdk/openai-compatible'",
    ...(secret.imports ? [`  ${secret.imports}`] : []),
    `  const provider = createOpenAICompatible({ name: 'provider', baseURL: 'https://…/v1', apiKey: ${secret.value} })`,
    `  options.site.embedding = { model: provider.embeddingModel(${JSON.stringify(isLocal ? model : model.modelId)})${budget} }`,
  ].join('\n')
}
