// What a proxy changes in the messages that it carries.

import type { IncomingHttpHeaders, IncomingMessage, OutgoingHttpHeaders } from 'node:http'
import { STRANGER_ADDRESS } from '../../http/anonymous.ts'
import { isHopByHop, locationUrl, namesHost, namesIn } from '../../http/headers.ts'
import { rootPathOf } from '../../serve/options/settings.ts'
import { parseTarget } from '../../site/paths.ts'
import { originOf } from '../http/translate.ts'

export interface ProxyAddresses {
  readonly origin: URL
  /** `--base-url` without a trailing slash. */
  readonly publicRoot?: string
}

/** Only a proxy's own authentication uses these. */
const PROXY_LOGIN = /^proxy-(?:authenticate|authorization)$/
/** An application builds its links and redirects from these, so a client's own are never passed on. */
const FORWARDING =
  /^(?:forwarded|x-forwarded-(?:host|proto|protocol|port|prefix|scheme|server|ssl)|x-host|x-(?:original|rewrite)-url)$/

export function endToEnd(headers: IncomingHttpHeaders): OutgoingHttpHeaders {
  const named = namesIn(headers.connection?.toLowerCase())
  const { 'content-length': length, ...others } = headers
  const kept = Object.entries(others).filter(
    ([name]) => !isHopByHop(name) && !PROXY_LOGIN.test(name) && !named.includes(name),
  )
  // Content-Length is kept even if the client's Connection header names it, or the body could be read as a second
  // request. It goes last, since Node re-encodes a Content-Disposition that follows it.
  return Object.fromEntries(length === undefined ? kept : [...kept, ['content-length', length]])
}

export function requestHeaders(
  { origin, publicRoot }: ProxyAddresses,
  headers: IncomingHttpHeaders,
  visitor?: IncomingMessage,
): OutgoingHttpHeaders {
  const sent = endToEnd(headers)
  for (const name in sent) if (FORWARDING.test(name)) delete sent[name]
  sent.host = origin.host
  // Node has already answered the Expect header.
  delete sent.expect
  const [scheme, host] = (publicRoot ?? (visitor && originOf(visitor)))?.split(/:?\/+/) ?? []
  if (scheme && host) Object.assign(sent, { 'x-forwarded-proto': scheme, 'x-forwarded-host': host })
  // A request for the index keeps its own forwarding headers: the site's host, and HTTPS if the origin insists on it.
  else if (!visitor) {
    const { 'x-forwarded-host': named, 'x-forwarded-proto': proto } = headers
    Object.assign(sent, named && { 'x-forwarded-host': named }, proto && { 'x-forwarded-proto': proto })
  }
  // A request for the index gets a made-up address. Without one, an origin that trusts its proxy would see a local
  // client.
  const chain = [sent['x-forwarded-for'], visitor?.socket.remoteAddress ?? STRANGER_ADDRESS]
  sent['x-forwarded-for'] = chain.filter(Boolean).join(', ')
  return sent
}

const prefixOf = (origin: URL): string => origin.pathname.replace(/\/$/, '')
const isUnder = (prefix: string, path: string): boolean =>
  path.startsWith(prefix) && /^(?:[/?]|$)/.test(path.slice(prefix.length))

/**
 * Prefixes a request's target with the origin's path, unless it has that prefix already, as the pages' own links do.
 */
export function originTarget({ origin }: ProxyAddresses, target: string): string {
  const prefix = prefixOf(origin)
  if (!prefix) return target
  const { pathname, search } = parseTarget(target)
  return (isUnder(prefix, pathname) ? '' : prefix) + pathname + search
}

/** A Location on the origin's own address, moved to the public one. Any other stays as it is. */
export function publicLocation({ origin, publicRoot }: ProxyAddresses, location: string, target: string): string {
  const url = locationUrl(location, origin.origin + target)
  const prefix = prefixOf(origin)
  // A redirect from HTTP to HTTPS is left alone. Rewriting it would make it loop for ever.
  const sameScheme = url?.protocol === origin.protocol || publicRoot?.startsWith(url?.protocol ?? '')
  if (!url || url.host !== origin.host || !sameScheme) return location
  if (!isUnder(prefix, url.pathname)) return url.href
  const path = url.pathname.slice(prefix.length).replace(/^\/*/, '/') + url.search + url.hash
  return (namesHost(location) ? (publicRoot ?? '') : rootPathOf({ publicRoot })) + path
}
