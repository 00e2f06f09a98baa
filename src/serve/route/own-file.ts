// Finds out whether the site has a file of its own at a path that agentlane could answer.
import { isRedirect } from '../../http/headers.ts'
import { discard, type PlainResponse } from '../../http/messages.ts'
import type { Answer, Exchange } from '../exchange.ts'
import { type FoundPage, redirectTarget } from '../negotiate/find-page.ts'
import { pageRequest } from '../negotiate/page-request.ts'
import { passOn } from '../negotiate/pass-on.ts'

/** The site's answer to this visitor for a path from the site's root, or by default for the request's own URL. */
export async function askForFile(exchange: Exchange, path?: string): Promise<PlainResponse> {
  const { settings, url, request, next } = exchange
  return next(pageRequest(exchange, path === undefined ? request.url : url.origin + settings.basePath + path, '*/*'))
}

/** Whether a redirect leads to a file. Some sites redirect every path, to a locale or a login. */
export async function leadsToFile(
  exchange: Exchange,
  found: FoundPage,
  isFile: (response: PlainResponse) => boolean,
  hops = 3,
): Promise<boolean> {
  const { status, headers } = found.response
  const namesFile = /^[^?]*\.(?:txt|md|json)(?:\?|$)/.test(headers.get('location') ?? '')
  if (!isRedirect(status) || !namesFile || hops === 0) return false
  const target = redirectTarget(exchange, found)
  // Another host is never requested. Nor is the same path, since that redirect is an upgrade to HTTPS.
  if (!target || target.path === found.path) return true
  const response = await askForFile(exchange, target.path + target.url.search)
  discard(response)
  return isFile(response) || leadsToFile(exchange, { response, path: target.path }, isFile, hops - 1)
}

/**
 * Gives the site's answer for a path that only looked like ours, such as a code browser's `/repo/main/llms.txt`.
 * The site is asked again, because its first answer was dropped while the index was read.
 */
export async function leaveToSite(exchange: Exchange): Promise<Answer> {
  return passOn(exchange.discovery, exchange.decision, await askForFile(exchange))
}
