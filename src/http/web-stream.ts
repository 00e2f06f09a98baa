/** The part of Node's Readable that is used here. */
export interface NodeReadable extends AsyncIterable<Uint8Array> {
  on(event: 'error' | 'close', listener: () => void): unknown
  destroy(error?: Error): unknown
}

/**
 * Wraps a Node stream, with backpressure and cancellation. On Node 20, `Readable.toWeb` reads far ahead, and cancelling
 * it at the wrong moment crashes the process.
 */
export function toWebStream(source: NodeReadable): ReadableStream<Uint8Array> {
  const chunks = source[Symbol.asyncIterator]()
  // An error before the first read is reported by that read.
  source.on('error', () => {})
  return streamOf(
    async () => (await chunks.next()).value,
    () => void source.destroy(),
  )
}

/** A stream that asks for a chunk only when one is read, and ends when there is none. */
export function streamOf(next: () => Promise<Uint8Array | undefined>, cancel?: () => void): ReadableStream<Uint8Array> {
  return new ReadableStream(
    {
      async pull(controller) {
        const chunk = await next()
        if (chunk) controller.enqueue(chunk)
        else controller.close()
      },
      cancel,
    },
    { highWaterMark: 0 },
  )
}
