// The function that the thread of early-analysis.ts runs.
import { lowerThreadPriority } from '../priority.ts'

export { analyseText as default } from '../../site/indexer/analysis.ts'

// The main thread has more to do after the last page, and this one can catch up meanwhile.
lowerThreadPriority()
