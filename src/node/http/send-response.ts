import type { ServerResponse } from 'node:http'
import { isStream, type PlainResponse } from '../../http/messages.ts'
import { toHeaderRecord } from './translate.ts'

/** How a response is written, once its headers are set. */
export interface ResponseWriter {
  writeHead(status: number): unknown
  write(chunk: Uint8Array): boolean
  end(chunk?: Uint8Array): unknown
  onDrain(listener: () => void): unknown
}

const writerOf = (res: ServerResponse): ResponseWriter => ({
  writeHead: (status) => res.writeHead(status),
  write: (chunk) => res.write(chunk),
  end: (chunk) => res.end(chunk),
  onDrain: (listener) => res.on('drain', listener),
})

/** Writes a response. If its body fails, the connection is destroyed, so the client cannot mistake it for complete. */
export async function sendResponse(
  res: ServerResponse,
  { status, headers, body }: PlainResponse,
  writer: ResponseWriter = writerOf(res),
): Promise<void> {
  const reader = isStream(body) ? body.getReader() : undefined
  let wake = (): void => {}
  let closed = res.destroyed
  const stop = (): void => {
    closed = true
    reader?.cancel().catch(() => {})
    wake()
  }
  if (closed) return stop()
  try {
    for (const [name, value = ''] of Object.entries(toHeaderRecord(headers))) res.setHeader(name, value)
    res.statusCode = status
    writer.writeHead(status)
    if (!reader) return void writer.end((body as Uint8Array | null) ?? undefined)
    res.once('close', stop)
    writer.onDrain(() => wake())
    // An empty write sends the head, for which the client of a quiet event stream is waiting.
    if (!headers.has('content-length')) writer.write(new Uint8Array())
    for (let part = await reader.read(); part.value && !closed; part = await reader.read()) {
      if (!writer.write(part.value)) await new Promise<void>((resolve) => (wake = resolve))
    }
    writer.end()
  } catch {
    res.destroy()
  }
}
