// Embeds visitors' queries within a timeout and a rate limit, and caches the results.
import { LRUCache } from 'lru-cache'
import { within } from '../../http/wait.ts'
import type { Embedder } from '../model/embedder.ts'
import { ModelError } from '../model/model.ts'
import { RateLimit } from '../rate-limit.ts'

/** How long a server waits for a query's vector, in milliseconds. */
const TIMEOUT = 2000
const MINUTE = 60_000
const DEFAULT_QUERIES_PER_MINUTE = 300
const CACHED_BYTES = 8 * 2 ** 20

export class QueryVectors {
  readonly #embedder: Embedder
  readonly #budget: RateLimit
  readonly #known = new LRUCache<string, Float32Array>({
    maxSize: CACHED_BYTES,
    sizeCalculation: (vector, text) => vector.byteLength + 2 * text.length,
  })
  /** Entries expire, because an edge runtime may cancel the request that started one and never settle its promise. */
  readonly #pending = new LRUCache<string, Promise<Float32Array>>({ max: 1000, ttl: TIMEOUT })

  constructor(embedder: Embedder, perMinute = DEFAULT_QUERIES_PER_MINUTE) {
    this.#embedder = embedder
    this.#budget = new RateLimit(perMinute, MINUTE)
  }

  /** For one-off commands: waits for the model and retries, with no timeout or rate limit. */
  async forCommand(text: string): Promise<Float32Array> {
    return this.#known.get(text) ?? this.#pending.get(text) ?? this.#remember(text, this.#embedder.embed([text]))
  }

  /** For servers: throws a `ModelError` if the model fails, times out or has reached `queriesPerMinute`. */
  async forServer(text: string): Promise<Float32Array> {
    const known = this.#known.get(text)
    if (known) return known
    const controller = new AbortController()
    const vector = await within(TIMEOUT, this.#pending.get(text) ?? this.#send(text, controller.signal))
    if (vector) return vector
    controller.abort()
    throw new ModelError('temporary', `the model ${await this.#embedder.model.name()} took over two seconds`)
  }

  #send(text: string, signal: AbortSignal): Promise<Float32Array> {
    if (this.#budget.isReached) {
      throw new ModelError(
        'temporary',
        `the model has had its ${this.#budget.most} queries a minute (queriesPerMinute)`,
      )
    }
    this.#budget.count()
    return this.#remember(text, this.#embedder.model.embed([text], signal))
  }

  #remember(text: string, vectors: Promise<Float32Array[]>): Promise<Float32Array> {
    const sent = vectors.then(([vector]) => {
      this.#known.set(text, vector as Float32Array)
      return vector as Float32Array
    })
    this.#pending.set(text, sent)
    return sent.finally(() => this.#pending.delete(text))
  }
}
