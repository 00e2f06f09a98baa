// tmcp's Streamable HTTP transport, without its state. This file is loaded at the first MCP request.
import { HttpTransport } from '@tmcp/transport-http'
import { type CallContext, createServer } from '../server.ts'
import type { RpcMessage } from './client.ts'
import { refusalOf, withoutUnusedParams } from './screen.ts'

// tmcp needs this class of the DOM standard, which Next.js's edge runtime lacks.
globalThis.CustomEvent ??= class extends Event {
  readonly detail: unknown
  constructor(type: string, init?: CustomEventInit) {
    super(type, init)
    this.detail = init?.detail ?? null
  }
} as unknown as typeof CustomEvent

const forget = (): void => {}
const unknown = (): Promise<never> => Promise.reject(new Error('no session is kept'))

/** A session store that keeps nothing. By default tmcp keeps a record of every client that ever connected. */
const NO_SESSIONS = {
  getClientInfo: unknown,
  getClientCapabilities: unknown,
  getLogLevel: unknown,
  getSubscriptions: async (): Promise<string[]> => [],
  setClientInfo: forget,
  setClientCapabilities: forget,
  setLogLevel: forget,
  addSubscription: forget,
  removeSubscription: forget,
  delete: forget,
}

/**
 * The process shares one transport. Each has its own AsyncLocalStorage, and before Node 24 each of those slows every
 * promise.
 */
let transport: HttpTransport<CallContext> | undefined

/** A POST, with its body as bytes and as parsed. */
export interface PostedMessage {
  readonly url: string
  readonly headers: Headers
  readonly body: Uint8Array
  readonly message: RpcMessage
}

export interface McpReply {
  readonly status: number
  readonly type: string | null
  readonly text: string
}

/**
 * Answers one POST, whose Origin has been checked; undefined if it is malformed. No response stays open, so any host
 * and proxy can carry it.
 */
export async function reply(posted: PostedMessage, context: CallContext): Promise<McpReply | undefined> {
  const { message } = posted
  const refusal = refusalOf(message, posted.headers.get('mcp-protocol-version'))
  if (refusal) {
    const { status, ...error } = refusal
    const id = typeof message.id === 'string' || typeof message.id === 'number' ? message.id : null
    return { status, type: 'application/json', text: JSON.stringify({ jsonrpc: '2.0', id, error }) }
  }
  const screened = withoutUnusedParams(message)
  const body = screened === message ? (posted.body as BodyInit) : JSON.stringify(screened)
  const request = new Request(posted.url, { method: 'POST', headers: posted.headers, body })
  transport ??= new HttpTransport(createServer(), {
    path: null,
    allowedOrigins: true,
    sessionManager: { info: NO_SESSIONS },
  })
  const response = (await transport.respond(request, context)) as Response
  // The tools never change, so a client that listens for changes is told at once that there will be none.
  await transport.closeSubscription(response)
  const { status, headers } = response
  // tmcp breaks off the stream when the message is not in the protocol's form.
  const text = await response.text().catch(() => undefined)
  if (text === undefined) return undefined
  const type = headers.get('content-type')
  const messages = type === 'text/event-stream' ? text.split('\n').filter((line) => line.startsWith('data: ')) : []
  // Every client must take plain JSON, and it suits curl and compression better than a stream of one event.
  const only = messages.length === 1 && messages[0]?.slice('data: '.length)
  return only ? { status, type: 'application/json', text: only } : { status, type, text }
}
