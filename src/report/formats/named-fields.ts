// A request from fields with any of the usual names: nginx's, Traefik's, Envoy's, and those of the clouds and CDNs.

import { unescape as percentDecode } from 'node:querystring'
import { FIELD_NAMES, plainName } from './field-names.ts'
import { asCount, asFields, asText, type LogFields } from './fields.ts'
import { BAD_TIME, noUserAgent, type ParsedLine, splitRequestLine, withoutPort } from './request.ts'
import { readTime } from './time.ts'

/** A line's values, keyed by `plainName`. */
export type NamedValues = Pick<ReadonlyMap<string, unknown>, 'get'>

const MAX_DEPTH = 4
const NO_USER_AGENT = noUserAgent('add that header to the log format')

/** Reads a JSON object; undefined unless it has a path and a status, at its top or in one of its fields. */
export function readJsonRequest(fields: LogFields): ParsedLine | undefined {
  const values = flatten(fields, '', 0, new Map())
  const parsed = readNamedValues(values)
  if (parsed) return parsed
  // A log shipper puts the line into a field of its own, and may keep the time outside.
  for (const inner of Object.values(fields).map(asFields)) {
    const innerValues = inner && flatten(inner, '', 0, new Map())
    const found = innerValues && readNamedValues({ get: (name) => innerValues.get(name) ?? values.get(name) })
    if (found) return found
  }
  return undefined
}

function flatten(fields: LogFields, prefix: string, depth: number, values: Map<string, unknown>): Map<string, unknown> {
  for (const key in fields) {
    const inner = asFields(fields[key])
    if (inner) {
      if (depth < MAX_DEPTH) flatten(inner, `${prefix}${key}.`, depth + 1, values)
      continue
    }
    const name = plainName(prefix + key)
    if (!values.has(name)) values.set(name, fields[key] ?? '')
  }
  return values
}

/** Undefined unless there is a path and a status. */
export function readNamedValues(values: NamedValues): ParsedLine | undefined {
  const first = <Value>(names: readonly string[], read: (value: unknown) => Value | undefined): Value | undefined => {
    for (const name of names) {
      const logged = values.get(name)
      const value = logged === undefined ? undefined : read(logged)
      if (value !== undefined) return value
    }
    return undefined
  }
  const isLogged = (names: readonly string[]): boolean => names.some((name) => values.get(name) !== undefined)

  const lineText = first(FIELD_NAMES.line, asText)
  const line = lineText === undefined ? undefined : splitRequestLine(lineText)
  const sent = first(FIELD_NAMES.target, asTarget) ?? asTarget(line?.target)
  // Akamai leaves out the first slash.
  const relative = (): string | undefined => first(['path'], asValue)?.replace(/^/, '/')
  const path =
    sent ??
    first(FIELD_NAMES.path, asTarget) ??
    line?.target ??
    (isLogged(FIELD_NAMES.userAgent) ? relative() : undefined)
  const status = first(FIELD_NAMES.status, asCount)
  if (path === undefined || status === undefined) return undefined
  if (!isLogged(FIELD_NAMES.userAgent)) return NO_USER_AGENT
  // `requestTime` is a time in API Gateway's logs, and a duration in most others.
  const time = dateAndClock(values) ?? first(FIELD_NAMES.time, readTime) ?? first(['requesttime'], readTime)
  if (time === undefined && isLogged(FIELD_NAMES.time)) return BAD_TIME
  const query = path.includes('?') ? undefined : first(FIELD_NAMES.query, asValue)
  return {
    time,
    host: first(FIELD_NAMES.host, asValue),
    address: withoutPort(first(FIELD_NAMES.address, asValue)),
    forwardedFor: first(FIELD_NAMES.forwardedFor, asValue),
    method: first(FIELD_NAMES.method, asValue)?.trim().toUpperCase() ?? (line?.method || 'GET'),
    target: query ? `${path}?${query.replace(/^\?/, '')}` : path,
    status,
    userAgent: decoded(first(FIELD_NAMES.userAgent, asValue) ?? ''),
    referrer: first(FIELD_NAMES.referrer, asValue),
    contentType: first(FIELD_NAMES.contentType, asValue),
    headers: values.get('accept') === undefined ? undefined : { get: (name) => asValue(values.get(plainName(name))) },
  }
}

/** Logs write `-` or nothing for a header that was not sent. */
function asValue(value: unknown): string | undefined {
  const text = asText(value)
  return text === '' || text === '-' ? undefined : text
}

/** CloudFront and Akamai percent-encode the User-Agent. */
const decoded = (userAgent: string): string =>
  userAgent.includes('%20') && !userAgent.includes(' ') ? percentDecode(userAgent) : userAgent

/** Accepts only a path or URL, because other programs also have fields named `target` or `path`. */
function asTarget(value: unknown): string | undefined {
  const text = asText(value)
  return text && /^(?:\/|\*$|https?:\/\/)/i.test(text) ? text : undefined
}

/** W3C logs have the date and the time of day in separate fields. */
function dateAndClock(values: NamedValues): number | undefined {
  const [date, clock] = [asText(values.get('date')), asText(values.get('time'))]
  return date && clock ? readTime(`${date} ${clock}`) : undefined
}
