import type { HeaderReader } from '../../detect/headers.ts'
import type { RequestAgent } from '../../detect/index.ts'

/** One request, in the same terms for every log format. What a log does not hold is undefined. */
export interface LoggedRequest {
  /** Milliseconds since 1970. */
  readonly time: number | undefined
  readonly host?: string | undefined
  /** The visitor's IP address. It is compared with address lists, and never kept. */
  readonly address?: string | undefined
  /** X-Forwarded-For: the addresses before `address`, starting with the visitor's. It can be forged. */
  readonly forwardedFor?: string | undefined
  readonly method: string
  /** The path with its query, percent-encoded. */
  readonly target: string
  readonly status: number
  /** Empty where the client sent none. */
  readonly userAgent: string
  /** A URL or a host. */
  readonly referrer?: string | undefined
  readonly contentType?: string | undefined
  /** The request's headers, in a log that has more of them than User-Agent and Referer. */
  readonly headers?: HeaderReader | undefined
  readonly visit?: VisitFacts
}

/** The fields that only agentlane's own log lines have. */
export interface VisitFacts {
  readonly agent: RequestAgent | undefined
  readonly client: string | undefined
  readonly signal: string | undefined
  readonly format: string | undefined
  /** The page was missing, whatever the status says. */
  readonly isMissing: boolean
  readonly tokensBefore: number | undefined
  readonly tokensAfter: number | undefined
  readonly section: string | undefined
  readonly query: string | undefined
  readonly results: number | undefined
  readonly answered: boolean | undefined
  readonly top: string | undefined
}

/** A line of a known format that cannot be counted. The reason completes "a line that …" and never quotes the log. */
export interface Unreadable {
  readonly reason: string
}

/** `ignored` is a valid line that is not a visitor's request, such as a header or a server's start-up message. */
export type ParsedLine = LoggedRequest | Unreadable | 'ignored'

export const UNKNOWN_FORMAT: Unreadable = { reason: 'is in no known format' }
export const BAD_TIME: Unreadable = { reason: 'has no readable time' }

/** For a line without a field that every count needs. */
export const lacks = (field: string): Unreadable => ({ reason: `lacks ${field}` })

/** For a log that was set up without User-Agents, with the way to add them. */
export const noUserAgent = (fix: string): Unreadable => ({ reason: `has no User-Agent (${fix})` })

/**
 * Splits `GET /a HTTP/1.1`. A line that is not HTTP, such as a TLS handshake on the plain port, gets an empty target.
 */
export function splitRequestLine(line: string): Pick<LoggedRequest, 'method' | 'target'> {
  // Logstash's `request` is the path alone.
  if (line[0] === '/') return { method: '', target: line }
  const space = line.indexOf(' ')
  if (space < 0) return { method: '', target: '' }
  const version = line.lastIndexOf(' HTTP/')
  return { method: line.slice(0, space), target: line.slice(space + 1, version > space ? version : undefined) }
}

/** An address without the port of `192.0.2.1:443` or `[2001:db8::1]:443`. */
export function withoutPort(address: string | undefined): string | undefined {
  return address?.replace(/^(?:\[([^\]]*)\]|([\d.]+)):\d+$/, '$1$2')
}

export const isRequest = (parsed: ParsedLine | undefined): parsed is LoggedRequest =>
  typeof parsed === 'object' && !('reason' in parsed)

/** A visitor can put any number of addresses into X-Forwarded-For, but proxies add theirs at the end. */
const MAX_HOPS = 10

/** The addresses that a request came through, from the visitor's to the one that reached the server. */
export function addressesOf({ address, forwardedFor }: LoggedRequest): string[] {
  const forwarded = forwardedFor?.split(',').slice(-MAX_HOPS) ?? []
  return [...forwarded.map((hop) => withoutPort(hop.trim()) ?? ''), ...(address ? [address] : [])]
}
