// A model's download and its embedding may take minutes, so their progress comes with the time left.
import type { ModelProgress } from '../../site/meaning/site-meaning.ts'
import { figure } from '../../site/text.ts'

/** A bar that is redrawn on a terminal. */
export interface Bar {
  readonly isShown: boolean
  update(done: number, total: number, unit: string): void
  clear(): void
}

/** Without a bar, a long stage prints a line this often, in milliseconds. */
const LINE_INTERVAL = 10_000
const MEGABYTE = 1e6

/** Draws on `bar` if that is shown. Otherwise it writes lines to standard error, so that a log shows progress too. */
export function modelProgress(bar?: Bar): ModelProgress {
  let start = { stage: '', at: 0, done: 0 }
  let printedAt = 0
  return (done, total, stage) => {
    const now = performance.now()
    if (stage !== start.stage || done <= start.done) [start, printedAt] = [{ stage, at: now, done }, now]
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
