/** The part of an AI SDK embedding model that agentlane uses. Every provider's model fits it. */
export interface EmbeddingModel {
  readonly modelId: string
  readonly maxEmbeddingsPerCall?: number | PromiseLike<number | undefined>
  doEmbed(call: {
    values: string[]
    abortSignal?: AbortSignal
  }): PromiseLike<{ readonly embeddings: readonly ArrayLike<number>[] }>
}

export interface EmbeddingOptions {
  /** A name on the Hugging Face hub or a folder, to run on this machine, or an embedding model of the AI SDK. */
  readonly model: string | EmbeddingModel
  /** Text that the model expects before each query, such as `query: `. */
  readonly queryPrefix?: string
  /** Text that the model expects before each passage, such as `passage: `. */
  readonly passagePrefix?: string
  /** How a local model combines its tokens into one vector. Default: 'mean'. */
  readonly pooling?: 'mean' | 'cls'
  /** How many new queries one instance sends to the model in a minute. Default: 300. */
  readonly queriesPerMinute?: number
}
