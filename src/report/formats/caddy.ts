// Caddy's access log: https://caddyserver.com/docs/caddyfile/directives/log

import { asCount, asFields, asText, type LogFields } from './fields.ts'
import { BAD_TIME, lacks, noUserAgent, type ParsedLine, withoutPort } from './request.ts'
import { readTime } from './time.ts'

/** `prefix` is what stands before the JSON: the `console` encoder writes the time and the logger's name there. */
export function readCaddy(fields: LogFields, prefix: string): ParsedLine | undefined {
  const request = asFields(fields.request)
  const target = asText(request?.uri)
  if (!request || target === undefined || !(prefix || 'ts' in fields)) return undefined
  const [prefixTime, , prefixLogger] = prefix.split('\t')
  // A failed request is written once more, to the error log.
  if (!(asText(fields.logger) ?? prefixLogger ?? 'http.log.access').includes('http.log.access')) return 'ignored'

  const headers = asFields(request.headers)
  if (!headers) return noUserAgent('do not filter request>headers out of the log')
  const status = asCount(fields.status)
  if (status === undefined) return lacks('status')
  const time = readTime(fields.ts ?? prefixTime)
  if (time === undefined) return BAD_TIME
  return {
    time,
    host: asText(request.host),
    // `client_ip` is the visitor behind a trusted proxy. Before Caddy 2.5 there was only `remote_addr`, with a port.
    address: asText(request.client_ip ?? request.remote_ip) ?? withoutPort(asText(request.remote_addr)),
    forwardedFor: asText(headers['X-Forwarded-For']),
    method: asText(request.method) ?? 'GET',
    target,
    status,
    userAgent: asText(headers['User-Agent']) ?? '',
    referrer: asText(headers.Referer),
    contentType: asText(asFields(fields.resp_headers)?.['Content-Type']),
    headers: { get: (name) => asText(headers[goSpelling(name)]) },
  }
}

const CONSOLE_LINE = /^\d[^\t]{9,35}\t\S{0,5}(?:debug|info|warn|error)\S{0,4}\t/i

/** A line of the `console` encoder that is about Caddy itself. On a terminal its level is coloured. */
export const isCaddyMessage = (line: string): boolean => CONSOLE_LINE.test(line) && !line.includes('http.log.access')

const spellings = new Map<string, string>()

/** Go writes `sec-fetch-mode` as `Sec-Fetch-Mode`. */
function goSpelling(name: string): string {
  const spelling = spellings.get(name) ?? name.replace(/\b[a-z]/g, (letter) => letter.toUpperCase())
  spellings.set(name, spelling)
  return spelling
}
