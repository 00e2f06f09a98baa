// Shows the stages of indexing. A model's download and its embedding may take minutes, so they also show the time left.
import type { Progress } from '../node/indexing/store-site.ts'
import { figure } from '../site/text.ts'
import type { ProgressBar } from './progress.ts'

/** Where there is no bar, a stage that lasts gets a line this often, in milliseconds. */
const LINE_INTERVAL = 10_000
const MEGABYTE = 1e6

/** Draws on `bar` if that is on a terminal. Otherwise the model's stages go to standard error in lines. */
export function indexProgress(bar?: ProgressBar): Progress {
  let start = { stage: '', at: 0, done: 0 }
  let printedAt = 0
  return (done, total, stage) => {
    if (stage === 'reading' || stage === 'storing') {
      bar?.update(done, total, stage === 'reading' ? 'pages read' : 'pages stored')
      return
    }
    const now = performance.now()
    if (stage !== start.stage || done < start.done) [start, printedAt] = [{ stage, at: now, done }, now]
    const left = timeLeft(((now - start.at) * (total - done)) / (done - start.done))
    const [size, unit] = stage === 'downloading' ? [MEGABYTE, 'MB of the model'] : [1, 'passages embedded']
    const [count, all] = [Math.ceil(done / size), Math.ceil(total / size)]
    if (bar?.isShown) {
      bar.update(count, all, unit + left)
      if (done === total) bar.clear()
    } else if (now - printedAt >= LINE_INTERVAL) {
      printedAt = now
      process.stderr.write(`${figure(count)} of ${figure(all)} ${unit}${left}\n`)
    }
  }
}

function timeLeft(milliseconds: number): string {
  if (!(milliseconds > 0 && Number.isFinite(milliseconds))) return ''
  const seconds = Math.ceil(milliseconds / 1000)
  return seconds < 90 ? `, ${seconds} s left` : `, ${Math.round(seconds / 60)} min left`
}
