// Search by meaning for one middleware or command: it finds or makes the vectors of each edition of the index.

import { inCleanContext } from '../../http/clean-context.ts'
import type { EmbeddingOptions } from '../../meaning/options.ts'
import { MeaningSearch } from '../../meaning/query/meaning-search.ts'
import type { MeaningSignal } from '../../meaning/query/signal.ts'
import { VectorReader } from '../../meaning/query/vector-reader.ts'
import { readTable, type VectorFiles, vectorFilesOf } from '../../meaning/vectors/files.ts'
import { embedsPassagesAlike } from '../../meaning/vectors/format.ts'
import { VectorMaker, type VectorSaver } from '../../meaning/vectors/maker.ts'
import { SEARCH_FORMAT } from '../../search/index.ts'
import type { IndexStore } from '../store/store.ts'
import { keyedPagesOf, storedVectorsOf } from './site-pages.ts'

export type ModelProgress = (done: number, total: number, stage: 'downloading' | 'embedding') => void

/** How a command uses the model. Middleware sets none of these. */
export interface ModelUse {
  /**
   * True for a command that runs once and exits. It waits for the model and vectors, and fails if they cannot be had.
   */
  readonly waits?: boolean
  /** Whether passages without a vector are embedded. Otherwise only the stored ones are used. */
  readonly embeds?: boolean
  readonly saver?: VectorSaver
  /** Stores the new vectors in the index, so that the next command need not go through its pages. */
  store?(index: IndexStore, vectors: VectorFiles): Promise<void>
  readonly onProgress?: ModelProgress
}

interface Edition {
  readonly done: Promise<void>
  isPending: boolean
  vectors?: VectorReader
  failure?: { readonly error: unknown; readonly at: number }
}

/** How long to wait before embedding is tried again after a failure, in milliseconds. */
const RETRY_WAIT = 60_000
/**
 * This limits the work that a visitor can cause. Each made-up Host gets its own index, and a page that quotes its Host
 * has new text to embed in each.
 */
const MAX_RUNS_PER_HOUR = 16

export class SiteMeaning {
  readonly #search: MeaningSearch
  readonly #maker: VectorMaker
  readonly #use: ModelUse
  readonly #editions = new WeakMap<IndexStore, Edition>()

  constructor(options: EmbeddingOptions, use: ModelUse, onError: (error: unknown) => void) {
    const { waits, saver, onProgress } = use
    const onDownload = (done: number, total: number): void => onProgress?.(done, total, 'downloading')
    this.#use = use
    this.#search = new MeaningSearch(options, { waits, onError, onDownload })
    this.#maker = new VectorMaker(this.#search.embedder, {
      saver,
      maxRunsPerHour: use.store ? undefined : MAX_RUNS_PER_HOUR,
      onProgress: (done, total) => onProgress?.(done, total, 'embedding'),
    })
  }

  /** Starts to make the vectors that this edition lacks, or else to load the model, in the background. */
  async prepare(store: IndexStore): Promise<void> {
    if ((await this.#editionOf(store))?.vectors) this.#search.warmUp()
  }

  /** Undefined if the search has to rank by words alone. */
  async signalFor(store: IndexStore, words: string): Promise<MeaningSignal | undefined> {
    const edition = await this.#editionOf(store)
    if (this.#use.waits) await edition?.done
    if (!edition || edition.isPending) return undefined
    if (!edition.failure) return this.#search.signalFor(words, edition.vectors)
    this.#search.fallBack(edition.failure.error)
    return undefined
  }

  /** Undefined while the crawl that makes the index is under way. */
  async #editionOf(store: IndexStore): Promise<Edition | undefined> {
    if (store.cut === 'unfinished' || store.size === 0) return undefined
    const settings = await this.#search.embedder.settings()
    const known = this.#editions.get(store)
    if (known && !(known.failure && Math.abs(Date.now() - known.failure.at) > RETRY_WAIT)) return known
    const stored = storedVectorsOf(store)
    const manifest = stored?.manifest
    const isWhole =
      manifest?.missing === 0 &&
      embedsPassagesAlike(manifest, settings) &&
      manifest.queryPrefix === settings.queryPrefix
    const isReady = manifest?.searchFormat === SEARCH_FORMAT && (isWhole || !this.#use.embeds)
    const edition =
      isReady || (!stored && !this.#use.embeds)
        ? { done: Promise.resolve(), isPending: false, vectors: stored && new VectorReader(stored) }
        : this.#start(store, stored)
    this.#editions.set(store, edition)
    return edition
  }

  #start(store: IndexStore, stored: VectorFiles | undefined): Edition {
    const make = async (): Promise<void> => {
      try {
        edition.vectors = new VectorReader(await this.#vectorsOf(store, stored))
      } catch (error) {
        edition.failure = { error, at: Date.now() }
        if (!this.#use.waits) this.#search.fallBack(error)
      }
      edition.isPending = false
    }
    const edition: Edition = { isPending: true, done: Promise.resolve().then(() => inCleanContext(make)) }
    return edition
  }

  /** Vectors that were stored under another search format are matched to today's passages by their keys. */
  async #vectorsOf(store: IndexStore, stored: VectorFiles | undefined): Promise<VectorFiles> {
    const pages = await keyedPagesOf(await store.contents(), { inTurns: !this.#use.waits })
    const earlier = stored && (await readTable(stored))
    if (earlier && !this.#use.embeds) return vectorFilesOf(pages, earlier)
    const vectors = vectorFilesOf(pages, await this.#maker.make(pages, earlier ? [earlier] : []))
    await this.#use.store?.(store, vectors)
    return vectors
  }
}
