import { Tinypool } from 'tinypool'
import { join } from '../../http/bytes.ts'
import type { PageTerms } from '../../search/index.ts'
import type { PageWorkers } from '../../serve/host.ts'
import type { AnalysisJob } from '../../site/indexer/analysis.ts'
import type { ExtractedPage, ExtractionJob } from '../../site/page/extract.ts'
import { type Rendered, type RenderJob, renderPage } from '../../site/page/render.ts'

const IDLE_TIMEOUT = 60_000

/** Converts pages on worker threads, which start on first need and end when idle. */
export class WorkerPool implements PageWorkers {
  readonly #inlineBytes: number
  readonly #pool: Tinypool

  /** A page under `inlineBytes` is rendered on the calling thread, where it need not wait behind a large one. */
  constructor(size: number, inlineBytes = 0) {
    this.#inlineBytes = inlineBytes
    const filename = new URL('./worker.js', import.meta.url).href
    this.#pool = new Tinypool({
      filename,
      minThreads: 0,
      maxThreads: Math.max(1, size),
      idleTimeout: IDLE_TIMEOUT,
      execArgv: [],
      // Few objects outlive a page, so a smaller young generation saves each thread 30 MiB and costs little time.
      resourceLimits: { maxYoungGenerationSizeMb: 12 },
    })
  }

  render(job: RenderJob): Promise<Rendered> {
    const size = (job.html?.length ?? 0) + (job.authored?.length ?? 0)
    return size < this.#inlineBytes ? renderPage(job) : this.#withPage('render', job)
  }

  read(job: ExtractionJob): Promise<ExtractedPage> {
    return this.#withPage('read', job)
  }

  analyse(job: AnalysisJob): Promise<PageTerms> {
    return this.#pool.run(job, { name: 'analyse' })
  }

  close(): Promise<void> {
    return this.#pool.destroy()
  }

  /** Hands over a copy of the page that is made in slices, since posting the page itself would copy it all in one step. */
  async #withPage<Result>(name: string, job: RenderJob | ExtractionJob): Promise<Result> {
    const html = job.html && (await join([job.html]))
    return this.#pool.run({ ...job, html }, { name, transferList: html ? [html.buffer] : [] })
  }
}
