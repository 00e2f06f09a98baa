import type { Readable, Transform } from 'node:stream'
import Negotiator from 'negotiator'

export type Coding = 'br' | 'gzip'

const COMPRESSIBLE = /^text\/(?!event-stream)|[/+](?:json|xml|javascript|wasm)(?:;|$)|^font\/(?:ttf|otf)/
/** Below this a body fits in a packet either way. */
const MIN_BYTES = 1024
/** A response with one of these headers must keep its bytes, so it is never compressed. */
export const FIXED_BYTES_HEADERS = ['content-encoding', 'content-digest', 'repr-digest', 'digest', 'content-md5']

/** `length` is undefined for a stream. */
export function isWorthCompressing(type: string, length?: number): boolean {
  return COMPRESSIBLE.test(type) && (length ?? MIN_BYTES) >= MIN_BYTES
}

export function preferredCoding(acceptEncoding?: string): Coding | undefined {
  if (!acceptEncoding) return undefined
  const negotiator = new Negotiator({ headers: { 'accept-encoding': acceptEncoding.slice(0, 256) } })
  const coding = negotiator.encoding(['br', 'gzip', 'identity'])
  return coding === 'br' || coding === 'gzip' ? coding : undefined
}

/** Compresses at a level that is fast enough for every request. Each chunk is flushed, so streaming still works. */
export function compress(body: Readable | ReadableStream<Uint8Array> | Uint8Array, coding: Coding): Readable {
  // Looked up by name, so that the Hono and h3 adapters still load where there is no Node.
  const { pipeline, Readable } = process.getBuiltinModule('node:stream')
  const { constants, createBrotliCompress, createGzip } = process.getBuiltinModule('node:zlib')
  const source = body instanceof Readable ? body : Readable.from(body instanceof Uint8Array ? pieces(body) : body)
  const compressor: Transform =
    coding === 'gzip'
      ? createGzip({ level: 5, flush: constants.Z_SYNC_FLUSH })
      : createBrotliCompress({
          flush: constants.BROTLI_OPERATION_FLUSH,
          params: { [constants.BROTLI_PARAM_QUALITY]: 4, [constants.BROTLI_PARAM_LGWIN]: 18 },
        })
  // An error reaches the reader through the destroyed compressor.
  return pipeline(source, compressor, () => {})
}

/** Compression shares its threads with file access, so no one step may hold a thread for long. */
function* pieces(bytes: Uint8Array): Generator<Uint8Array> {
  for (let at = 0; at < bytes.length; at += 2 ** 17) yield bytes.subarray(at, at + 2 ** 17)
}
