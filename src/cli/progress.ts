import { paint, printable } from '../node/terminal.ts'

const MAX_BAR_WIDTH = 30
const REDRAW_INTERVAL = 80
const ERASE_LINE = '\r\u001b[K'

/** A bar and its count, in fewer characters than `columns`: a line that wraps cannot be redrawn. */
export function progressLine(done: number, total: number | undefined, columns: number, unit = 'pages'): string {
  if (total === undefined) return `${done} ${unit}`.slice(0, columns - 1)
  const count = `${String(done).padStart(String(total).length)}/${total} ${unit}`
  const width = Math.min(MAX_BAR_WIDTH, columns - count.length - 2)
  if (width < 1) return count.slice(0, columns - 1)
  const filled = Math.floor((width * done) / total)
  return `${'█'.repeat(filled)}${'░'.repeat(width - filled)} ${count}`
}

/** Shows progress on a terminal, and nothing in a pipe or a log. */
export class ProgressBar {
  readonly #stream: NodeJS.WriteStream
  readonly #unit: string
  #drawnAt?: number

  constructor(stream: NodeJS.WriteStream, unit = 'pages') {
    this.#stream = stream
    this.#unit = unit
  }

  get isShown(): boolean {
    return this.#stream.isTTY === true && process.env.TERM !== 'dumb'
  }

  update(done: number, total: number | undefined, unit = this.#unit): void {
    if (!this.isShown) return
    if (done !== total && this.#drawnAt !== undefined && performance.now() - this.#drawnAt < REDRAW_INTERVAL) return
    this.#drawnAt = performance.now()
    this.#stream.write(ERASE_LINE + progressLine(done, total, this.#stream.columns || 80, unit))
  }

  warn(message: string): void {
    this.clear()
    this.#stream.write(`${paint('yellow', 'warning:', this.#stream)} ${printable(message)}\n`)
  }

  /** Erases the bar, so that other output can be printed. The next update draws it again. */
  clear(): void {
    if (this.#drawnAt !== undefined) this.#stream.write(ERASE_LINE)
    this.#drawnAt = undefined
  }
}
