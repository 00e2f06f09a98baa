import type { RequestAgent } from '../../detect/index.ts'
import type { Signal } from '../identify/decision.ts'

/** What `agentlane/verify` says of a request. */
export interface VisitVerification {
  readonly status: 'verified' | 'invalid' | 'unverified'
  readonly agent?: string
  readonly reason?: string
}

/** An agent, as identified by its headers or by its MCP handshake. */
export type VisitAgent = Omit<RequestAgent, 'method'> & { method: RequestAgent['method'] | 'mcp-client' }

/**
 * One page request, as `onVisit` receives it. It holds no IP address, no cookie, and no query except a search's.
 * `JSON.stringify(visit)` is a log line that `agentlane report` reads.
 */
export interface Visit {
  /** When the request arrived, as in `2026-11-03T09:00:00.000Z`. */
  readonly time: string
  /** The host that the request names, with its port. */
  readonly host: string
  /** The requested path, without its query. */
  readonly path: string
  readonly httpMethod: 'GET' | 'HEAD' | 'POST'
  /** A `bot` is any program that is no AI agent, such as a search engine, a monitor or curl. */
  readonly client: 'person' | 'agent' | 'bot'
  /** Who the client claims to be; absent for an agent that gives no name, and for any other client. */
  readonly agent?: VisitAgent
  /** How the agent was recognised. */
  readonly method: VisitAgent['method'] | null
  /** The User-Agent header. It is left out for people. */
  readonly userAgent?: string
  /** The host name in the Referer header. */
  readonly referrer?: string
  /** Why Markdown was wanted. */
  readonly signal: Signal | null
  /** What was sent. `other` is a redirect, an error without a page, or a file. */
  readonly format: 'markdown' | 'html' | 'other'
  readonly status: number
  /** The page does not exist, although `notFoundStatus` made the status 200. */
  readonly missing?: true
  /** The time until the response's headers were ready. */
  readonly durationMs: number
  /** The one section of the page that was asked for. */
  readonly section?: string
  /** The words of a search. */
  readonly query?: string
  /** How many results the search gave. */
  readonly results?: number
  /** False if no result seemed to answer the search. It is left out instead while the index lacks pages. */
  readonly answered?: boolean
  /** The path of the search's first result. */
  readonly top?: string
  /** Estimated tokens of the HTML, where it was read, and of the Markdown. */
  readonly tokens?: { readonly before?: number; readonly after: number }
  /** The error, if there was one. In JSON it is only the message. */
  readonly error?: unknown
  /** The result of the `verify` option. */
  readonly verification?: VisitVerification
}

/** The fields of a visit that come from the response. */
export interface Outcome
  extends Pick<
    Visit,
    'format' | 'status' | 'missing' | 'section' | 'query' | 'results' | 'answered' | 'top' | 'tokens' | 'error'
  > {
  /** Whether the visit is reported to `onVisit`. A search counts as a page. */
  readonly isPage: boolean
  /**
   * The page that was read, from the site's root. It is set if the request's path names no page, as with MCP's `fetch`.
   */
  readonly path?: string
  /** The agent, where the request's body names it. It wins over the headers. */
  readonly agent?: VisitAgent
}
