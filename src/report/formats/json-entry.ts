import { readCaddy } from './caddy.ts'
import { readCloudflare } from './cloudflare.ts'
import { asFields, type LogFields } from './fields.ts'
import { readJsonRequest } from './named-fields.ts'
import { readNetlify } from './netlify.ts'
import { isRequest, type ParsedLine, UNKNOWN_FORMAT, type Unreadable } from './request.ts'
import { type RecentIds, readVercel } from './vercel.ts'
import { readVisit } from './visits.ts'
import { readCloudFrontJson } from './w3c.ts'

const REPEATS_VISIT: Unreadable = { reason: "is another logger's line among agentlane's own, and would count twice" }
/** How many times a log shipper may wrap one entry in another. */
const MAX_DEPTH = 4

/** Reads the JSON values of one file. */
export class JsonReader {
  readonly #recentIds: RecentIds
  readonly #readText: (line: string) => ParsedLine | undefined
  #hasVisits = false

  /** `readText` parses a line that is not JSON, for entries that wrap such a line. */
  constructor(recentIds: RecentIds, readText: (line: string) => ParsedLine | undefined) {
    this.#recentIds = recentIds
    this.#readText = readText
  }

  /** The requests in a line that ends with JSON; undefined if it does not. */
  read(line: string, depth = 0): ParsedLine[] | undefined {
    // Caddy's console encoder, journald and process managers write words of their own before the JSON.
    const start = /^(?:\[\s*)?\{/.test(line) ? 0 : line.indexOf('{"')
    const value = start < 0 ? undefined : parseJson(line.slice(start, line.endsWith(',') ? -1 : undefined))
    return value === undefined ? undefined : this.#readAll([value].flat(), line.slice(0, start), depth)
  }

  #readAll(entries: readonly unknown[], prefix: string, depth: number): ParsedLine[] {
    return entries.flatMap((entry) => {
      const fields = asFields(entry)
      return (fields && depth <= MAX_DEPTH && this.#readEntry(fields, prefix, depth)) || UNKNOWN_FORMAT
    })
  }

  #readEntry(fields: LogFields, prefix: string, depth: number): ParsedLine | ParsedLine[] | undefined {
    const visit = readVisit(fields)
    this.#hasVisits ||= visit !== undefined
    // Entries from a Vercel drain have `proxy`. Those from `vercel logs` have only what the function printed.
    const printed = visit || 'proxy' in fields ? [] : printedVisits(fields)
    if (printed.length > 0) return printed
    const known =
      visit ??
      readCloudflare(fields) ??
      readVercel(fields, this.#recentIds) ??
      readNetlify(fields) ??
      readCloudFrontJson(fields) ??
      readCaddy(fields, prefix)
    if (known) return known

    // Docker's files, `journalctl -o json` and log shippers hold each line that a program printed in a field.
    const text = fields.log ?? fields.MESSAGE ?? fields.message ?? fields.textPayload ?? fields.line
    const wrapped = typeof text === 'string' ? this.#readWrapped(text.trim(), depth) : []
    if (wrapped.some(isRequest)) return wrapped
    const named = readJsonRequest(fields)
    if (named) return this.#hasVisits ? REPEATS_VISIT : named
    if (wrapped.length > 0) return wrapped
    // Azure and CloudWatch export batches.
    const batch = fields.records ?? fields.Records ?? fields.events ?? fields.logEvents ?? fields.entries
    if (Array.isArray(batch)) return this.#readAll(batch, '', depth + 1)
    // Ignore Caddy's own messages, and Worker events that are not finished requests.
    return ('ts' in fields && 'level' in fields) || 'eventTimestamp' in fields ? 'ignored' : undefined
  }

  #readWrapped(text: string, depth: number): ParsedLine[] {
    const parsed = this.#readText(text)
    return parsed ? [parsed] : (this.read(text, depth + 1) ?? [])
  }
}

/** The visits that a platform's function printed during one request. They say more than the platform's own fields. */
function printedVisits(fields: LogFields): ParsedLine[] {
  const logs = fields.logs ?? fields.Logs
  if (!Array.isArray(logs)) return []
  return logs
    .flatMap((log) => asFields(log)?.message ?? asFields(log)?.Message)
    .flatMap((message) => {
      const printed = asFields(typeof message === 'string' ? parseJson(message) : message)
      return (printed && readVisit(printed)) ?? []
    })
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}
