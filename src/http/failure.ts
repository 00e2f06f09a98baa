import type { PlainResponse } from './messages.ts'

/** Why a page cannot be served as Markdown, with the matching status. The message is safe to send to the client. */
export class Failure extends Error {
  readonly status: 406 | 502 | 503 | 504

  constructor(status: Failure['status'], message: string, cause?: unknown) {
    super(message, cause === undefined ? undefined : { cause })
    this.status = status
  }
}

export const busy = (): Failure => new Failure(503, 'Too many pages are waiting to be converted.')

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error))

/** One line of plain text that no cache keeps. */
export function errorMessage(
  status: number,
  message: string,
): { headers: Record<string, string>; body: Uint8Array<ArrayBuffer> } {
  const body = new TextEncoder().encode(`${message}\n`)
  const headers = {
    'content-type': 'text/plain; charset=utf-8',
    'content-length': String(body.length),
    'x-content-type-options': 'nosniff',
    'cache-control': 'no-store',
    ...(status === 503 && { 'retry-after': '2' }),
  }
  return { headers, body }
}

export function plainError(status: number, message: string): PlainResponse {
  const { headers, body } = errorMessage(status, message)
  return { status, headers: new Headers(headers), body }
}

export function errorResponse(status: number, message: string): Response {
  const { headers, body } = errorMessage(status, message)
  return new Response(body, { status, headers })
}
