import { isCaddyMessage } from './caddy.ts'
import { readCombined } from './combined.ts'
import { type FormatReader, KNOWN_FORMATS } from './custom.ts'
import { JsonReader } from './json-entry.ts'
import { MultilineJson } from './multiline-json.ts'
import { isRequest, type ParsedLine, UNKNOWN_FORMAT, type Unreadable } from './request.ts'
import type { RecentIds } from './vercel.ts'
import { CLOUDFRONT_COLUMNS, columnsOf, readW3cRow } from './w3c.ts'

/** A line that holds only a comment, or the brackets and commas of a JSON array. */
const NO_CONTENT = /^(?:#|[[\],\s]*$)/
const BROKEN_JSON: Unreadable = { reason: 'ends a JSON object that is cut off, damaged or larger than 8 MiB' }

/** Reads the lines of one file. The format is detected for each line, so different logs may be joined with `cat`. */
export class LineReader {
  readonly #json: JsonReader
  readonly #multiline = new MultilineJson()
  readonly #givenFormat: FormatReader | undefined
  #columns = CLOUDFRONT_COLUMNS

  /** `givenFormat` is that of `--log-format`. It is tried first. */
  constructor(recentIds: RecentIds, givenFormat?: FormatReader) {
    this.#json = new JsonReader(recentIds, (line) => givenFormat?.(line) ?? this.#readText(line))
    this.#givenFormat = givenFormat
  }

  /** Parses a line. An empty line gives no entry, and a log drain's batch gives several. */
  read(text: string): ParsedLine[] {
    if (this.#multiline.isOpen) {
      if (!this.#multiline.continuesWith(text)) return [...this.end(), ...this.read(text)]
      const whole = this.#multiline.add(text)
      if (whole === undefined) return []
      // Some programs end one object of an array and start the next on the same line.
      if (whole.endsWith('{')) this.#multiline.open(text)
      return this.#json.read(whole.slice(0, whole.lastIndexOf('}') + 1)) ?? [BROKEN_JSON]
    }
    // This also takes away the byte order mark of each file that `cat` has joined.
    const line = text.trim()
    if (line === '{' || line === '[{') {
      this.#multiline.open(text)
      return []
    }
    if (NO_CONTENT.test(line)) {
      if (/^#fields:/i.test(line)) this.#columns = columnsOf(line)
      return []
    }
    const parsed = this.#givenFormat?.(line) ?? this.#readText(line)
    if (parsed) return [parsed]
    const readings = this.#json.read(line) ?? [UNKNOWN_FORMAT]
    return readings[0] === UNKNOWN_FORMAT && isCaddyMessage(line) ? ['ignored'] : readings
  }

  /** Call this at the end of the file. It reports a JSON object that was cut off. */
  end(): ParsedLine[] {
    if (!this.#multiline.isOpen) return []
    this.#multiline.close()
    return [BROKEN_JSON]
  }

  #readText(line: string): ParsedLine | undefined {
    if (/^(?:\[\s*)?\{/.test(line)) return undefined
    const usual = readCombined(line) ?? readW3cRow(line, this.#columns)
    if (isRequest(usual)) return usual
    for (const read of KNOWN_FORMATS) {
      const parsed = read(line)
      if (isRequest(parsed)) return parsed
    }
    return usual
  }
}
