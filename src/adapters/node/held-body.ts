import { concat } from '../../http/bytes.ts'
import { streamOf } from '../../http/web-stream.ts'

/** For a listener added with `once`, Node registers a wrapper whose `listener` property is the original. */
type Listener = (() => void) & { listener?: unknown }

/** As on a socket, the app is asked to wait when this many bytes are unread. */
const HIGH_WATER_MARK = 2 ** 16

/** What an app writes to a captured response, until agentlane reads it. It has a socket's back-pressure. */
export class HeldBody {
  readonly #drainListeners = new Set<Listener>()
  #chunks: Uint8Array[] = []
  #callbacks: (() => void)[] = []
  #unread = 0
  #written = 0
  #state: 'open' | 'ended' | 'unwanted' | Error = 'open'
  #wakeReader?: () => void

  /** False when the writer should wait for `drain`. */
  write(chunk: Uint8Array, callback?: () => void): boolean {
    if (this.#state !== 'open') {
      if (callback) queueMicrotask(callback)
      return false
    }
    // A writer may use its buffer again once it has been called back.
    if (chunk.length > 0) this.#chunks.push(callback ? new Uint8Array(chunk) : chunk)
    if (callback) this.#callbacks.push(callback)
    this.#unread += chunk.length
    this.#written += chunk.length
    this.#wakeReader?.()
    return this.#unread < HIGH_WATER_MARK
  }

  /** A body that is shorter than its `statedLength` was cut off. */
  end(statedLength: number): void {
    this.#finish(this.#written < statedLength ? new Error('the app sent less than its Content-Length') : 'ended')
  }

  fail(error: Error): void {
    this.#finish(error)
  }

  onDrain(listener: Listener): void {
    this.#drainListeners.add(listener)
  }

  offDrain(listener: Listener): void {
    for (const each of this.#drainListeners) {
      if (each === listener || each.listener === listener) this.#drainListeners.delete(each)
    }
  }

  /** The bytes of a body that is complete, else a stream of it. */
  take(): Uint8Array | ReadableStream<Uint8Array> {
    if (this.#state !== 'ended') {
      return streamOf(
        () => this.#read(),
        () => this.#finish('unwanted'),
      )
    }
    const chunks = this.#chunks.splice(0)
    this.#askForMore()
    return chunks.length === 1 ? (chunks[0] as Uint8Array) : concat(chunks)
  }

  async #read(): Promise<Uint8Array | undefined> {
    if (this.#chunks.length === 0) this.#askForMore()
    while (this.#chunks.length === 0 && this.#state === 'open') {
      await new Promise<void>((resolve) => (this.#wakeReader = resolve))
      if (this.#chunks.length === 0) this.#askForMore()
    }
    const chunk = this.#chunks.shift()
    if (!chunk && this.#state instanceof Error) throw this.#state
    return chunk
  }

  #askForMore(): void {
    const wasFull = this.#unread >= HIGH_WATER_MARK
    this.#unread = 0
    for (const callback of this.#callbacks.splice(0)) queueMicrotask(callback)
    if (wasFull && this.#state === 'open') for (const listener of [...this.#drainListeners]) queueMicrotask(listener)
  }

  #finish(state: 'ended' | 'unwanted' | Error): void {
    if (this.#state === 'open') this.#state = state
    if (state !== 'ended') this.#askForMore()
    this.#wakeReader?.()
  }
}
