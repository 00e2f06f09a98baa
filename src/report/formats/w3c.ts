// The W3C extended format, in which a `#Fields:` line names the columns: https://www.w3.org/TR/WD-logfile.html
// IIS and Azure separate them with spaces, CloudFront and Akamai with tabs. CloudFront's JSON has the same names:
// https://docs.aws.amazon.com/AmazonCloudFront/latest/DeveloperGuide/standard-logs-reference.html

import { plainName } from './field-names.ts'
import type { LogFields } from './fields.ts'
import { type NamedValues, readNamedValues } from './named-fields.ts'
import { lacks, noUserAgent, type ParsedLine } from './request.ts'

export interface Columns {
  readonly count: number
  /** The position of each column, by its plain name. */
  readonly positions: ReadonlyMap<string, number>
}

/** The columns that a `#Fields:` line names. */
export function columnsOf(directive: string): Columns {
  const names = directive
    .replace(/^#fields:/i, '')
    .trim()
    .split(/\s+/)
  return { count: names.length, positions: new Map(names.map((name, at) => [plainName(name), at])) }
}

/** The columns of a CloudFront log whose header is gone, as after `grep` or `tail`. */
export const CLOUDFRONT_COLUMNS: Columns = columnsOf(`
  date time x-edge-location sc-bytes c-ip cs-method cs(Host) cs-uri-stem sc-status cs(Referer) cs(User-Agent)
  cs-uri-query cs(Cookie) x-edge-result-type x-edge-request-id x-host-header cs-protocol cs-bytes time-taken
  x-forwarded-for ssl-protocol ssl-cipher x-edge-response-result-type cs-protocol-version fle-status
  fle-encrypted-fields c-port time-to-first-byte x-edge-detailed-result-type sc-content-type sc-content-len
  sc-range-start sc-range-end`)

/** A value in quotes may hold spaces, and doubles a quote of its own. */
const SPACED_VALUE = /"(?:[^"]|"")*"(?= |$)|[^ ]+/g
const MAX_ROW_LENGTH = 256 * 1024

/** Reads one row; undefined unless it has these columns. */
export function readW3cRow(line: string, { count, positions }: Columns): ParsedLine | undefined {
  if (line.length > MAX_ROW_LENGTH) return undefined
  const isTabbed = line.includes('\t')
  const values = isTabbed ? line.split('\t') : (line.match(SPACED_VALUE) ?? [])
  if (values.length !== count) return undefined
  return readW3c({ get: (name) => withoutQuotes(values[positions.get(name) ?? count]) }, isTabbed)
}

export function readCloudFrontJson(fields: LogFields): ParsedLine | undefined {
  if (!('sc-status' in fields)) return undefined
  const values = new Map(Object.entries(fields).map(([name, value]) => [plainName(name), value]))
  return readW3c(values, true) ?? lacks('cs-uri-stem or sc-status')
}

function readW3c(values: NamedValues, isPercentEncoded: boolean): ParsedLine | undefined {
  const get = (name: string): unknown => {
    // CloudFront's `cs(Host)` is its own domain, and `x-host-header` the site's.
    const value = (name === 'host' && values.get('xhost')) || values.get(name)
    if (typeof value !== 'string') return value
    // CloudFront encodes `%` too, so the client's `%20` is logged as `%2520`.
    if (isPercentEncoded) return value.includes('%25') ? value.replace(/%25(?=[\da-f]{2})/gi, '%') : value
    // IIS writes a space in a header as `+`, and leaves the plus of ` +https://…` as it is.
    return name === 'useragent' && !value.includes(' ') ? value.replace(/\+(\+?)/g, ' $1') : value
  }
  const parsed = readNamedValues({ get })
  return parsed && get('useragent') === undefined ? noUserAgent('add the field cs(User-Agent)') : parsed
}

function withoutQuotes(value: string | undefined): string | undefined {
  return value?.[0] === '"' && value.endsWith('"') ? value.slice(1, -1).replaceAll('""', '"') : value
}
