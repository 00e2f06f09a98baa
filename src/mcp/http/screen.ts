// Messages are checked before tmcp sees them, for two reasons. It prints a stack trace, with the client's own text in
// it, for parameters that it cannot use, and a stranger must not be able to write to the server's log. And for a few
// faults it gives another error code than the specification asks for.
import { FETCH_TOOL } from '../tools/fetch.ts'
import { SEARCH_TOOL } from '../tools/search.ts'
import type { RpcMessage } from './client.ts'

const METHOD_NOT_FOUND = -32601
const INVALID_PARAMS = -32602
const VERSION_FIELD = 'io.modelcontextprotocol/protocolVersion'
const CAPABILITIES_FIELD = 'io.modelcontextprotocol/clientCapabilities'
/** From this revision on there is no handshake, and each request states its version and capabilities. */
const FIRST_STATELESS_REVISION = '2026-07-28'

/** A JSON-RPC error, and the HTTP status that carries it. */
export interface Refusal {
  readonly status: number
  readonly code: number
  readonly message: string
}

const isRevision = (value: unknown): value is string =>
  typeof value === 'string' && /^\d{4}-\d\d-\d\d$/.test(value) && !Number.isNaN(Date.parse(value))

/** Returns the error for a request that tmcp must not see, if any. `revision` is the MCP-Protocol-Version header. */
export function refusalOf({ jsonrpc, id, method, params }: RpcMessage, revision: string | null): Refusal | undefined {
  if (jsonrpc !== '2.0' || typeof method !== 'string') return undefined
  const meta = params?._meta
  const isStateless = (isRevision(revision) && revision >= FIRST_STATELESS_REVISION) || Boolean(meta?.[VERSION_FIELD])
  // Older clients take any status but 200 for a failure of the transport, and a 404 for the end of their session.
  const refuse = (status: number, code: number, message: string): Refusal => ({
    status: isStateless || id === undefined ? status : 200,
    code,
    message,
  })
  if (isStateless && id !== undefined && !(meta?.[VERSION_FIELD] && meta[CAPABILITIES_FIELD])) {
    return refuse(400, INVALID_PARAMS, `params._meta needs "${VERSION_FIELD}" and "${CAPABILITIES_FIELD}".`)
  }
  if (method === 'completion/complete' || (method === 'initialize' && meta?.[VERSION_FIELD])) {
    return refuse(404, METHOD_NOT_FOUND, `Method ${method} not found`)
  }
  if (method === 'initialize' && !isRevision(params?.protocolVersion)) {
    return refuse(400, INVALID_PARAMS, 'params.protocolVersion must be a date, such as 2025-11-25.')
  }
  const tools = [SEARCH_TOOL.name, FETCH_TOOL.name]
  if (method === 'tools/call' && !tools.includes(params?.name as string)) {
    return refuse(400, INVALID_PARAMS, `Unknown tool. The tools are ${tools.join(' and ')}.`)
  }
  return undefined
}

/** The message without the parameters that this server has no use for. */
export function withoutUnusedParams(message: RpcMessage): object {
  const { method, params } = message
  if (method === 'subscriptions/listen') return { ...message, params: { _meta: params?._meta, notifications: {} } }
  if (method !== 'initialize') return message
  const clientInfo = { name: '', version: '' }
  return { ...message, params: { protocolVersion: params?.protocolVersion, capabilities: {}, clientInfo } }
}
