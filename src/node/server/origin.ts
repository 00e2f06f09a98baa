import type { IncomingHttpHeaders, IncomingMessage, OutgoingHttpHeaders } from 'node:http'
import type { Duplex, Readable } from 'node:stream'
import { errorMessage } from '../../http/failure.ts'
import type { Host } from '../../serve/host.ts'

export interface OriginRequest {
  readonly method: string
  /** The path and query. */
  readonly target: string
  readonly headers: IncomingHttpHeaders
  /** The visitor's own request. It is absent in requests for the index. */
  readonly visitor?: IncomingMessage
  readonly body?: Readable
  /** Registers a function to call if the request is aborted. */
  onAbort(abort: () => void): void
}

export interface OriginResponse {
  readonly status: number
  /** The headers, with their names in lower case. */
  readonly headers: OutgoingHttpHeaders
  readonly body?: Readable | Uint8Array
  /** What went wrong, for the log. */
  readonly error?: unknown
}

/** The site behind `agentlane serve`. It uses Node's own types, so that a person's request needs no conversion. */
export interface Origin {
  readonly host: Host
  /** Never rejects: a failure is a response. */
  answer(request: OriginRequest): Promise<OriginResponse>
  /** Carries a WebSocket handshake and all that follows it, and gives the handshake's status. */
  upgrade?(req: IncomingMessage, socket: Duplex, head: Buffer): Promise<number>
}

/** One line of plain text. */
export function refusal(
  status: number,
  message: string,
  headers: OutgoingHttpHeaders = {},
  error?: unknown,
): OriginResponse {
  const own = errorMessage(status, message)
  return { status, headers: { ...own.headers, ...headers }, body: own.body, error }
}
