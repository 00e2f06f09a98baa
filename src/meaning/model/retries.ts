import { within } from '../../http/wait.ts'
import { type Model, ModelError } from './model.ts'

/** The pauses double from half a second, so this many retries outlast a provider's per-minute rate limit. */
const MAX_RETRIES = 7
const FIRST_PAUSE = 500
/** A provider that asks for a longer pause is out of quota, so we stop. The next run resumes from the saved vectors. */
const LONGEST_PAUSE = 120_000

/** Embeds texts, and retries after a temporary failure. A call that takes over `timeoutMs` is a temporary failure. */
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
