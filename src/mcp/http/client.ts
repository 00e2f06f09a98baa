// Identifies the agent behind an MCP client, from the name in its `clientInfo`.
import { CATALOG } from '../../detect/catalog/index.ts'
import { mcpClientName } from '../../env/mcp-clients.ts'
import type { VisitAgent } from '../../serve/observe/visit.ts'
import { decodePath } from '../../site/paths.ts'

/** The parts of a JSON-RPC message that are read here. A client can send anything in their place. */
export interface RpcMessage {
  readonly jsonrpc?: unknown
  readonly id?: unknown
  readonly method?: unknown
  readonly params?: {
    readonly name?: unknown
    readonly protocolVersion?: unknown
    readonly clientInfo?: { readonly name?: unknown }
    readonly _meta?: Readonly<Record<string, { readonly name?: unknown } | undefined>>
  }
}

export interface McpCaller {
  readonly agent: VisitAgent
  /** The session id to send to the client. */
  readonly session?: string
}

const MAX_NAME_LENGTH = 100

/**
 * A client of the 2026 protocol names itself in each request, but one of 2025 does so only in `initialize`. Its name is
 * therefore put in its session id, which it sends to whichever instance answers next. Undefined for an unknown client.
 */
export function clientOf({ method, params }: RpcMessage, sessionId: string | null): McpCaller | undefined {
  const isHandshake = method === 'initialize'
  const info = isHandshake ? params?.clientInfo : params?._meta?.['io.modelcontextprotocol/clientInfo']
  const given = info?.name ?? decodePath(sessionId?.slice(sessionId.indexOf('.') + 1) ?? '')
  const announced = typeof given === 'string' ? given.slice(0, MAX_NAME_LENGTH).replace(/\p{Cs}/gu, '') : ''
  const name = mcpClientName(announced)
  if (!name) return undefined
  const { operator, purpose = 'coding' } = CATALOG.find((agent) => agent.name === name) ?? {}
  return {
    agent: { name, ...(operator && { operator }), purpose, method: 'mcp-client' },
    session: isHandshake ? `${crypto.randomUUID()}.${encodeURIComponent(announced)}` : undefined,
  }
}
