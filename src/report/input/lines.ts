import { pipeline } from 'node:stream'
import { createGunzip } from 'node:zlib'
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding.js'

/** The limit leaves room for a log drain's batch, which is one line. A longer line is skipped. */
export const MAX_LINE_LENGTH = 8 * 1024 * 1024

const GZIP = '1f8b'
/** The magic bytes of formats that logs often come in, and that need another tool to unpack. */
const PACKED: readonly (readonly [hex: string, name: string])[] = [
  ['504b0304', 'a zip archive'],
  ['28b52ffd', 'compressed with zstd'],
  ['fd377a58', 'compressed with xz'],
  ['425a6839', 'compressed with bzip2'],
  ['50415231', 'a Parquet file'],
]

type ByteChunks = AsyncIterable<Uint8Array>

/** Yields the lines of plain or gzipped text in batches. `undefined` stands for a line that is too long. */
export async function* linesOf(source: ByteChunks): AsyncGenerator<(string | undefined)[]> {
  let rest: string | undefined = ''
  let afterReturn = false
  for await (const piece of textOf(source)) {
    if (piece === '') continue
    // A chunk can end between the two characters of a Windows line end.
    const text: string = afterReturn && piece[0] === '\n' ? piece.slice(1) : piece
    afterReturn = text.endsWith('\r')
    const lines: (string | undefined)[] = text.split(text.includes('\r') ? /\r\n?|\n/ : '\n')
    const first = lines[0] as string
    lines[0] = rest === undefined || rest.length + first.length > MAX_LINE_LENGTH ? undefined : rest + first
    rest = lines.pop()
    yield lines
  }
  if (rest !== '') yield [rest]
}

async function* textOf(source: ByteChunks): AsyncGenerator<string> {
  const file = await peek(source)
  // The pipeline's callback can be empty, because any error also reaches the reader of its last stream.
  const isGzip = file.start.toString('hex').startsWith(GZIP)
  const { start, bytes } = isGzip
    ? await peek(pipeline(file.bytes, createGunzip({ chunkSize: 65_536 }), () => {}))
    : file
  const packed = PACKED.find(([hex]) => hex === start.toString('hex'))
  if (packed) throw new Error(`it is ${packed[1]}; only text and gzip are read`)

  const decoder = new TextDecoder(getBOMEncoding(start) ?? 'utf-8')
  for await (const chunk of bytes) yield decoder.decode(chunk, { stream: true })
  yield decoder.decode()
}

/** The first four bytes of a stream, and the whole stream again. */
async function peek(source: ByteChunks): Promise<{ start: Buffer; bytes: ByteChunks }> {
  const iterator = source[Symbol.asyncIterator]()
  let head = Buffer.alloc(0)
  while (head.length < 4) {
    const { done, value } = await iterator.next()
    if (done) break
    head = Buffer.concat([head, value])
  }
  async function* bytes(): AsyncGenerator<Uint8Array> {
    yield head
    yield* { [Symbol.asyncIterator]: () => iterator }
  }
  return { start: head.subarray(0, 4), bytes: bytes() }
}
