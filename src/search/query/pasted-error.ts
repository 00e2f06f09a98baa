// Reduces a pasted error or stack trace to the message that docs would quote.

/** Lines of a stack trace. A pasted trace may have lost its line breaks, so most patterns do without them. */
const FRAMES: readonly RegExp[] = [
  // Python shows the source line under each frame, and marks under that.
  /Traceback \(most recent call last\):|During handling of the above exception, another exception occurred:/g,
  /File "[^"\n]{1,300}", line \d+(?:, in \S+)?(?:\n {4,}\S.*){0,2}/g,
  // JavaScript, Java, .NET and Rust
  /\bat (?:async |new )?[^\s()]{1,200}(?: \[as \w+\])? ?\([^()\n]{0,300}(?::\d+|Native Method|Unknown Source|<anonymous>|native)\)(?: ~?\[\S{1,100}\])?/g,
  /\bat (?:async )?[^\s()]{1,300}:\d+:\d+:?/g,
  /^[ \t]{1,20}at [\w.$<>`]{1,300}\(.*$/gm,
  /\.\.\. \d+ (?:more|common frames omitted)|Exception in thread "[^"\n]{1,100}"|Caused by:/g,
  // Ruby, PHP and gdb
  /(?:\bfrom )?(?<!\S)\S{1,300}:\d+:in [`'][^'\n]{1,200}':?/g,
  /^#\d+ +(?:0x|\/|\{main\}|[A-Z]:\\).*$|^(?:PHP )?Stack trace:$/gm,
  // Go and Rust end with the trace.
  /(?:goroutine \d+ \[[^\]\n]{1,50}\]:|stack backtrace:|note: run with `RUST_BACKTRACE)[\s\S]*/g,
  // A compiler quotes the user's source beside line numbers.
  /^[ \t>]{0,8}\d* {0,4}\| .*$/gm,
]
const ERROR_LABEL =
  /(?:error|exception|warning|fatal|panic)(?: ?\[?[A-Z_]{0,40}\d{0,6}\]?)?:\s|\[(?:error|warn|fatal|emerg)\]/i
const LOG_LEVEL = /\b(?:ERR!|ERROR|FATAL) /
/** Times, ids, addresses and paths, which differ from one run or machine to the next. */
const VOLATILE: readonly RegExp[] = [
  /\b\d{4}[-/]\d\d[-/]\d\d(?:[T ]\d\d:\d\d\S*)?|\b\d\d:\d\d:\d\d\S*/g,
  /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b|\b0x[\da-f]{9,}\b|\b(?=[a-f]{0,40}\d)[\da-f]{12,}\b/gi,
  /\b(?:\d{1,3}\.){3}\d{1,3}(?::\d+)?|\bhttps?:\/\/\S+|\b(?:line|column|pid|position) \d+/gi,
  /(?<![\w/.~-])(?:[A-Z]:|~|\.{1,2})?(?:[\\/][\w.@~+-]+){2,}(?::\d+){0,2}|(?<![\w/.-])[\w/.-]+\.\w{1,5}(?:(?::\d+){1,2}|\(\d+,\d+\))/g,
]
const QUOTED = /(?<![\p{L}\d])(?:'[^'\n]{1,100}'|"[^"\n]{1,100}"|‘[^’\n]{1,100}’|“[^”\n]{1,100}”)(?![\p{L}\d])/gu
const LETTER = /\p{L}/u
/** Only this many characters of a query are read. */
export const MAX_PASTED_LENGTH = 10_000

export interface PastedError {
  /** The error's text without the trace, and without paths, times and ids. */
  readonly message: string
  /** The values in quotes. They are mostly the user's own names, which docs do not have. */
  readonly values: readonly string[]
}

/** Undefined for a query that does not look like an error. */
export function readPastedError(query: string): PastedError | undefined {
  // Nearly every query returns here, so a cold start seldom has to compile the patterns above.
  if (!/[:[\n]|ERR|FATAL/.test(query)) return undefined
  const text = query.slice(0, MAX_PASTED_LENGTH).replace(/\r\n?/g, '\n')
  // biome-ignore lint/suspicious/noControlCharactersInRegex: pasted text can include a terminal's colour codes
  const plain = text.replace(/\u001B\[[\d;]*m/g, '')
  const withoutFrames = FRAMES.reduce((rest, frame) => rest.replace(frame, ' '), plain)
  if (withoutFrames === plain && !ERROR_LABEL.test(plain) && !LOG_LEVEL.test(plain)) return undefined
  const stable = VOLATILE.reduce((rest, pattern) => rest.replace(pattern, ' '), withoutFrames)
  const message = [...new Set(stable.split('\n').map((line) => line.trim()))].join(' ').trim()
  return LETTER.test(message) ? { message, values: message.match(QUOTED) ?? [] } : undefined
}
