import { join, pause, SLICE } from './bytes.ts'
import { type Decompressor, decompressUnlessFetched } from './codings.ts'
import type { ByteRange } from './conditions.ts'
import { Failure } from './failure.ts'
import type { Gate } from './gate.ts'
import { editable, isStream, type PlainResponse } from './messages.ts'
import { streamOf } from './web-stream.ts'

export interface BodyLimits {
  readonly maxBytes: number
  /** How long the body may take to arrive, in milliseconds. */
  readonly timeout: number
  /** A large body waits here before the rest of it is read, so that only a few are in memory at once. */
  readonly gate?: Gate
}

/** How long a page's body may take to arrive, in milliseconds. */
export const BODY_TIMEOUT = 30_000
const LARGE_BODY = 2 ** 20

const tooLarge = (maxBytes: number): Failure =>
  new Failure(406, `The page is larger than the ${maxBytes} bytes that are converted.`)

/** A response's body that can be read for conversion, and still be sent on whole if that fails. */
export class Body {
  readonly #response: PlainResponse
  readonly #reader?: ReadableStreamDefaultReader<Uint8Array>
  readonly #decode?: ReturnType<Decompressor>
  #chunks: Promise<Uint8Array | undefined>[] = []
  #leaveGate?: () => void

  constructor(response: PlainResponse, decompress: Decompressor = decompressUnlessFetched) {
    const { body } = response
    this.#response = response
    this.#decode = decompress(response)
    if (isStream(body)) this.#reader = body.getReader()
    else if (body) this.#chunks.push(Promise.resolve(body))
  }

  /** The whole body, decoded, in memory of its own. Throws a Failure when it is too large, too slow, cut off or corrupt. */
  async read({ maxBytes, timeout, gate }: BodyLimits): Promise<Uint8Array> {
    const { body } = this.#response
    const isSmallAndWhole = body instanceof Uint8Array && !this.#decode && body.length <= Math.min(maxBytes, SLICE)
    if (isSmallAndWhole) return new Uint8Array(body)
    let timer: ReturnType<typeof setTimeout> | undefined
    let late = false
    const startClock = (): void => {
      timer = setTimeout(() => {
        late = true
        this.close()
      }, timeout)
    }
    const chunks: Uint8Array[] = []
    let decoded: ReadableStreamDefaultReader<Uint8Array> | undefined
    try {
      startClock()
      decoded = this.#decode?.(this.#keptStream(maxBytes)).getReader()
      for (let size = 0; ; ) {
        const chunk = decoded ? (await decoded.read()).value : await this.#chunk(chunks.length)
        if (!chunk) break
        chunks.push(chunk)
        size += chunk.length
        if (size > maxBytes) throw tooLarge(maxBytes)
        if (size % SLICE < chunk.length && size > chunk.length) await pause()
        if (size > LARGE_BODY && gate && !this.#leaveGate) {
          clearTimeout(timer)
          this.#leaveGate = await gate.enter()
          startClock()
        }
      }
    } catch (error) {
      if (!late) throw error instanceof Failure ? error : new Failure(502, 'The page was cut off or corrupt.', error)
    } finally {
      clearTimeout(timer)
      decoded?.cancel().catch(() => {})
    }
    if (late) throw new Failure(504, `The page did not arrive within ${timeout / 1000} s.`)
    return join(chunks)
  }

  /** The body from its first byte, decoded, as it arrives. */
  async decodedStream(): Promise<ReadableStream<Uint8Array>> {
    return this.#decode?.(this.#lastStream()) ?? this.#lastStream()
  }

  /** Streams a range of the raw body, without decoding it. The rest is not read. */
  slice({ start, end }: ByteRange): ReadableStream<Uint8Array> {
    let read = 0
    const nextPart = async (): Promise<Uint8Array | undefined> => {
      while (read <= end) {
        const chunk = await (this.#chunks.shift() ?? this.#pull())
        if (!chunk) throw new Failure(502, 'The file was cut off.')
        const part = chunk.subarray(Math.max(0, start - read), end + 1 - read)
        read += chunk.length
        if (part.length > 0) return part
      }
      this.close()
      return undefined
    }
    return streamOf(nextPart, () => this.close())
  }

  /** Returns the original response, with its whole body. */
  replay(): PlainResponse {
    this.#leaveGate?.()
    return editable(this.#response, this.#reader ? this.#lastStream() : this.#response.body)
  }

  /** Frees the connection and all that was read. */
  close(): void {
    this.#leaveGate?.()
    this.#chunks = []
    this.#reader?.cancel().catch(() => {})
  }

  #chunk(at: number): Promise<Uint8Array | undefined> {
    this.#chunks[at] ??= this.#pull()
    return this.#chunks[at]
  }

  async #pull(): Promise<Uint8Array | undefined> {
    const value = (await this.#reader?.read())?.value
    // Some frameworks stream strings, which a server would write as UTF-8.
    return typeof value === 'string' ? new TextEncoder().encode(value) : value
  }

  /**
   * Streams the body from its first byte, and keeps the chunks for a replay. It has its own size limit, because any
   * amount of compressed input can decode to nothing.
   */
  #keptStream(maxBytes: number): ReadableStream<Uint8Array> {
    let at = 0
    let size = 0
    return streamOf(async () => {
      const chunk = await this.#chunk(at++)
      size += chunk?.length ?? 0
      if (size > maxBytes + LARGE_BODY) throw tooLarge(maxBytes)
      return chunk
    })
  }

  /** A stream from the first byte that keeps nothing, and closes the source when it is cancelled. */
  #lastStream(): ReadableStream<Uint8Array> {
    return streamOf(
      () => this.#chunks.shift() ?? this.#pull(),
      () => this.close(),
    )
  }
}
