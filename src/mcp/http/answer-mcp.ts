// The Streamable HTTP endpoint: https://modelcontextprotocol.io/specification/2026-07-28/basic/transports
import { Body } from '../../http/body.ts'
import { Failure } from '../../http/failure.ts'
import type { PlainResponse } from '../../http/messages.ts'
import type { Answer, Exchange } from '../../serve/exchange.ts'
import { rootPathOf } from '../../serve/options/settings.ts'
import { answerBlocked } from '../../serve/policy/answer-blocked.ts'
import { clip } from '../../site/text.ts'
import type { CallOutcome, ToolSite } from '../tools/tool.ts'
import { clientOf, type RpcMessage } from './client.ts'
import { isOwnOrigin } from './origin.ts'
import { askSite, ownAnswer } from './site-first.ts'

/** A call is a few hundred bytes, and a handshake with a client's icons some thousands. */
const MESSAGE_LIMITS = { maxBytes: 2 ** 16, timeout: 10_000 }
const TOO_LARGE = `A message has at most ${MESSAGE_LIMITS.maxBytes} bytes.`
const NO_MESSAGE = "The message is not in the protocol's form."

export async function answerMcp(exchange: Exchange): Promise<Answer> {
  const { request, resume } = exchange
  const isPost = request.method === 'POST'
  if (!isPost || Number(request.headers.get('content-length')) > MESSAGE_LIMITS.maxBytes) {
    const own = await ownAnswer(exchange, await resume())
    const usual = isPost
      ? refusal(413, TOO_LARGE)
      : refusal(405, 'This server has no stream and no sessions: use POST.')
    return unreported(own ?? originRefusal(exchange) ?? usual)
  }
  const body = await readMessage(exchange)
  if (!(body instanceof Uint8Array)) return unreported(body)
  const message = parse(body)
  const own = await askSite(exchange, request.url, body)
  // A message that is not JSON-RPC was not meant for agentlane, so the site's response is used if it is not an error.
  if (!message.jsonrpc && own.status < 400) return unreported(own)
  const standing = (await ownAnswer(exchange, own, body)) ?? originRefusal(exchange)
  return standing ? unreported(standing) : answerMessage(exchange, body, message)
}

async function answerMessage(exchange: Exchange, body: Uint8Array, message: RpcMessage): Promise<Answer> {
  const { request, settings } = exchange
  const client = clientOf(message, request.headers.get('mcp-session-id'))
  if (client && settings.rules.blocksAgent(client.agent)) {
    const { response, outcome } = await answerBlocked(exchange)
    return { response, outcome: { ...outcome, agent: client.agent } }
  }
  const { reply } = await import('./transport.ts')
  const calls: CallOutcome[] = []
  const posted = { url: request.url, headers: request.headers, body, message }
  const replied = await reply(posted, {
    site: siteOf(exchange),
    onCall: (outcome) => calls.push(outcome),
    onError: settings.onError,
  })
  if (!replied) return unreported(refusal(400, NO_MESSAGE))
  const { status, type, text } = replied
  const response = responseOf(status, type, text)
  if (client?.session) response.headers.set('mcp-session-id', client.session)
  const [call] = calls
  // Clients connect whenever they start, so only a call of a tool is a visit.
  return { response, outcome: { isPage: call !== undefined, format: 'other', status, ...call, agent: client?.agent } }
}

function siteOf(exchange: Exchange): ToolSite {
  const { settings, indexes, url } = exchange
  const { origin, host } = new URL(exchange.root)
  const rootPath = rootPathOf(settings)
  const title = settings.site?.title
  return {
    name: title ? `${clip(title, 100)} (${host}${rootPath})` : `the site ${host}${rootPath}`,
    origin,
    rootPath,
    hosts: [host, url.host],
    use: (work) => indexes.use(exchange, work),
    search: (view, query) => indexes.search(exchange, view, query),
  }
}

/** The request's body, or the refusal of it. */
async function readMessage({ request }: Exchange): Promise<Uint8Array | PlainResponse> {
  const message = { status: 200, headers: new Headers(), body: request.body ?? null }
  const body = new Body(message)
  try {
    return await body.read(MESSAGE_LIMITS)
  } catch (error) {
    const status = error instanceof Failure && error.status
    if (status === 406) return refusal(413, TOO_LARGE)
    return status === 504
      ? refusal(408, 'The message did not arrive in time.')
      : refusal(400, 'The message was cut off.')
  } finally {
    body.close()
  }
}

/** Malformed JSON gives an empty message. The transport then answers it with the protocol's error. */
function parse(body: Uint8Array): RpcMessage {
  try {
    return Object(JSON.parse(new TextDecoder().decode(body)))
  } catch {
    return {}
  }
}

function originRefusal({ request, url, settings }: Exchange): PlainResponse | undefined {
  if (isOwnOrigin(request.headers.get('origin'), url, settings.publicRoot)) return undefined
  return refusal(403, 'A page of another origin may not use this server.')
}

function refusal(status: number, message: string): PlainResponse {
  const error = { jsonrpc: '2.0', id: null, error: { code: -32600, message } }
  const response = responseOf(status, 'application/json', JSON.stringify(error))
  if (status === 405) response.headers.set('allow', 'POST')
  return response
}

function responseOf(status: number, type: string | null, text: string): PlainResponse {
  const body = new TextEncoder().encode(text)
  const headers = new Headers({
    ...(type && { 'content-type': type }),
    'content-length': String(body.length),
    'cache-control': 'no-store',
    'x-content-type-options': 'nosniff',
  })
  return { status, headers, body: body.length > 0 ? body : null }
}

const unreported = (response: PlainResponse): Answer => ({
  response,
  outcome: { isPage: false, format: 'other', status: response.status },
})
