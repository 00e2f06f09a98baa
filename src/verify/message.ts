import { type HeaderReader, type HeaderRecord, headersOf } from '../detect/headers.ts'
import { Rejection } from './verification.ts'

/** A Fetch `Request`, or Node's `IncomingMessage`. */
export type VerifiableRequest = {
  readonly method?: string | undefined
  readonly url?: string | undefined
  readonly headers: HeaderReader | HeaderRecord
}

/** A request, with the URL that the client asked for. */
export type Message = { method: string; url: URL; headers: HeaderReader }

/**
 * Rebuilds a request as its signer saw it. The origin is `baseUrl` if given, and a bare path is assumed to be HTTPS.
 */
export function signedMessageOf(request: VerifiableRequest, baseUrl: string | undefined): Message {
  const headers = headersOf(request)
  const target = request.url ?? '/'
  const origin = baseUrl && new URL(baseUrl).origin
  // Joined as text: resolving `//other.example/` against an origin would change the host.
  const address = target.startsWith('/')
    ? (origin ?? originOfHost(headers)) + target
    : target.replace(/^https?:\/\/[^/?#]*/i, (own) => origin ?? own)
  if (!/^https?:/i.test(address) || !URL.canParse(address)) throw new Rejection('malformed')
  return { method: request.method ?? 'GET', url: new URL(address), headers }
}

/** Node's HTTP/2 requests have `:authority` in place of Host. Fetch's `Headers` throws when asked for that name. */
function originOfHost(headers: HeaderReader): string {
  const host = headers.get('host') ?? (headers instanceof Headers ? undefined : headers.get(':authority'))
  if (!host || /[/\\?#@]/.test(host)) throw new Rejection('malformed')
  return `https://${host}`
}
