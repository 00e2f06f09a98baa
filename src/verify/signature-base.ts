import {
  type InnerList,
  type Item,
  isInnerList,
  type Parameters,
  serializeInnerList,
  serializeItem,
} from 'structured-headers'
import type { HeaderReader } from '../detect/headers.ts'
import type { Message } from './message.ts'
import { readDictionary } from './signatures.ts'
import { Rejection } from './verification.ts'

/** RFC 9421, section 2.2. */
const DERIVED = new Map<string, (message: Message) => string>([
  ['@method', ({ method }) => method],
  ['@target-uri', ({ url }) => url.origin + requestTarget(url)],
  ['@authority', ({ url }) => url.host],
  ['@scheme', ({ url }) => url.protocol.slice(0, -1)],
  ['@request-target', ({ url }) => requestTarget(url)],
  ['@path', ({ url }) => url.pathname],
  ['@query', ({ url }) => url.search || '?'],
])

const FIELD_NAME = /^[a-z\d!#$%&'*+.^_`|~-]+$/
const PRINTABLE = /^[\t -~]*$/

/** The bytes that were signed (RFC 9421, section 2.5). */
export function signatureBase(input: InnerList, message: Message): Uint8Array<ArrayBuffer> {
  try {
    return new TextEncoder().encode(baseText(input, message))
  } catch (error) {
    // Some values parse and then cannot be serialized, such as a date out of range.
    throw error instanceof Rejection ? error : new Rejection('malformed')
  }
}

function baseText(input: InnerList, message: Message): string {
  const lines = new Map<string, string>()
  for (const component of input[0]) {
    const identifier = serializeItem(component)
    if (lines.has(identifier)) throw new Rejection('malformed')
    const value = componentValue(component, message)
    if (!PRINTABLE.test(value)) throw new Rejection('malformed')
    lines.set(identifier, `${identifier}: ${value}\n`)
  }
  return `${[...lines.values()].join('')}"@signature-params": ${serializeInnerList(input)}`
}

function componentValue([name, parameters]: Item, message: Message): string {
  if (typeof name !== 'string') throw new Rejection('malformed')
  if (name === '@query-param') return queryParameter(message.url, soleParameter(parameters, 'name'))
  if (!name.startsWith('@')) return fieldValue(message.headers, name, soleParameter(parameters, 'key'))

  const derive = DERIVED.get(name)
  if (!derive || parameters.size > 0) throw new Rejection('unsupported')
  return derive(message)
}

/** The one parameter that a component may have. The others (`sf`, `bs`, `tr`, `req`) are not implemented. */
function soleParameter(parameters: Parameters, name: string): string | undefined {
  if (parameters.size === 0) return undefined
  const value = parameters.get(name)
  if (parameters.size > 1 || value === undefined) throw new Rejection('unsupported')
  if (typeof value !== 'string') throw new Rejection('malformed')
  return value
}

/** A header, or one member of it (section 2.1.2). */
function fieldValue(headers: HeaderReader, name: string, key: string | undefined): string {
  if (!FIELD_NAME.test(name)) throw new Rejection('malformed')
  const field = headers.get(name)
  if (field === null || field === undefined) throw new Rejection('missing-component')
  if (key === undefined) return field.trim()

  const member = readDictionary(field).get(key)
  if (!member) throw new Rejection('missing-component')
  return isInnerList(member) ? serializeInnerList(member) : serializeItem(member)
}

/** Section 2.2.8: name and value are decoded and encoded anew, and a name that repeats cannot be signed. */
function queryParameter(url: URL, name: string | undefined): string {
  const [first, second] = [...url.searchParams].filter(([candidate]) => formEncode(candidate) === name)
  if (name === undefined || second) throw new Rejection('malformed')
  if (!first) throw new Rejection('missing-component')
  return formEncode(first[1])
}

function formEncode(text: string): string {
  return new URLSearchParams({ '': text }).toString().slice(1).replaceAll('+', '%20')
}

/** Path and query, with the `?` of an empty query, which `url.search` drops. */
function requestTarget(url: URL): string {
  const [address = ''] = url.href.split('#')
  return url.pathname + (url.search || (address.endsWith('?') ? '?' : ''))
}
