// An h3 2 middleware is given what a handler returned or threw, which h3 makes into a Response only afterwards.
import { isHtml } from '../../http/headers.ts'
import type { PlainResponse } from '../../http/messages.ts'

/** `event.res`: what handlers have staged for the response. */
export interface StagedResponse {
  status?: number
  readonly headers: Headers
  readonly errHeaders: Headers
}

const NOT_FOUND = Symbol.for('h3.notFound')

/** The status that h3 will give a result, the result's own headers, and the staged ones that apply to it. */
export function headOf(res: StagedResponse, result: unknown): { status: number; own?: Headers; staged: Headers } {
  if (result === NOT_FOUND) return { status: 404, staged: res.errHeaders }
  const { status, headers } = Object(result) as { status?: number; headers?: unknown }
  if (result instanceof Error) return { status: status ?? 500, staged: res.errHeaders }
  if (!(headers instanceof Headers)) return { status: res.status ?? 200, staged: res.headers }
  // A Response, or the HTTPResponse that `html` and `redirect` make.
  const staged = result instanceof Response && result.status >= 400 ? res.errHeaders : res.headers
  return { status: status ?? res.status ?? 200, own: headers, staged }
}

/**
 * Converts a handler's result to a response. One that only h3 can serialise, such as an error or an object, has no body
 * and is marked `isOpaque`.
 */
export function responseOf(res: StagedResponse, result: unknown): { response: PlainResponse; isOpaque: boolean } {
  const { status, own, staged } = headOf(res, result)
  const headers = new Headers(own ?? (result instanceof Blob ? { 'content-type': result.type } : undefined))
  for (const [name, value] of staged) {
    if (name === 'set-cookie' || name === 'vary') headers.append(name, value)
    else headers.set(name, value)
  }
  const body = bodyOf(own ? (result as Response).body : result)
  const isOpaque = body === undefined || (result instanceof Blob && !isHtml(headers.get('content-type')))
  if (body === undefined) headers.set('content-type', 'application/json')
  const url = result instanceof Response ? result.url : undefined
  return { response: { status, headers, body: isOpaque ? null : (body ?? null), url }, isOpaque }
}

function bodyOf(content: unknown): PlainResponse['body'] | undefined {
  if (content === null || content === undefined) return null
  if (typeof content === 'string') return new TextEncoder().encode(content)
  if (content instanceof Blob) return content.stream()
  return content instanceof Uint8Array || content instanceof ReadableStream ? content : undefined
}
