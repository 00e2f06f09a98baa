// The functions that a worker thread runs, by the names that the pool calls.
import { constants, getPriority, setPriority } from 'node:os'
import { isMainThread } from 'node:worker_threads'

export { analyseText as analyse } from '../../site/indexer/workers.ts'
export { readForIndex as read } from '../../site/page/index-reading.ts'
export { renderPage as render } from '../../site/page/render.ts'

// On Linux each thread has its own priority. A lower one lets the thread that answers requests run first.
if (!isMainThread && process.platform === 'linux') {
  try {
    setPriority(Math.min(constants.priority.PRIORITY_LOW, getPriority() + 5))
  } catch {
    // Some sandboxes forbid changing the priority. The conversion then runs at the normal one.
  }
}
