// Between Node's messages and Fetch's. It imports only types from Node, so that it loads on any runtime.
import type { IncomingHttpHeaders, IncomingMessage, OutgoingHttpHeaders, ServerResponse } from 'node:http'
import type { HeaderReader } from '../../detect/headers.ts'

const HOST = /^(?:[\w.-]{1,253}|\[[\da-f:.]+\])(?::\d{1,5})?$/i

export function headerReader(headers: IncomingHttpHeaders): HeaderReader {
  return { get: (name) => headers[name]?.toString() }
}

/** The origin that a request was sent to. A Host that is no host name gives `localhost`. */
export function originOf(req: IncomingMessage): string {
  const scheme = 'encrypted' in req.socket && req.socket.encrypted ? 'https' : 'http'
  const host = String(req.headers[':authority'] ?? req.headers.host ?? '')
  return HOST.test(host) && URL.canParse(`${scheme}://${host}`) ? `${scheme}://${host}` : `${scheme}://localhost`
}

export function toHeaders(record: IncomingHttpHeaders | OutgoingHttpHeaders): Headers {
  const headers = new Headers()
  for (const [name, value] of Object.entries(record)) {
    // HTTP/2's pseudo-headers are no headers to Fetch.
    if (value === undefined || name.startsWith(':')) continue
    if (Array.isArray(value)) for (const each of value) headers.append(name, each)
    else headers.append(name, String(value))
  }
  return headers
}

/** A GET or HEAD as a Request. `target` is its path and query, where a router has changed `req.url`. */
export function toRequest(req: IncomingMessage, target: string = req.url ?? '/', signal?: AbortSignal): Request {
  return new Request(originOf(req) + target, { method: req.method, headers: toHeaders(req.headers), signal })
}

export function toHeaderRecord(headers: Headers): OutgoingHttpHeaders {
  const cookies = headers.getSetCookie()
  return { ...Object.fromEntries(headers), ...(cookies.length > 0 && { 'set-cookie': cookies }) }
}

/** Writes a Response. A body that fails breaks the connection, so that it is never taken for whole. */
export async function sendResponse(res: ServerResponse, response: Response): Promise<void> {
  const reader = response.body?.getReader()
  let wake = (): void => {}
  let closed = res.destroyed
  const stop = (): void => {
    closed = true
    reader?.cancel().catch(() => {})
    wake()
  }
  if (closed) return stop()
  res.once('close', stop).on('drain', () => wake())
  try {
    res.statusCode = response.status
    for (const [name, value = ''] of Object.entries(toHeaderRecord(response.headers))) res.setHeader(name, value)
    for (let part = await reader?.read(); part?.value && !closed; part = await reader?.read()) {
      if (!res.write(part.value)) await new Promise<void>((resolve) => (wake = resolve))
    }
    res.end()
  } catch {
    res.destroy()
  }
}
