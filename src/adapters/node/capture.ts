// Takes the response that an app writes, so that another can be sent in its place. As `compression` does, it wraps
// the methods of this one response. Middleware that wrapped them earlier sees only what is really sent.

import type { OutgoingHttpHeaders, ServerResponse } from 'node:http'
import type { Readable } from 'node:stream'
import { hasNoBody } from '../../http/headers.ts'
import type { PlainResponse } from '../../http/messages.ts'
import { type ResponseWriter, sendResponse } from '../../node/http/send-response.ts'
import { toHeaders } from '../../node/http/translate.ts'
import { isReplaced, withEarlierVary } from '../earlier-headers.ts'
import { HeldBody } from './held-body.ts'
import { type GivenHeaders, headersAtHead } from './response-head.ts'

type Callback = () => void
type Chunk = string | Uint8Array

export interface Capture {
  /** What the app answers. It rejects if the connection closes first. */
  readonly response: Promise<PlainResponse>
  /** Sends the real response. */
  send(response: PlainResponse): Promise<void>
}

const OWN_CLOSE_LISTENERS = 3

const bytesOf = (chunk: Chunk, encoding: unknown): Uint8Array =>
  typeof chunk === 'string'
    ? Buffer.from(chunk, typeof encoding === 'string' ? (encoding as BufferEncoding) : 'utf8')
    : chunk

const callbackIn = (...values: unknown[]): Callback | undefined =>
  values.find((value): value is Callback => typeof value === 'function')

/**
 * Frameworks read these properties to tell whether they have responded, so they are faked until the real response goes.
 */
function report(res: ServerResponse, name: 'headersSent' | 'writableEnded'): void {
  Object.defineProperty(res, name, { value: true, configurable: true, writable: true })
}

/** `onHead` is called when the app has decided on its response. */
export function capture(res: ServerResponse, isHead: boolean, onHead: Callback): Capture {
  const { writeHead, write, end, on, removeListener, flush } = res as ServerResponse & { flush?: Callback }
  const earlier = res.getHeaders()
  const body = new HeldBody()
  const sources: Readable[] = []
  let head: Pick<PlainResponse, 'status' | 'headers'> | undefined
  let hasEnded = false
  let [resolve, reject] = [(_: PlainResponse): void => {}, (_: Error): void => {}]
  const response = new Promise<PlainResponse>((...settle) => ([resolve, reject] = settle))

  function takeHead(status: number, reason?: string | GivenHeaders, given?: GivenHeaders): ServerResponse {
    if (head) return res
    const headers = toHeaders(headersAtHead(res, typeof reason === 'string' ? given : (given ?? reason)))
    head = { status, headers }
    res.statusCode = status
    report(res, 'headersSent')
    onHead()
    // Wait one microtask. Most apps end the response in the same tick, and their body then needs no stream.
    queueMicrotask(() => {
      const content = body.take()
      const isEmpty = hasNoBody(status) || (isHead && !(content instanceof Uint8Array && content.length > 0))
      resolve({ status, headers, body: isEmpty ? null : content })
    })
    return res
  }

  /** This calls `res.writeHead`, so that later middleware's hooks on that method run. */
  function flushHeaders(): void {
    if (!head) res.writeHead(res.statusCode)
  }

  function takeChunk(chunk: Chunk, encoding?: unknown, callback?: unknown): boolean {
    flushHeaders()
    return body.write(bytesOf(chunk, encoding), callbackIn(encoding, callback))
  }

  function takeEnd(chunk?: Chunk | Callback, encoding?: unknown, callback?: unknown): ServerResponse {
    const onFinish = callbackIn(chunk, encoding, callback)
    if (onFinish) res.once('finish', onFinish)
    if (hasEnded) return res
    const bytes = chunk && typeof chunk !== 'function' ? bytesOf(chunk, encoding) : undefined
    const isWhole = !head && bytes && !res.hasHeader('transfer-encoding')
    flushHeaders()
    const { headers } = head as PlainResponse
    if (isWhole && !headers.has('content-length')) headers.set('content-length', String(bytes.length))
    if (bytes) body.write(bytes)
    body.end(Number(headers.get('content-length')))
    hasEnded = true
    report(res, 'writableEnded')
    return res
  }

  // The app waits for agentlane to read, and not for the socket, so `drain` events come from the held body.
  function listen(event: string, listener: Callback): ServerResponse {
    if (event !== 'drain') return on.call(res, event, listener)
    body.onDrain(listener)
    return res
  }

  function stopListening(event: string, listener: Callback): ServerResponse {
    if (event === 'drain') body.offDrain(listener)
    return removeListener.call(res, event, listener)
  }

  // Node warns of a leak at ten listeners, and the app's own may come near that.
  if (res.getMaxListeners() > 0) res.setMaxListeners(res.getMaxListeners() + OWN_CLOSE_LISTENERS)
  res.on('pipe', (source: Readable) => sources.push(source))
  res.on('close', () => {
    if (hasEnded) return
    const error = new Error('the connection closed before the app had answered')
    reject(error)
    body.fail(error)
    // The real response may have finished, and then a framework would leave the file that it was sending open.
    for (const source of sources) source.destroy?.()
  })
  Object.assign(res, { writeHead: takeHead, write: takeChunk, end: takeEnd, flushHeaders })
  Object.assign(res, { on: listen, off: stopListening, removeListener: stopListening })

  const writer: ResponseWriter = {
    writeHead(status) {
      Reflect.deleteProperty(res, 'headersSent')
      writeHead.call(res, status)
    },
    write(chunk) {
      const hasRoom = write.call(res, chunk, 'utf8')
      // Flush any earlier compression middleware. When the app called `flush`, this chunk had not reached it yet.
      flush?.call(res)
      return hasRoom
    },
    end(chunk) {
      Reflect.deleteProperty(res, 'writableEnded')
      // Under HTTP/2, `end` hands its chunk to `res.write`, which stays wrapped while the app may still call it.
      if (hasEnded) res.write = write
      else if (chunk) write.call(res, chunk, 'utf8')
      end.call(res, hasEnded ? chunk : undefined, 'utf8')
    },
    onDrain: (listener) => on.call(res, 'drain', listener),
  }

  return {
    response,
    send(answer) {
      resetHeaders(res, earlier, answer)
      if (answer.status !== head?.status) res.statusMessage &&= ''
      return sendResponse(res, withEarlierVary(answer, earlier.vary), writer)
    },
  }
}

/** Removes the headers that the answer does not have, except those that earlier middleware set. */
function resetHeaders(res: ServerResponse, earlier: OutgoingHttpHeaders, answer: PlainResponse): void {
  for (const name of res.getHeaderNames()) {
    if (answer.headers.has(name)) continue
    const value = earlier[name]
    if (value === undefined || isReplaced(name, answer)) res.removeHeader(name)
    else res.setHeader(name, value)
  }
}
