// Reads lines in the format that `--log-format` describes, and in well-known formats that are defined the same way.

import { withoutEscapes } from './combined.ts'
import { FIELD_NAMES } from './field-names.ts'
import { type LogFormatPart, splitLogFormat } from './log-format.ts'
import { readNamedValues } from './named-fields.ts'
import type { ParsedLine } from './request.ts'

/** Reads one line; undefined for a line of another format. */
export type FormatReader = (line: string) => ParsedLine | undefined

/** Servers refuse a request long before its line is this long. */
const MAX_LINE_LENGTH = 64 * 1024

const REQUIRED: readonly (readonly [what: string, names: readonly string[], variables: string])[] = [
  ['path', [...FIELD_NAMES.line, ...FIELD_NAMES.target, ...FIELD_NAMES.path], '$request or %r'],
  ['status', FIELD_NAMES.status, '$status or %>s'],
  ['User-Agent', FIELD_NAMES.userAgent, '$http_user_agent or %{User-Agent}i'],
]

/** The reader for an nginx `log_format` or an Apache `LogFormat`. Throws for one that lacks what the report needs. */
export function readLogFormat(format: string): FormatReader {
  const parts = splitLogFormat(format)
  const names = parts.flatMap((part) => ('name' in part ? [part.name] : []))
  if (names.length === 0) {
    throw new Error(
      '--log-format has no variable such as $request or %r; put it in single quotes, so the shell keeps them',
    )
  }
  for (const [what, wanted, variables] of REQUIRED) {
    if (!wanted.some((name) => names.includes(name))) throw new Error(`--log-format has no ${what} (${variables})`)
  }
  // Further fields may follow, as servers and load balancers add some with each version.
  const pattern = new RegExp(`^${parts.map((_, at) => patternOf(parts, at)).join('')}(?=\\s|$)`)
  const groups = new Map(names.map((name) => [name, names.indexOf(name) + 1]))
  return (line) => {
    const match = line.length > MAX_LINE_LENGTH ? null : pattern.exec(line)
    if (!match) return undefined
    const get = (name: string): string | undefined => {
      const value = match[groups.get(name) ?? -1]
      return value && withoutEscapes(value)
    }
    return readNamedValues({ get })
  }
}

const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|-]/g, '\\$&')
const isOneOf = (part: LogFormatPart | undefined, ...names: readonly (readonly string[])[]): boolean =>
  !!part && 'name' in part && names.some((list) => list.includes(part.name))

/** Each variable's pattern stops at the first character of the text that follows it, which keeps backtracking low. */
function patternOf(parts: readonly LogFormatPart[], at: number): string {
  const part = parts[at] as LogFormatPart
  if ('text' in part) return literal(part.text)
  const next = parts[at + 1]
  const end = parts.slice(at).find((later) => 'text' in later)?.text[0] ?? ' '
  const word = `[^${literal(end)}]*`
  if (part.name === 'isargs') return '(\\??)'
  if (next && 'name' in next) {
    // As in `$host$request_uri` and `%U%q`.
    if (isOneOf(next, FIELD_NAMES.target, FIELD_NAMES.path)) return `([^/${literal(end)}]*)`
    // nginx logs an empty `$args` as `-`, which then follows the path directly.
    if (next.name === 'isargs') return `([^?${literal(end)}]*?)(?=\\?|-?(?:${literal(end)}|$))`
    if (isOneOf(next, FIELD_NAMES.query)) return `([^?${literal(end)}]*)`
    return isOneOf(part, ...Object.values(FIELD_NAMES)) ? `(${word})` : '()'
  }
  if (end === '"') return String.raw`([^"\\]*(?:\\.[^"\\]*)*)`
  // An IPv6 address before its port.
  if (end === ':' && isOneOf(part, FIELD_NAMES.address)) return String.raw`([\w.:[\]-]{0,64})`
  // Without quotes a User-Agent can hold any separator, so it ends where the rest of the line fits.
  if (isOneOf(part, FIELD_NAMES.userAgent)) return next ? '(.{0,2048}?)' : '(.*)'
  if (end !== ' ') return `(${word})`
  if (isOneOf(part, FIELD_NAMES.line)) return '([^ ]*(?: [^ ]* HTTP/[^ ]*)?)'
  // Lists, such as X-Forwarded-For, Accept or the upstream servers that were tried, have spaces after a comma.
  return `(${'[^ ]* '.repeat(part.spaces)}[^ ]*(?:(?<=[,;]) [^ ]*){0,20}(?<![,;](?= )))`
}

const BALANCER = '$time_iso8601 $a $remote_addr:$b $c $d $e $f $status $g $h $i "$request" "$http_user_agent"'
const PROXY_MANAGER = '$request_method $scheme $host "$request_uri" [Client $remote_addr] [Length $a] [Gzip $b]'

/** One-letter variables stand for fields that the report does not read. */
export const KNOWN_FORMATS: readonly FormatReader[] = [
  // https://docs.aws.amazon.com/elasticloadbalancing/latest/application/load-balancer-access-logs.html
  `$type ${BALANCER}`,
  // The Classic Load Balancer's lines have no type.
  BALANCER,
  // https://docs.aws.amazon.com/AmazonS3/latest/userguide/LogFormat.html
  '$a $b [$time_local] $remote_addr $c $d $e $f "$request" $status $g $h $i $j $k "$http_referer" "$http_user_agent"',
  // Nginx Proxy Manager, for a proxied host and for any other.
  `[$time_local] $c $d $status - ${PROXY_MANAGER} [Sent-to $e] "$http_user_agent" "$http_referer"`,
  `[$time_local] $status - ${PROXY_MANAGER} "$http_user_agent" "$http_referer"`,
  // Envoy's default.
  '[$time_iso8601] "$request" $status $a $b $c $d $e "$http_x_forwarded_for" "$http_user_agent" "$f" "$host"',
].map(readLogFormat)
