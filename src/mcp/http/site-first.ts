// The site is asked before agentlane answers, so that its own route, login and rate limit take precedence.
import { Body } from '../../http/body.ts'
import { isHtml, isJson, isRedirect, locationUrl } from '../../http/headers.ts'
import { discard, isOk, type PlainResponse } from '../../http/messages.ts'
import type { Exchange } from '../../serve/exchange.ts'
import { pageRequest } from '../../serve/negotiate/page-request.ts'
import { pageIdentity } from '../../site/paths.ts'
import { leadsToLogin } from '../../site/sources/login.ts'
import { UNKNOWN_PATH } from '../../site/store/stored-format.ts'

const ERROR_LIMITS = { maxBytes: 2 ** 14, timeout: 5000 }

/** The site's answer to a copy of the visitor's request, which may be sent to another URL. */
export async function askSite(exchange: Exchange, url: string, body?: Uint8Array): Promise<PlainResponse> {
  const { headers } = pageRequest(exchange, url)
  if (body) headers.set('content-length', String(body.length))
  return exchange.next({ url, method: exchange.request.method, headers, body })
}

/** The site's response if it takes precedence. Undefined if the site has nothing at this URL for an MCP client. */
export async function ownAnswer(
  exchange: Exchange,
  own: PlainResponse,
  body?: Uint8Array,
): Promise<PlainResponse | undefined> {
  if (own.status === 404 || own.status === 405) return rpcError(exchange, own)
  if (await isOwnRouteOrLogin(exchange, own, body)) return own
  discard(own)
  return undefined
}

async function isOwnRouteOrLogin(exchange: Exchange, own: PlainResponse, body?: Uint8Array): Promise<boolean> {
  const { url, settings } = exchange
  const { status, headers } = own
  // Many sites have a page about MCP at /mcp, and some give their HTML shell for every path.
  if (isOk(own)) return !isHtml(headers.get('content-type'))
  if (status === 401 || status === 429) return true
  const movedTo = status === 301 ? locationUrl(headers.get('location') ?? '', url.href) : undefined
  if (movedTo && pageIdentity(movedTo.pathname) === pageIdentity(url.pathname)) return false
  if (isRedirect(status) && leadsToLogin(headers.get('location') ?? '', url.pathname)) return true
  // A file host or a CSRF check refuses every POST, and a site with locales redirects every path.
  const usual = await askSite(exchange, url.origin + settings.basePath + UNKNOWN_PATH, body)
  discard(usual)
  return usual.status !== status
}

/**
 * Returns the site's response if it is a JSON-RPC error. The site's own MCP server sends a 404 for an unknown session
 * or method.
 */
async function rpcError({ decompress }: Exchange, own: PlainResponse): Promise<PlainResponse | undefined> {
  const body = new Body(own, decompress)
  const bytes = isJson(own.headers.get('content-type')) ? await body.read(ERROR_LIMITS).catch(() => {}) : undefined
  if (bytes && /"jsonrpc"\s*:/.test(new TextDecoder().decode(bytes))) return body.replay()
  body.close()
  return undefined
}
