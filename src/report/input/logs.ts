import { createReadStream } from 'node:fs'
import { stat } from 'node:fs/promises'
import type { FormatReader } from '../formats/custom.ts'
import { LineReader } from '../formats/line-reader.ts'
import { type LoggedRequest, type ParsedLine, UNKNOWN_FORMAT, type Unreadable } from '../formats/request.ts'
import { RecentIds } from '../formats/vercel.ts'
import type { SkippedLine } from '../report.ts'
import { cannotRead } from './files.ts'
import { linesOf, MAX_LINE_LENGTH } from './lines.ts'

/** Called with the number of bytes read so far and the total, which is undefined for a pipe. */
export type OnProgress = (done: number, total: number | undefined) => void

/** The lines that could not be read. */
export interface Skipped {
  count: number
  first?: SkippedLine
}

export interface ReadOptions {
  /** The format that `--log-format` describes. */
  readonly format?: FormatReader | undefined
  readonly onProgress?: OnProgress | undefined
}

/** What one file held. */
interface FileResult {
  readonly skipped: Skipped
  readonly requests: number
  /** Why the file is no usable log. */
  readonly refusal?: string | undefined
}

const UNKNOWN = "is in no known format; give your nginx log_format or Apache LogFormat with --log-format '…'"
const TOO_LONG: Unreadable = {
  reason: `is longer than ${MAX_LINE_LENGTH / 2 ** 20} MiB (split a JSON array into lines with \`jq -c '.[]'\`)`,
}

const nameOf = (file: string): string => (file === '-' ? 'standard input' : `"${file}"`)

/** Streams the requests in these files, where `-` is standard input. Throws for a file that is no usable log. */
export async function readLogs(
  files: readonly string[],
  onRequest: (request: LoggedRequest) => void,
  { format, onProgress }: ReadOptions = {},
): Promise<Skipped> {
  const sizes = await sizesOf(files)
  const total = [...sizes.values()].reduce((sum, size) => sum + size, 0)
  let done = 0
  async function* bytesOf(file: string): AsyncGenerator<Uint8Array> {
    for await (const chunk of file === '-' ? process.stdin : createReadStream(file)) {
      done += chunk.length
      onProgress?.(done, Number.isNaN(total) ? undefined : Math.max(done, total))
      yield chunk
    }
  }

  const skipped: Skipped = { count: 0 }
  const recentIds = new RecentIds()
  let requests = 0
  let firstRefusal: string | undefined
  for (const file of sizes.keys()) {
    const unknown = format ? 'has no line that matches --log-format' : UNKNOWN
    const result = await readLog(file, bytesOf(file), new LineReader(recentIds, format), onRequest, unknown)
    // A log that was just rotated can hold one line that is still being written.
    if (result.refusal && result.skipped.count > 1) throw new Error(result.refusal)
    firstRefusal ??= result.refusal
    requests += result.requests
    skipped.count += result.skipped.count
    skipped.first ??= result.skipped.first
  }
  if (firstRefusal && requests === 0) throw new Error(firstRefusal)
  return skipped
}

/** Each file's size, or NaN for a pipe. A file that two patterns or a link name twice is listed once. */
async function sizesOf(files: readonly string[]): Promise<Map<string, number>> {
  const sizes = new Map<string, number>()
  const seen = new Set<string>()
  for (const file of files) {
    try {
      const stats = file === '-' ? undefined : await stat(file, { bigint: true })
      const identity = stats?.ino ? `${stats.dev} ${stats.ino}` : file
      if (!seen.has(identity)) sizes.set(file, stats?.isFile() ? Number(stats.size) : Number.NaN)
      seen.add(identity)
    } catch (error) {
      throw cannotRead(nameOf(file), error)
    }
  }
  return sizes
}

async function readLog(
  file: string,
  bytes: AsyncIterable<Uint8Array>,
  reader: LineReader,
  onRequest: (request: LoggedRequest) => void,
  unknown: string,
): Promise<FileResult> {
  const skipped: Skipped = { count: 0 }
  /** The first line whose format is known, and which still cannot be counted. */
  let flawed: SkippedLine | undefined
  let [line, requests, ignored] = [0, 0, 0]
  const take = (parsed: ParsedLine): void => {
    if (parsed === 'ignored') ignored++
    else if ('reason' in parsed) {
      skipped.count++
      skipped.first ??= { file, line, reason: parsed.reason }
      if (parsed !== UNKNOWN_FORMAT) flawed ??= { file, line, reason: parsed.reason }
    } else {
      requests++
      onRequest(parsed)
    }
  }
  try {
    for await (const lines of linesOf(bytes)) {
      for (const text of lines) {
        line++
        for (const parsed of text === undefined ? [TOO_LONG] : reader.read(text)) take(parsed)
      }
    }
  } catch (error) {
    throw cannotRead(nameOf(file), error)
  }
  reader.end().forEach(take)
  if (requests > 0 || !(flawed || skipped.count > ignored)) return { skipped, requests }
  const cause = flawed ? `has no request that can be counted: line ${flawed.line} ${flawed.reason}` : unknown
  return { skipped, requests, refusal: `${nameOf(file)} ${cause}` }
}
