// Decides whether a search can use vectors. If it cannot, it falls back on words alone and tells `onError` why.
import { messageOf } from '../../http/failure.ts'
import { Embedder } from '../model/embedder.ts'
import type { DownloadListener } from '../model/local.ts'
import { ModelError } from '../model/model.ts'
import type { EmbeddingOptions } from '../options.ts'
import type { VectorManifest } from '../vectors/manifest.ts'
import { cutText } from '../vectors/model-input.ts'
import { QueryVectors } from './query-vectors.ts'
import { MeaningSignal } from './signal.ts'
import type { VectorReader } from './vector-reader.ts'

export interface MeaningContext {
  readonly onError: (error: unknown) => void
  /** True for a one-off command such as `search`. It waits for the model, and fails if the model cannot be loaded. */
  readonly waits?: boolean
  readonly onDownload?: DownloadListener
}

const MAX_QUERY_CHARACTERS = 1000
/** The same problem is reported to `onError` at most this often, in milliseconds. */
const REPORT_INTERVAL = 60_000
const REMEDY = 'run "agentlane index" or "agentlane build" with this model'

/** Sites that are searched together have the same options, and so share one budget and embed a query once. */
const queriesByOptions = new WeakMap<EmbeddingOptions, QueryVectors>()

/** The model of one middleware or command, with its budget and its cache of queries. */
export class MeaningSearch {
  readonly embedder: Embedder
  readonly #options: EmbeddingOptions
  readonly #context: MeaningContext
  readonly #queries: QueryVectors
  readonly #reportedAt = new Map<string, number>()
  #isWarm = false

  constructor(options: EmbeddingOptions, context: MeaningContext) {
    this.embedder = new Embedder(options, context.onDownload)
    this.#options = options
    this.#context = context
    this.#queries = queriesByOptions.get(options) ?? new QueryVectors(this.embedder, options.queriesPerMinute)
    queriesByOptions.set(options, this.#queries)
  }

  /** Starts loading a local model, so that it is ready for the first query. It does nothing for a hosted model. */
  warmUp(): void {
    if (this.#isWarm || typeof this.#options.model !== 'string') return
    this.#isWarm = true
    this.embedder.embed(['hello']).catch((error: unknown) => this.#reportFallBack(error))
  }

  /** Embeds the query for ranking. Returns undefined if vectors cannot be used, as when the index has none. */
  async signalFor(words: string, vectors: VectorReader | undefined): Promise<MeaningSignal | undefined> {
    try {
      if (!vectors) throw new Error(`the index has no vectors; ${REMEDY}`)
      const { manifest } = vectors
      await this.#assertSameModel(manifest)
      const text = manifest.queryPrefix + cutText(words.replace(/\s+/g, ' '), MAX_QUERY_CHARACTERS)
      const vector = await (this.#context.waits ? this.#queries.forCommand(text) : this.#queries.forServer(text))
      const { dimensions } = manifest.calibration
      if (vector.length !== dimensions) {
        throw new Error(`the model gives vectors of ${vector.length} numbers, and the index has ${dimensions}`)
      }
      if (manifest.missing > 0) this.#report(`${manifest.missing} passages of the index have no vector; ${REMEDY}`)
      return new MeaningSignal(words, vector, vectors, (error) => this.fallBack(error))
    } catch (error) {
      this.fallBack(error)
      return undefined
    }
  }

  /** Reports why the search uses words alone. In a one-off command, a model that cannot be loaded throws instead. */
  fallBack(error: unknown): void {
    if (this.#context.waits && error instanceof ModelError && error.kind === 'setup') throw error
    this.#reportFallBack(error)
  }

  #reportFallBack(error: unknown): void {
    this.#report(`search goes by words alone: ${messageOf(error)}`)
  }

  /** Throws unless the options match the index's model. A prefix that the options omit defaults to the index's. */
  async #assertSameModel(manifest: VectorManifest): Promise<void> {
    const { model, pooling } = await this.embedder.settings()
    const { queryPrefix = manifest.queryPrefix, passagePrefix = manifest.passagePrefix } = this.#options
    const own = { model, queryPrefix, passagePrefix, ...(typeof this.#options.model === 'string' && { pooling }) }
    for (const [name, value = 'mean'] of Object.entries(own)) {
      const stored = manifest[name as keyof typeof own] ?? 'mean'
      if (value === stored) continue
      throw new Error(
        `site.embedding.${name} is ${JSON.stringify(value)}, and the index's is ${JSON.stringify(stored)}`,
      )
    }
  }

  #report(message: string): void {
    const now = Date.now()
    for (const [each, at] of this.#reportedAt) if (Math.abs(now - at) >= REPORT_INTERVAL) this.#reportedAt.delete(each)
    if (this.#reportedAt.has(message)) return
    this.#reportedAt.set(message, now)
    this.#context.onError(new Error(message))
  }
}
