// Calls an embedding model of the AI SDK.
import { messageOf } from '../../http/failure.ts'
import { retryAfterMs } from '../../http/retry-after.ts'
import type { EmbeddingModel } from '../options.ts'
import { type Model, ModelError, unitVectors } from './model.ts'

/** Batches are kept small, because providers also limit the tokens in a call and a failure loses the whole batch. */
const MAX_BATCH = 96

/** The fields of the AI SDK's `APICallError` that say whether to try again. */
interface CallError {
  readonly statusCode?: number
  readonly isRetryable?: boolean
  readonly responseHeaders?: Readonly<Record<string, string | undefined>>
}

/** Matches text that may be a secret: a URL, a bearer token, a word with a key's prefix, or a long random word. */
const SECRET = /\bhttps?:\/\/\S+|\bBearer\s+\S+|\b(?:sk|pk|key|hf)[-_]\S+|(?=[\w-]*\d)[\w-]{24,}|[A-Za-z\d]{20,}/g

export function hostedModel(model: EmbeddingModel): Model {
  return {
    name: async () => model.modelId,
    batchSize: async () =>
      Math.max(1, Math.min(MAX_BATCH, Math.floor((await model.maxEmbeddingsPerCall) || MAX_BATCH))),
    async embed(texts, abortSignal) {
      let embeddings: readonly ArrayLike<number>[]
      try {
        embeddings = (await model.doEmbed({ values: [...texts], abortSignal })).embeddings
      } catch (error) {
        throw modelErrorOf(`the model ${model.modelId}`, error)
      }
      return unitVectors(model.modelId, embeddings, texts.length)
    },
  }
}

/** Some providers quote the API key in error messages, so a message is passed on only if the status is not enough. */
function modelErrorOf(subject: string, error: unknown): ModelError {
  const { statusCode: status, isRetryable, responseHeaders: headers } = (error ?? {}) as CallError
  if (status === 401 || status === 403) {
    return new ModelError('permanent', `${subject} refused the request with status ${status}; check its API key`)
  }
  if (status !== undefined && (status === 408 || status === 429 || status >= 500)) {
    const waitMs = Number(headers?.['retry-after-ms']) || retryAfterMs(headers?.['retry-after'])
    return new ModelError('temporary', `${subject} failed with status ${status}`, waitMs)
  }
  const reason = messageOf(error).slice(0, 300).replace(SECRET, '[hidden]')
  const message = `${subject} failed${status ? ` with status ${status}` : ''}: ${reason}`
  return new ModelError(isRetryable ? 'temporary' : 'permanent', message)
}
