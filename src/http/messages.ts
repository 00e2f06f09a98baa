// The core's one model of a request and a response. Fetch's classes fit these types, but on Node a Request's signal
// and a Response's stream cost more than the rest of serving a cached page, so only code at the edge makes them.

export interface PlainRequest {
  readonly url: string
  readonly method: string
  readonly headers: Headers
  readonly signal?: AbortSignal
  /** The HTTP version, such as '1.1', if the host reveals it. */
  readonly httpVersion?: string
  /** Only a route that takes a POST reads it. In a request that agentlane makes, it is always bytes. */
  readonly body?: ReadableStream<Uint8Array> | Uint8Array | null
}

export interface PlainResponse {
  readonly status: number
  readonly headers: Headers
  /** Bytes are the whole body. They may be shared, so they are never changed. */
  readonly body: ReadableStream<Uint8Array> | Uint8Array | null
  /** Set by `fetch`. */
  readonly url?: string
}

/** Sends a new request to the top of the application. */
export type PlainNext = (request: PlainRequest) => PlainResponse | Promise<PlainResponse>

/** Request headers to set, by their names in lower case. `null` removes one. */
export type HeaderChanges = Readonly<Record<string, string | null>>

/** Lets the visitor's own request go on to the application, and gives the response. It can be called once. */
export type Resume = (changes?: HeaderChanges) => PlainResponse | Promise<PlainResponse>

export function changeHeaders(headers: Headers, changes: HeaderChanges): Headers {
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) headers.delete(name)
    else headers.set(name, value)
  }
  return headers
}

/** It checks the shape and not the class, because frameworks replace the global classes. */
const isFetchObject = (message: object): boolean => 'clone' in message

/** Returns the request itself if it is a Fetch Request, and otherwise makes one from it and `init`. */
export function toRequest(request: PlainRequest, init?: RequestInit): Request {
  if (isFetchObject(request)) return request as Request
  const { url, method, headers, signal } = request
  return new Request(url, { method, headers, signal, ...init })
}

/**
 * A Request on a visitor's behalf, which is aborted if they disconnect. `cf` is Cloudflare's data about the visitor.
 */
export function pageRequestOf(page: PlainRequest, visitor: Request & { cf?: unknown }): Request {
  if (isFetchObject(page)) return page as Request
  const { signal, cf } = visitor
  return toRequest(page, {
    redirect: 'manual',
    signal,
    body: page.body as BodyInit | undefined,
    ...(cf !== undefined && { cf }),
  })
}

export function toResponse(response: PlainResponse): Response {
  return isFetchObject(response) ? (response as Response) : copyResponse(response)
}

/** A Response whose headers may be changed. */
export function copyResponse(response: PlainResponse): Response {
  return new Response(response.body as BodyInit | null, response)
}

/**
 * A copy whose headers may be changed, since a fetched response's are immutable and a cached one's are shared. A
 * Response is copied as a Response, because runtimes keep hidden state in it, such as workerd's `encodeBody`.
 */
export function editable(response: PlainResponse, body: PlainResponse['body'] = response.body): PlainResponse {
  if (isFetchObject(response)) return new Response(body as BodyInit | null, response)
  return { status: response.status, headers: new Headers(response.headers), body }
}

export const isOk = ({ status }: PlainResponse): boolean => status >= 200 && status < 300

export const isStream = (body: PlainResponse['body']): body is ReadableStream<Uint8Array> =>
  body !== null && 'getReader' in body

/** Frees the connection behind a response that will not be read. */
export function discard({ body }: PlainResponse): void {
  if (isStream(body)) body.cancel().catch(() => {})
}
