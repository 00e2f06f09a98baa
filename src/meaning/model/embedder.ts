import type { EmbeddingOptions } from '../options.ts'
import type { ModelSettings } from '../vectors/manifest.ts'
import { hostedModel } from './hosted.ts'
import { type DownloadListener, localModel } from './local.ts'
import type { Model } from './model.ts'
import { embedWithRetries } from './retries.ts'

/** How long one call to a hosted model may take, in milliseconds. A local one has no limit: it may be downloading. */
const CALL_TIMEOUT = 120_000

/**
 * Embeds texts with the configured model, in batches and with retries. Nothing is loaded or sent until the first text.
 */
export class Embedder {
  readonly model: Model
  readonly #settings: Omit<ModelSettings, 'model'>
  readonly #timeoutMs?: number

  constructor(options: EmbeddingOptions, onDownload?: DownloadListener) {
    const { model, queryPrefix = '', passagePrefix = '', pooling = 'mean' } = options
    const isLocal = typeof model === 'string'
    this.model = isLocal ? localModel(model, pooling, onDownload) : hostedModel(model)
    // Mean pooling is not recorded, so an index made with a local model also works with a hosted copy of that model.
    this.#settings = { ...(pooling !== 'mean' && { pooling }), queryPrefix, passagePrefix }
    this.#timeoutMs = isLocal ? undefined : CALL_TIMEOUT
  }

  async settings(): Promise<ModelSettings> {
    return { model: await this.model.name(), ...this.#settings }
  }

  batchSize(): Promise<number> {
    return this.model.batchSize()
  }

  questions(texts: readonly string[]): Promise<Float32Array[]> {
    return this.embed(texts.map((text) => this.#settings.queryPrefix + text))
  }

  passages(texts: readonly string[]): Promise<Float32Array[]> {
    return this.embed(texts.map((text) => this.#settings.passagePrefix + text))
  }

  /** Embeds texts without adding a prefix. */
  async embed(texts: readonly string[]): Promise<Float32Array[]> {
    const size = await this.batchSize()
    const vectors: Float32Array[] = []
    for (let start = 0; start < texts.length; start += size) {
      vectors.push(...(await embedWithRetries(this.model, texts.slice(start, start + size), this.#timeoutMs)))
    }
    return vectors
  }
}
