import { Failure } from './failure.ts'

type Bytes = ReadableStream<Uint8Array>
type Decoder = ReadableWritablePair<Uint8Array, Uint8Array>

/** Content codings by their names in DecompressionStream and in node:zlib. */
const CODINGS = new Map<string, readonly [web: string, zlib: string]>([
  ['gzip', ['gzip', 'createGunzip']],
  ['x-gzip', ['gzip', 'createGunzip']],
  ['deflate', ['deflate', 'createInflate']],
  ['deflate-raw', ['deflate-raw', 'createInflateRaw']],
  ['br', ['brotli', 'createBrotliDecompress']],
  ['zstd', ['zstd', 'createZstdDecompress']],
])

interface NodeModules {
  'node:zlib': Record<string, (() => unknown) | undefined>
  'node:stream': { Duplex: { toWeb(duplex: unknown): Decoder } }
}

/** Older runtimes know Brotli only through node:zlib. It is asked for at run time, so no bundler sees an import. */
function builtin<Name extends keyof NodeModules>(name: Name): NodeModules[Name] | undefined {
  return Reflect.get(globalThis, 'process')?.getBuiltinModule?.(name) as unknown as NodeModules[Name] | undefined
}

function decoderFor(coding: string): Decoder {
  const [web, zlib = ''] = CODINGS.get(coding) ?? []
  try {
    // Looked up by name, since Next.js 15 warns of the bare identifier in edge middleware.
    return new (Reflect.get(globalThis, 'DecompressionStream'))(web as CompressionFormat) as Decoder
  } catch {
    const duplex = builtin('node:zlib')?.[zlib]?.()
    const decoder = duplex ? builtin('node:stream')?.Duplex.toWeb(duplex) : undefined
    if (decoder) return decoder
    throw new Failure(406, 'The page is compressed in a way that cannot be read here.')
  }
}

export const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b

/** The codings that a response states, outermost first. */
export function statedCodings(response: Response): string[] {
  const names =
    response.headers
      .get('content-encoding')
      ?.toLowerCase()
      .match(/[^\s,]+/g) ?? []
  return names.filter((name) => name !== 'identity').reverse()
}

/**
 * The codings that a body still has, given its first bytes. fetch() decodes a body and leaves the header, so a
 * response that came from it, or that already reads as markup, has none.
 */
export function remainingCodings(response: Response, start: Uint8Array): string[] {
  const codings = statedCodings(response)
  if (codings.length === 0 || (codings[0]?.endsWith('gzip') && isGzip(start))) return codings
  if (response.url || /^\s*<[!?a-z]/i.test(new TextDecoder().decode(start.subarray(0, 256)))) return []
  // Some servers send "deflate" without its zlib header (RFC 9110, section 8.4.1.2).
  return codings[0] === 'deflate' && ((start[0] ?? 0) & 0x0f) !== 8 ? ['deflate-raw', ...codings.slice(1)] : codings
}

/** Input is fed in small pieces, since each may expand a thousandfold or more before anyone can stop it. */
const PIECE = 4096

export function decode(body: Bytes, codings: readonly string[]): Bytes {
  const decoders = codings.map(decoderFor)
  return decoders.reduce((stream, decoder) => stream.pipeThrough(inPieces()).pipeThrough(decoder), body)
}

function inPieces(): TransformStream<Uint8Array, Uint8Array> {
  return new TransformStream({
    transform(chunk, controller) {
      for (let at = 0; at < chunk.length; at += PIECE) controller.enqueue(chunk.subarray(at, at + PIECE))
    },
  })
}
