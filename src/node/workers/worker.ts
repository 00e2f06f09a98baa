// The functions that a worker thread runs, by the names that the pool calls.

import { lowerThreadPriority } from '../priority.ts'

export { analyseText as analyse } from '../../site/indexer/analysis.ts'
export { readForIndex as read } from '../../site/page/extract.ts'
export { renderPage as render } from '../../site/page/render.ts'

// The thread that answers requests runs first.
lowerThreadPriority()
