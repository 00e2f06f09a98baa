import { within } from '../../http/wait.ts'
import { type Model, ModelError } from './model.ts'

/** With pauses that double from half a second, these outlast a provider's limit for one minute. */
const MAX_RETRIES = 7
const FIRST_PAUSE = 500
/** A provider that asks for a longer pause has run out of quota, and the next run goes on from here. */
const LONGEST_PAUSE = 120_000

/** Embeds texts, and tries again after a temporary failure. A call that takes over `timeoutMs` counts as one. */
export async function embedWithRetries(model: Model, texts: string[], timeoutMs?: number): Promise<Float32Array[]> {
  for (let retries = 0; ; retries++) {
    try {
      return await embedWithin(model, texts, timeoutMs)
    } catch (error) {
      if (!(error instanceof ModelError) || error.kind !== 'temporary') throw error
      const pause = Math.max(FIRST_PAUSE * 2 ** retries, error.waitMs ?? 0)
      if (retries === MAX_RETRIES || pause > LONGEST_PAUSE) throw error
      await new Promise((resolve) => setTimeout(resolve, pause))
    }
  }
}

/** Stops waiting after `timeoutMs`, even for a model that ignores its abort signal. */
async function embedWithin(model: Model, texts: string[], timeoutMs?: number): Promise<Float32Array[]> {
  if (timeoutMs === undefined) return model.embed(texts)
  const controller = new AbortController()
  const vectors = await within(timeoutMs, model.embed(texts, controller.signal))
  if (vectors) return vectors
  controller.abort()
  throw new ModelError('temporary', `the model ${await model.name()} took over ${timeoutMs / 1000} seconds`)
}
