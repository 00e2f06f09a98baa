/** As much of Node's Readable as is needed here. */
export interface NodeReadable extends AsyncIterable<Uint8Array> {
  on(event: 'error' | 'close', listener: () => void): unknown
  destroy(error?: Error): unknown
}

/**
 * A Node stream that is read only as fast as the result is, and destroyed when that is cancelled. On Node 20,
 * `Readable.toWeb` reads far ahead, and a cancel at the wrong moment ends the process.
 */
export function toWebStream(source: NodeReadable): ReadableStream<Uint8Array> {
  const chunks = source[Symbol.asyncIterator]()
  // An error before the first read is reported by that read.
  source.on('error', () => {})
  return new ReadableStream(
    {
      async pull(controller) {
        const { done, value } = await chunks.next()
        if (done) controller.close()
        else controller.enqueue(value)
      },
      cancel: () => void source.destroy(),
    },
    { highWaterMark: 0 },
  )
}
