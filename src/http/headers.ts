import { webUrl } from './url.ts'

/** A response's headers, in whatever form a framework keeps them. */
export interface HeaderEditor {
  get(name: string): string | null | undefined
  set(name: string, value: string): unknown
}

/** Headers that are only read. */
export type ReadableHeaders = Pick<HeaderEditor, 'get'>

export function isHtml(contentType: string | null | undefined): boolean {
  return /^\s*(?:text\/html|application\/xhtml\+xml)\s*(?:[;,]|$)/i.test(contentType ?? '')
}

export function isMarkdown(contentType: string | null | undefined): boolean {
  return /^\s*text\/(?:x-)?markdown\s*(?:[;,]|$)/i.test(contentType ?? '')
}

export function isJson(contentType: string | null | undefined): boolean {
  return /[/+]json\b/i.test(contentType ?? '')
}

const HOP_BY_HOP = /^(?:connection|keep-alive|proxy-connection|te|trailer|transfer-encoding|upgrade)$/

/** Whether a header, named in lower case, describes one connection and is not passed on (RFC 9110, section 7.6.1). */
export function isHopByHop(name: string): boolean {
  return HOP_BY_HOP.test(name)
}

/** The members of a header that lists names, such as Vary or Content-Encoding. */
export function namesIn(header: string | null | undefined): string[] {
  return header?.match(/[^\s,]+/g) ?? []
}

/** A Response cannot be given a body with these statuses. */
export function hasNoBody(status: number): boolean {
  return status === 204 || status === 205 || status === 304
}

export function isRedirect(status: number): boolean {
  return status === 301 || status === 302 || status === 303 || status === 307 || status === 308
}

/** Resolves a Location header. Header text has one character per byte, so raw UTF-8 is percent-encoded byte by byte. */
export function locationUrl(location: string, base: string): URL | undefined {
  return webUrl(
    location.replace(/[\u0080-\u00ff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`),
    base,
  )
}

export function namesHost(location: string): boolean {
  return /^(?:https?:|[/\\]{2})/i.test(location)
}

/** Adds names to Vary, keeping those that it has. */
export function addVary(headers: HeaderEditor, names: readonly string[]): void {
  const current = headers.get('vary')
  if (!current) {
    headers.set('vary', names.length === 1 ? (names[0] as string) : names.join(', '))
    return
  }
  const present = current
    .toLowerCase()
    .split(',')
    .map((name) => name.trim())
  const missing = present.includes('*') ? [] : names.filter((name) => !present.includes(name.toLowerCase()))
  if (missing.length > 0) headers.set('vary', [current, ...missing].join(', '))
}

/** Adds a value to Link, keeping those that it has. `url` is as the URL parser writes it, so it holds no `>`. */
export function addLink(headers: HeaderEditor, url: string, parameters: string): void {
  const current = headers.get('link')
  const value = `<${url}>; ${parameters}`
  if (!current?.includes(value)) headers.set('link', current ? `${current}, ${value}` : value)
}

/** Headers that describe the page's exact bytes, and would be wrong for any other body. */
const BODY_HEADERS = new Set([
  'accept-ranges',
  'content-digest',
  'content-encoding',
  'content-length',
  'content-location',
  'content-md5',
  'content-range',
  'digest',
  'etag',
  'repr-digest',
  'trailer',
  'transfer-encoding',
])

/** A copy of a page's headers for a response with another body. */
export function carryOver(page: Headers): Headers {
  const headers = new Headers()
  for (const [name, value] of page) if (!BODY_HEADERS.has(name)) headers.append(name, value)
  return headers
}

/** If-None-Match, by the weak comparison of RFC 9110, section 13.1.2. */
export function matchesEtag(ifNoneMatch: string | null | undefined, etag: string): boolean {
  const opaque = (tag: string): string => tag.trim().replace(/^W\//, '')
  return ifNoneMatch?.split(',').some((tag) => opaque(tag) === '*' || opaque(tag) === opaque(etag)) ?? false
}
