// Content codings. Whether a body still has the coding that its header states depends on the host, so each host
// supplies its Decompressor and nothing is guessed from the bytes.

import { builtInModule } from './built-in.ts'
import { isWorkerd } from './clean-context.ts'
import { Failure } from './failure.ts'
import { namesIn } from './headers.ts'
import type { PlainResponse } from './messages.ts'
import { type NodeReadable, toWebStream } from './web-stream.ts'

type ByteStream = ReadableStream<Uint8Array>

/** Returns the function that decodes a response's body, or undefined if the body needs no decoding. */
export type Decompressor = (response: PlainResponse) => ((body: ByteStream) => ByteStream) | undefined

/** Content codings by their names in DecompressionStream and in node:zlib. */
const CODINGS = new Map<string, { web: string; zlib: string }>([
  ['gzip', { web: 'gzip', zlib: 'createGunzip' }],
  ['x-gzip', { web: 'gzip', zlib: 'createGunzip' }],
  ['deflate', { web: 'deflate', zlib: 'createInflate' }],
  ['br', { web: 'brotli', zlib: 'createBrotliDecompress' }],
  ['zstd', { web: 'zstd', zlib: 'createZstdDecompress' }],
])

/** For a host that hands over bodies as they are sent, as Node's HTTP server and client do. */
export const decompressAsStated: Decompressor = ({ headers, body }) => {
  const codings = namesIn(headers.get('content-encoding')?.toLowerCase()).filter((name) => name !== 'identity')
  return body && codings.length > 0 ? (bytes) => codings.reduceRight(decode, bytes) : undefined
}

/**
 * For a host that uses Fetch's objects. `fetch` decodes a body but leaves its Content-Encoding. On workerd that header
 * only tells the runtime how to encode a Response when it is sent.
 */
export const decompressUnlessFetched: Decompressor = (response) =>
  response.url || isWorkerd() ? undefined : decompressAsStated(response)

export const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b

/**
 * node:zlib is preferred: on Node 20 only it supports Brotli, and DecompressionStream has the same bugs as
 * `Readable.toWeb`. The class is looked up by name, so that no bundler warns about it for an edge runtime.
 */
function decode(body: ByteStream, coding: string): ByteStream {
  const names = CODINGS.get(coding)
  const zlib = builtInModule('node:zlib')
  if (names && zlib && names.zlib in zlib) return throughZlib(body, Reflect.get(zlib, names.zlib)())
  try {
    const decoder: ReadableWritablePair<Uint8Array> = new (Reflect.get(globalThis, 'DecompressionStream'))(
      names?.web as CompressionFormat,
    )
    return body.pipeThrough(inPieces()).pipeThrough(decoder)
  } catch {
    throw new Failure(406, 'The page is compressed in a way that cannot be read here.')
  }
}

interface Zlib extends NodeReadable {
  write(chunk: Uint8Array, done: () => void): unknown
  end(): unknown
}

function throughZlib(body: ByteStream, zlib: Zlib): ByteStream {
  const reader = body.getReader()
  const feed = async (): Promise<void> => {
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      const { value } = part
      await new Promise<void>((resolve) => zlib.write(value, resolve))
    }
    zlib.end()
  }
  zlib.on('close', () => void reader.cancel().catch(() => {}))
  feed().catch((error: Error) => zlib.destroy(error))
  return toWebStream(zlib)
}

/** DecompressionStream is fed small pieces, since each may expand a thousandfold before anyone can stop it. */
const PIECE = 4096

function inPieces(): TransformStream<Uint8Array, Uint8Array> {
  return new TransformStream({
    transform(chunk, controller) {
      for (let at = 0; at < chunk.length; at += PIECE) controller.enqueue(chunk.subarray(at, at + PIECE))
    },
  })
}
