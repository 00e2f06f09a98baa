import { hash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { setImmediate } from 'node:timers/promises'
import { DIGEST_BYTES } from '../../http/digest.ts'
import type { PageTerms } from '../../search/index.ts'
import type { PageWorkers } from '../../serve/host.ts'
import { type AnalysisJob, analyseText } from '../../site/indexer/analysis.ts'
import { type ExtractedPage, type ExtractionJob, readForIndex } from '../../site/page/extract.ts'
import { type Rendered, type RenderJob, renderPage } from '../../site/page/render.ts'
import type { EarlyAnalysis } from './early-analysis.ts'
import type { WorkerPool } from './pool.ts'

/** A thread takes about as long to start as this many pages take to convert. */
const PAGES_PER_THREAD = 100
/**
 * The engine compiles the code anew for each thread of a pool, which takes a second core. On two cores, a pool of two
 * was slower than none for 3,500 pages, and faster for 10,000.
 */
const PAGES_TO_WARM_UP = 6000
/** More threads would only wait for the main thread's input and output, and each takes over 20 MiB. */
const MAX_THREADS = 8
/** How long the main thread works before timers and signals get their turn, in milliseconds. */
const LONGEST_TURN = 200

/** A thread needs a file of its own, which is missing in a program that bundles agentlane. */
function canUseThreads(): boolean {
  const hasFile = Boolean(import.meta.url) && existsSync(new URL('analysis-worker.js', import.meta.url))
  return hasFile && availableParallelism() > 1 && process.permission?.has('worker') !== false
}

function threadsFor(pages: number): number {
  const cores = pages < PAGES_TO_WARM_UP ? availableParallelism() / 2 : availableParallelism()
  return Math.max(1, Math.floor(Math.min(cores, MAX_THREADS, pages / PAGES_PER_THREAD)))
}

/**
 * Workers for a command, which learns a site's size as it reads. It starts on this thread, and adds a pool for a large
 * site. Where a pool would not pay, a second thread takes over the analysis.
 */
export class WorkersOnDemand implements PageWorkers {
  readonly neverPauses = true
  pagesRead = 0
  /** How many pages it works on at once. */
  threads = 1
  #pool?: Promise<WorkerPool>
  #early?: Promise<EarlyAnalysis>
  #turnBeganAt = performance.now()

  expect(pages: number): void {
    if (this.#pool || pages < PAGES_PER_THREAD || !canUseThreads()) return
    this.threads = threadsFor(pages)
    if (this.threads > 1) this.#pool = import('./pool.ts').then(({ WorkerPool }) => new WorkerPool(this.threads))
    else this.#early ??= import('./early-analysis.ts').then(({ EarlyAnalysis }) => new EarlyAnalysis())
  }

  async read(job: ExtractionJob): Promise<ExtractedPage> {
    this.pagesRead++
    if (this.#pool) return (await this.#pool).read(job)
    await this.#letEventsIn()
    // The result is copied, because a slice of a string would keep its whole page in memory.
    const page = structuredClone(readForIndex(job))
    const early = await this.#early
    early?.start(job, page)
    return page
  }

  async analyse(job: AnalysisJob): Promise<PageTerms> {
    if (this.#pool) return (await this.#pool).analyse(job)
    if (this.#early) return (await this.#early).analyse(job)
    await this.#letEventsIn()
    return analyseText(job)
  }

  async render(job: RenderJob): Promise<Rendered> {
    return this.#pool ? (await this.#pool).render(job) : renderPage(job)
  }

  /** Web Crypto hands each input to another thread, which takes longer than hashing a page does. */
  readonly digest = async (bytes: Uint8Array): Promise<string> => {
    await this.#letEventsIn()
    return hash('sha256', bytes, 'buffer').toString('hex', 0, DIGEST_BYTES)
  }

  /** Ends the threads. Any later work is done on this thread. */
  async close(): Promise<void> {
    const started = [this.#pool, this.#early]
    this.#pool = this.#early = undefined
    this.threads = 1
    for (const threads of started) await (await threads)?.close()
  }

  /** A timer renews the lock on the index's folder, and Ctrl-C is an event too. */
  async #letEventsIn(): Promise<void> {
    if (performance.now() - this.#turnBeganAt < LONGEST_TURN) return
    await setImmediate()
    this.#turnBeganAt = performance.now()
  }
}
