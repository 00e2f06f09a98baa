/** A local or a hosted embedding model, as the rest of agentlane uses it. */
export interface Model {
  /** The name that an index records, so that a reader can tell whether it has the same model. */
  name(): Promise<string>
  /** The most texts to pass to one call of `embed`. */
  batchSize(): Promise<number>
  /** Gives one vector of length 1 for each text, or throws a `ModelError`. */
  embed(texts: readonly string[], signal?: AbortSignal): Promise<Float32Array[]>
}

/** `setup` means that the named model cannot be loaded. `temporary` means that another attempt may succeed. */
export type ModelErrorKind = 'setup' | 'temporary' | 'permanent'

/** It never has a `cause`, because a provider's own error holds the request, and may hold the API key. */
export class ModelError extends Error {
  readonly kind: ModelErrorKind
  /** How long the provider asked us to wait, in milliseconds. */
  readonly waitMs?: number

  constructor(kind: ModelErrorKind, message: string, waitMs?: number) {
    super(message)
    this.kind = kind
    this.waitMs = waitMs
  }
}

/** Checks what a model returned for `count` texts, and scales each vector to length 1. */
export function unitVectors(name: string, embeddings: readonly ArrayLike<number>[], count: number): Float32Array[] {
  const wrong = (what: string): ModelError => new ModelError('permanent', `the model ${name} returned ${what}`)
  if (embeddings?.length !== count) throw wrong(`${embeddings?.length ?? 'no'} vectors for ${count} texts`)
  return embeddings.map((embedding) => {
    const vector = Float32Array.from(embedding ?? [])
    const length = Math.sqrt(vector.reduce((sum, value) => sum + value * value, 0))
    if (!(length > 0 && Number.isFinite(length))) throw wrong('a vector that is empty, all zeros or not numbers')
    return vector.map((value) => value / length)
  })
}
