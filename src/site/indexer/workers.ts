import type { Digest } from '../../http/digest.ts'
import type { PageTerms } from '../../search/analyse/analyse-page.ts'
import { type ExtractedPage, type ExtractionJob, readForIndex } from '../page/extract.ts'
import { inTurn } from '../turns.ts'
import { type AnalysisJob, analyseText } from './analysis.ts'

/** The indexer's CPU-heavy work on each page, which may run on other threads. */
export interface IndexWorkers {
  read(job: ExtractionJob): Promise<ExtractedPage>
  analyse(job: AnalysisJob): Promise<PageTerms>
  /** Is told how many pages are about to be read, so that it can move a large job to other threads. */
  expect?(pages: number): void
  /** Gives the same result as `digest` in http/digest.ts, but sooner. */
  readonly digest?: Digest
  /** True in a command, which has no visitors to let in between the steps of long work. */
  readonly neverPauses?: boolean
}

export const THIS_THREAD: IndexWorkers = {
  // The result is copied, because a slice of a string would keep its whole page in memory.
  read: (job) => inTurn(() => structuredClone(readForIndex(job))),
  analyse: async (job) => await inTurn(() => analyseText(job)),
}
