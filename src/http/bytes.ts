/** How much of a large body is handled before other requests get their turn. */
export const SLICE = 2 ** 18

/**
 * The gap between slices, in milliseconds. All bodies share one schedule, so many large ones block no more than one.
 */
const SLICE_INTERVAL = 2
/** The longest wait, however many are waiting and even if the clock has been set back. */
const MAX_WAIT = 1000
let lastTurn = 0

/**
 * Waits for the next turn at heavy work. It uses timers and not a queue, because an edge runtime can suspend the
 * request at the head of a queue.
 */
export function pause(): Promise<void> {
  const now = performance.now()
  lastTurn = Math.min(Math.max(now, lastTurn) + SLICE_INTERVAL, now + MAX_WAIT)
  return new Promise((resolve) => setTimeout(resolve, lastTurn - now))
}

const sizeOf = (chunks: readonly Uint8Array[]): number => chunks.reduce((sum, chunk) => sum + chunk.length, 0)

export function concat(chunks: readonly Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(sizeOf(chunks))
  let at = 0
  for (const chunk of chunks) {
    bytes.set(chunk, at)
    at += chunk.length
  }
  return bytes
}

/** Like `concat`, but with pauses in a large copy: touching megabytes of new memory would hold up other requests. */
export async function join(chunks: readonly Uint8Array[]): Promise<Uint8Array<ArrayBuffer>> {
  const bytes = new Uint8Array(sizeOf(chunks))
  let [at, pauseAt] = [0, 4 * SLICE]
  for (const chunk of chunks) {
    for (let start = 0; start < chunk.length; start += SLICE) {
      if (at >= pauseAt) {
        await pause()
        pauseAt = at + 2 * SLICE
      }
      const slice = chunk.subarray(start, start + SLICE)
      bytes.set(slice, at)
      at += slice.length
    }
  }
  return bytes
}

export function sameBytes(a?: Uint8Array, b?: Uint8Array): boolean {
  if (!a || !b) return a === b
  // Node, Bun and Deno compare natively, which matters for a page of megabytes.
  const native = Reflect.get(globalThis, 'Buffer')
  return native ? native.compare(a, b) === 0 : a.length === b.length && a.every((byte, at) => byte === b[at])
}
