// The function that the thread of early-analysis.ts runs.
import type { PageTerms } from '../../search/analyse/analyse-page.ts'
import { type AnalysisJob, analyseText } from '../../site/indexer/analysis.ts'
import { lowerThreadPriority } from '../priority.ts'

export default function analyseAll(jobs: readonly AnalysisJob[]): Promise<PageTerms[]> {
  return Promise.all(jobs.map(analyseText))
}

// The main thread has more to do after the last page, and this one can catch up meanwhile.
lowerThreadPriority()
