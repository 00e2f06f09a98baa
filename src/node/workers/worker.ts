// The functions that a worker thread runs, by the names that the pool calls.

import { isMainThread } from 'node:worker_threads'
import { lowerPriority } from '../priority.ts'

export { analyseText as analyse } from '../../site/indexer/workers.ts'
export { readForIndex as read } from '../../site/page/extract.ts'
export { renderPage as render } from '../../site/page/render.ts'

// On Linux each thread has its own priority. A lower one lets the thread that answers requests run first.
if (!isMainThread && process.platform === 'linux') lowerPriority()
