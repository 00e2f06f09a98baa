import type { IncomingMessage } from 'node:http'
import { addVary, namesIn } from '../../http/headers.ts'
import type { PlainResponse } from '../../http/messages.ts'
import { toWebStream } from '../../http/web-stream.ts'
import { compress, FIXED_BYTES_HEADERS, isWorthCompressing, preferredCoding } from '../../node/http/compression.ts'

/**
 * Compresses what is sent in place of a captured response, if the app compresses, which `Vary: Accept-Encoding`
 * also shows. The app's own compression has already run, and was told to leave the page readable.
 */
export function recompress(req: IncomingMessage, response: PlainResponse, appCompresses = false): PlainResponse {
  const { status, headers, body } = response
  const acceptEncoding = req.headers['accept-encoding']
  if (!body || !acceptEncoding || status !== 200) return response
  if (!appCompresses && !namesIn(headers.get('vary')?.toLowerCase()).includes('accept-encoding')) return response
  if (FIXED_BYTES_HEADERS.some((name) => headers.has(name)) || headers.get('cache-control')?.includes('no-transform')) {
    return response
  }
  const length = headers.get('content-length')
  const isWorthIt = isWorthCompressing(headers.get('content-type') ?? '', length ? Number(length) : undefined)
  const coding = isWorthIt && preferredCoding(acceptEncoding.toString())
  if (!coding) return response
  const changed = new Headers(headers)
  changed.set('content-encoding', coding)
  addVary(changed, ['Accept-Encoding'])
  changed.delete('content-length')
  const etag = headers.get('etag')
  if (etag?.startsWith('"')) changed.set('etag', `W/${etag}`)
  return { status, headers: changed, body: toWebStream(compress(body, coding)) }
}
