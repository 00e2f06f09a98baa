import type { IncomingMessage, ServerResponse } from 'node:http'
import { Readable } from 'node:stream'
import { addVary, type HeaderEditor } from '../../http/headers.ts'
import { compress, FIXED_BYTES_HEADERS, isWorthCompressing, preferredCoding } from '../http/compression.ts'
import type { OriginResponse } from './origin.ts'

export function editor({ headers }: OriginResponse): HeaderEditor {
  return { get: (name) => headers[name]?.toString(), set: (name, value) => Object.assign(headers, { [name]: value }) }
}

/**
 * Compresses a text that agentlane made. A response with a strong ETag or a digest is the origin's, and is left as it
 * is.
 */
export function compressed(req: IncomingMessage, response: OriginResponse): OriginResponse {
  const { status, headers, body } = response
  const own = editor(response)
  const length = own.get('content-length')
  const keepsBytes =
    own.get('etag')?.startsWith('"') ||
    own.get('cache-control')?.includes('no-transform') ||
    FIXED_BYTES_HEADERS.some((name) => name in headers)
  if (keepsBytes || (status !== 200 && status !== 304)) return response
  if (!isWorthCompressing(own.get('content-type') ?? '', length ? Number(length) : undefined)) return response
  addVary(own, ['Accept-Encoding'])
  const coding = status === 200 && preferredCoding(req.headers['accept-encoding']?.toString())
  if (!coding) return response
  delete headers['content-length']
  headers['content-encoding'] = coding
  return { status, headers, body: body && compress(body, coding) }
}

/**
 * Writes a response. If the body fails or stalls for `timeout` ms, the connection is destroyed, so that the client
 * cannot mistake the body for complete.
 */
export function send(
  req: IncomingMessage,
  res: ServerResponse,
  { status, headers, body }: OriginResponse,
  timeout: number,
): void {
  const isEventStream = String(headers['content-type']).startsWith('text/event-stream')
  // An event stream may be idle for any time, but it is closed if its client stops reading.
  res.setTimeout(timeout, () => {
    if (!isEventStream || res.writableLength > 0) res.destroy()
  })
  if (!(body instanceof Readable)) {
    res.writeHead(status, headers).end(req.method === 'HEAD' ? undefined : body)
    return
  }
  body.on('error', () => res.destroy())
  if (res.destroyed || body.errored) {
    body.destroy()
    res.destroy()
    return
  }
  res.once('close', () => body.destroy()).writeHead(status, headers)
  // This sends the head at once, as flushHeaders() would, but without re-encoding its bytes as UTF-8.
  if (headers['content-length'] === undefined) res.write(new Uint8Array())
  body.pipe(res)
}
