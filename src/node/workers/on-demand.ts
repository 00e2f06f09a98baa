import type { PageTerms } from '../../search/index.ts'
import type { PageWorkers } from '../../serve/host.ts'
import { type AnalysisJob, analyseText, type IndexWorkers } from '../../site/indexer/workers.ts'
import { type ExtractedPage, type ExtractionJob, readForIndex } from '../../site/page/extract.ts'
import { renderPage } from '../../site/page/render.ts'
import { WorkerPool } from './pool.ts'

/** A command has no other requests to let in, so it works without pauses. */
export const COMMAND_THREAD: PageWorkers = {
  neverPauses: true,
  render: renderPage,
  // The result is copied, because a slice of a string would keep its whole page in memory.
  read: async (job) => structuredClone(readForIndex(job)),
  analyse: async (job) => analyseText(job),
}

/**
 * Workers for a command, which learns a site's size as it reads. It starts on this thread, and adds a pool for a large
 * site.
 */
export class WorkersOnDemand implements IndexWorkers {
  readonly neverPauses = true
  pagesRead = 0
  #pool?: WorkerPool

  expect(pages: number): void {
    this.#pool ??= WorkerPool.forPages(pages)
  }

  async read(job: ExtractionJob): Promise<ExtractedPage> {
    this.pagesRead++
    return (this.#pool ?? COMMAND_THREAD).read(job)
  }

  async analyse(job: AnalysisJob): Promise<PageTerms> {
    return (this.#pool ?? COMMAND_THREAD).analyse(job)
  }

  async close(): Promise<void> {
    await this.#pool?.close()
  }
}
