// This uses node:http, because fetch adds headers of its own and so cannot imitate another client exactly.

import { once } from 'node:events'
import { get as getHttp, type IncomingHttpHeaders, type IncomingMessage } from 'node:http'
import { get as getHttps } from 'node:https'
import { promisify } from 'node:util'
import { brotliDecompress, inflateRaw, unzip } from 'node:zlib'
import { isGzip } from '../http/codings.ts'
import { namesIn } from '../http/headers.ts'

/** The most that is read of one body, before and after decompression. */
export const MAX_BODY_BYTES = 16 * 2 ** 20

export interface RawReply {
  readonly status: number
  readonly headers: IncomingHttpHeaders
  /** The body, or undefined if it is larger than `MAX_BODY_BYTES`. */
  readonly body: Buffer | undefined
}

type Decoder = (bytes: Buffer, options: { maxOutputLength: number }) => Promise<Buffer>

const gunzip: Decoder = promisify(unzip)
const DECODERS = new Map<string, Decoder>([
  ['gzip', gunzip],
  ['x-gzip', gunzip],
  // Some servers omit the zlib wrapper (whose first byte has 8 in its low four bits), and browsers accept that.
  ['deflate', (bytes, options) => ((bytes[0] ?? 0) % 16 === 8 ? gunzip : promisify(inflateRaw))(bytes, options)],
  ['br', promisify(brotliDecompress)],
  ['identity', async (bytes) => bytes],
])

/** Decodes as strictly as a browser. The middleware tolerates a wrong Content-Encoding, but an audit must report it. */
async function decode(bytes: Buffer, encoding: string): Promise<Buffer | undefined> {
  const decoder = DECODERS.get(encoding)
  if (!decoder) throw new Error(`a body in the encoding "${encoding}", which was not asked for`)
  try {
    return await decoder(bytes, { maxOutputLength: MAX_BODY_BYTES })
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE') return undefined
    throw new Error(`a body that is not valid ${encoding}`)
  }
}

async function readBody(response: IncomingMessage): Promise<Buffer | undefined> {
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of response) {
    size += chunk.length
    if (size > MAX_BODY_BYTES) return undefined
    chunks.push(chunk)
  }
  let body: Buffer | undefined = Buffer.concat(chunks)
  const encodings = namesIn(response.headers['content-encoding']?.toLowerCase())
  for (const encoding of encodings.reverse().slice(0, 3)) if (body?.length) body = await decode(body, encoding)
  // A sitemap.xml.gz is a compressed file, so it arrives without a Content-Encoding header.
  return body && isGzip(body) ? decode(body, 'gzip') : body
}

/** Sends one GET with exactly these headers. On failure it rejects with a short description of the cause. */
export async function httpGet(url: URL, headers: Record<string, string>, milliseconds: number): Promise<RawReply> {
  const signal = AbortSignal.timeout(Math.ceil(milliseconds))
  const request = (url.protocol === 'https:' ? getHttps : getHttp)(url, { headers, signal, agent: false })
  try {
    // An error after the response has begun also ends the body stream, and `readBody` reports it.
    const [response] = (await once(
      request.on('error', () => {}),
      'response',
      { signal },
    )) as [IncomingMessage]
    return { status: response.statusCode ?? 0, headers: response.headers, body: await readBody(response) }
  } catch (error) {
    if (signal.aborted) throw new Error(`no whole answer within ${Math.round(milliseconds / 100) / 10} s`)
    const { code, message } = error as NodeJS.ErrnoException
    throw new Error(code ? `a failed connection (${code})` : message)
  } finally {
    request.destroy()
  }
}
