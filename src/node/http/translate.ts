// Converts between Node's messages and the core's. It imports only types from Node, so that it loads on any runtime.

import type { IncomingHttpHeaders, IncomingMessage, OutgoingHttpHeaders } from 'node:http'
import type { Readable } from 'node:stream'
import type { HeaderReader } from '../../detect/headers.ts'
import { memoize } from '../../detect/memoize.ts'
import { hasNoBody, isHopByHop } from '../../http/headers.ts'
import type { PlainRequest, PlainResponse } from '../../http/messages.ts'
import { toWebStream } from '../../http/web-stream.ts'
import type { Departure } from './departure.ts'
import { requestBody } from './request-body.ts'

const HOST = /^(?:[\w.-]{1,253}|\[[\da-f:.]+\])(?::\d{1,5})?$/i

const isHost = memoize((host: string): boolean => HOST.test(host) && URL.canParse(`http://${host}`))

export function headerReader(headers: IncomingHttpHeaders): HeaderReader {
  return { get: (name) => headers[name]?.toString() }
}

/** The origin that a request was sent to. A Host that is no host name gives `localhost`. */
export function originOf(req: IncomingMessage): string {
  const scheme = 'encrypted' in req.socket && req.socket.encrypted ? 'https' : 'http'
  const host = String(req.headers[':authority'] ?? req.headers.host ?? '')
  return `${scheme}://${isHost(host) ? host : 'localhost'}`
}

export function toHeaders(record: IncomingHttpHeaders | OutgoingHttpHeaders): Headers {
  const headers = new Headers()
  for (const [name, value] of Object.entries(record)) {
    // Fetch's Headers do not accept HTTP/2's pseudo-headers.
    if (value === undefined || name.startsWith(':')) continue
    if (Array.isArray(value)) for (const each of value) headers.append(name, each)
    else headers.append(name, String(value))
  }
  return headers
}

/** What an adapter knows of a request beside Node's message. */
interface RequestParts {
  readonly headers?: IncomingHttpHeaders
  readonly departure?: Departure
  readonly body?: () => PlainRequest['body']
}

/** Each part is made on first use: most requests need none of them. */
class LazyRequest implements PlainRequest {
  readonly url: string
  readonly method: string
  readonly #req: IncomingMessage
  readonly #parts: RequestParts
  #headers?: Headers
  #body?: PlainRequest['body']

  constructor(req: IncomingMessage, target: string, parts: RequestParts) {
    this.url = originOf(req) + target
    this.method = req.method ?? 'GET'
    this.#req = req
    this.#parts = parts
  }

  get headers(): Headers {
    this.#headers ??= toHeaders(this.#parts.headers ?? this.#req.headers)
    return this.#headers
  }

  get httpVersion(): string {
    return this.#req.httpVersion
  }

  get signal(): AbortSignal | undefined {
    return this.#parts.departure?.signal()
  }

  get body(): PlainRequest['body'] {
    if (this.method === 'GET' || this.method === 'HEAD') return null
    this.#body ??= this.#parts.body ? this.#parts.body() : requestBody(this.#req)
    return this.#body
  }
}

/** `target` is the request's path and query, as a router may have changed `req.url`. */
export function plainRequest(req: IncomingMessage, target: string, parts: RequestParts = {}): PlainRequest {
  return new LazyRequest(req, target, parts)
}

/**
 * The response to a request that agentlane made. A body that has fully arrived is used as bytes, which saves a stream.
 */
export function plainResponse(message: IncomingMessage): PlainResponse {
  const { statusCode: status = 502, rawHeaders } = message
  if (status < 200 || status > 599)
    throw new RangeError(`the page has the status ${status}, which is not from 200 to 599`)
  const headers = new Headers()
  for (let at = 0; at < rawHeaders.length; at += 2) {
    const name = (rawHeaders[at] as string).toLowerCase()
    if (!isHopByHop(name)) headers.append(name, rawHeaders[at + 1] as string)
  }
  return { status, headers, body: bodyOf(message, status, message.complete) }
}

/** Turns a Node stream into a response body. If it `hasArrived` in full, it is read at once and returned as bytes. */
export function bodyOf(stream: Readable, status: number, hasArrived: boolean): PlainResponse['body'] {
  if (!hasArrived && !hasNoBody(status)) return toWebStream(stream)
  const bytes: Uint8Array | null = hasNoBody(status) ? null : stream.read()
  stream.resume()
  return bytes
}

export function toHeaderRecord(headers: Headers): OutgoingHttpHeaders {
  const record: OutgoingHttpHeaders = {}
  for (const [name, value] of headers) record[name] = name === 'set-cookie' ? headers.getSetCookie() : value
  return record
}
