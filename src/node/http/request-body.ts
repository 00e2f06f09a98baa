// The visitor's body, for a route that takes a POST. Nothing is read until the route asks for it.
import type { IncomingMessage } from 'node:http'
import type { PlainRequest } from '../../http/messages.ts'
import { streamOf } from '../../http/web-stream.ts'

/** Where body parsers leave what they read. */
type ParsedRequest = IncomingMessage & { rawBody?: unknown; body?: unknown }

/** The request's stream, or what a body parser that ran earlier made of it, which may be a promise. */
export function requestBody(req: ParsedRequest, parsed: unknown = req.rawBody ?? req.body): PlainRequest['body'] {
  if (req.readableEnded) return laterBody(async () => bytesOf(await parsed, req.headers['content-type']))
  // Giving up on the body must leave the connection open for the refusal.
  const chunks = req.iterator({ destroyOnReturn: false })
  return streamOf(
    async () => (await chunks.next()).value,
    () => void chunks.return?.(),
  )
}

/** A body that is produced in one piece when it is first read. */
export function laterBody(make: () => Promise<Uint8Array>): ReadableStream<Uint8Array> {
  const parts = [make]
  return streamOf(async () => parts.pop()?.())
}

function bytesOf(parsed: unknown, contentType = ''): Uint8Array {
  if (parsed instanceof Uint8Array) return parsed
  const isText = parsed === undefined || typeof parsed === 'string'
  const isForm = /x-www-form-urlencoded/i.test(contentType)
  const text = isText ? parsed : isForm ? String(new URLSearchParams(Object(parsed))) : JSON.stringify(parsed)
  return new TextEncoder().encode(text)
}
