/** Anything that looks a request header up by its lower-case name, such as `Headers` or a `Map`. */
export type HeaderReader = { get(name: string): string | null | undefined }

/** Headers as Node's `IncomingMessage` and serverless events hold them. */
export type HeaderRecord = { readonly [name: string]: string | readonly string[] | undefined }

/** The least that detection needs of a request. `@vercel/agent-readability` uses the same name for it. */
export type MinimalRequest = { readonly headers: HeaderReader }

/** A Fetch or Node request, or just its headers. */
export type RequestLike = { readonly headers: HeaderReader | HeaderRecord } | HeaderReader | HeaderRecord

/** Every request header that detection can read. A response that depends on detection varies on these. */
export const DETECTION_HEADERS = [
  'user-agent',
  'signature-agent',
  'sec-fetch-mode',
  'sec-fetch-dest',
  'accept-language',
] as const

/** The reader that detection is given: asking it for a header outside `DETECTION_HEADERS` does not compile. */
export type DetectionHeaders = { get(name: (typeof DETECTION_HEADERS)[number]): string | null | undefined }

/** How much of a header is read. Real values are a tenth of this. */
export const MAX_HEADER_LENGTH = 2048

/** Finds the headers in any supported form of request. */
export function headersOf(request: RequestLike): HeaderReader {
  if (typeof request !== 'object' || request === null) {
    throw new TypeError(`expected a request or its headers, got ${request === null ? 'null' : typeof request}`)
  }
  // In a plain record, `headers` and `get` can be names that the client sent; those hold strings or arrays.
  const inner = (request as { headers?: unknown }).headers
  const headers = typeof inner === 'object' && inner !== null && !Array.isArray(inner) ? inner : request
  return typeof (headers as HeaderReader).get === 'function'
    ? (headers as HeaderReader)
    : recordReader(headers as HeaderRecord)
}

function recordReader(record: HeaderRecord): HeaderReader {
  // Node puts every header name in lower case, but API gateways and hand-written objects do not.
  const lowered =
    'user-agent' in record
      ? record
      : Object.fromEntries(Object.entries(record).map(([name, value]) => [name.toLowerCase(), value]))
  return {
    get(name: string): string | undefined {
      const value = lowered[name]
      if (Array.isArray(value)) return value.join(', ')
      return typeof value === 'string' ? value : undefined
    },
  }
}
