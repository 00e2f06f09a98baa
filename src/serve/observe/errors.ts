import { messageOf } from '../../http/failure.ts'

export type ErrorListener = (error: unknown) => void

const LINES_PER_MINUTE = 10
const MINUTE = 60_000

let minuteStart = 0
let linesThisMinute = 0

/** Prints one line for each error, and at most ten a minute for the whole process. */
function printError(error: unknown): void {
  if (Math.abs(Date.now() - minuteStart) >= MINUTE) [minuteStart, linesThisMinute] = [Date.now(), 0]
  if (++linesThisMinute > LINES_PER_MINUTE) return
  const line = messageOf(error)
    .slice(0, 500)
    .replace(/[\p{Cc}\p{Cf}\u2028\u2029]+/gu, ' ')
  const last = linesThisMinute === LINES_PER_MINUTE ? ' (further errors of this minute are not shown; see onError)' : ''
  console.warn(`agentlane: ${line}${last}`)
}

/** The `onError` option as a function that never throws or rejects. */
export function errorListener(onError: (error: unknown) => unknown = printError): ErrorListener {
  return (error) => void (async (): Promise<unknown> => onError(error))().catch(printError)
}
