import { Body } from '../../http/body.ts'
import { inheritPolicy } from '../../http/caching.ts'
import { messageOf, plainError } from '../../http/failure.ts'
import { carryOver, isHtml, isRedirect } from '../../http/headers.ts'
import { discard, isOk, type PlainResponse } from '../../http/messages.ts'
import { type RobotsPolicy, withPolicy } from '../../site/robots/policy.ts'
import { MAX_LENGTH } from '../../site/robots/robots-txt.ts'
import type { Answer, Exchange } from '../exchange.ts'
import { redirectTarget } from '../negotiate/find-page.ts'
import { pageRequest } from '../negotiate/page-request.ts'

export const ROBOTS_PATH = '/robots.txt'

/** RFC 9309, section 2.3.1.2. */
const MAX_REDIRECTS = 5
const NO_FILE = new Uint8Array()
const HAS_RECORD = /^\s*(?:user-agent|sitemap)[ \t]*:/im

/** Answers with the site's robots.txt and the policy, or with the policy alone where the site has none. */
export async function answerRobots(exchange: Exchange): Promise<Answer> {
  const response = await robotsResponse(exchange)
  return { response, outcome: { isPage: false, format: 'other', status: response.status } }
}

async function robotsResponse(exchange: Exchange): Promise<PlainResponse> {
  const own = await ownFile(exchange)
  if (own.status === 404 || own.status === 410) {
    discard(own)
    return fileResponse(exchange, NO_FILE)
  }
  // A crawler takes a server error, and sometimes a 401 or 403, to forbid everything. Answering 200 would undo that.
  if (!isOk(own)) return own

  const body = new Body(own)
  let bytes: Uint8Array | undefined
  try {
    // The limit is above what crawlers read, because a site may answer a missing file with a large HTML page.
    bytes = await body.read({ ...exchange.limits, maxBytes: 8 * MAX_LENGTH })
    const isPage = isHtml(own.headers.get('content-type')) && !HAS_RECORD.test(new TextDecoder().decode(bytes))
    const response = isPage ? fileResponse(exchange, NO_FILE) : fileResponse(exchange, bytes, own.headers)
    body.close()
    return response
  } catch (error) {
    exchange.settings.onError(new Error(`policy: not stated in robots.txt: ${messageOf(error)}`, { cause: error }))
    if (bytes || (error as { status?: number }).status === 406) return body.replay()
    body.close()
    return plainError(503, 'robots.txt could not be read.')
  }
}

/** The site's answer, after the redirects within the site that a crawler would follow. */
async function ownFile(exchange: Exchange): Promise<PlainResponse> {
  const { request, url, next } = exchange
  let found = { path: ROBOTS_PATH, response: await next(pageRequest(exchange, request.url, '*/*')) }
  for (let hops = 0; hops < MAX_REDIRECTS && isRedirect(found.response.status); hops++) {
    const target = redirectTarget(exchange, found)
    // A redirect to the same path is an upgrade to HTTPS, and the crawler's next request will arrive here again.
    if (!target || target.path === found.path) break
    discard(found.response)
    const response = await next(pageRequest(exchange, url.origin + target.path + target.url.search, '*/*'))
    found = { path: target.path, response }
  }
  return found.response
}

function fileResponse({ settings, decision }: Exchange, own: Uint8Array, ownHeaders?: Headers): PlainResponse {
  const body = withPolicy(own, settings.rules.robots as RobotsPolicy)
  const headers = ownHeaders ? carryOver(ownHeaders) : new Headers({ 'cache-control': 'public, max-age=300' })
  // The policy can change while the site's file does not.
  headers.delete('last-modified')
  headers.set('content-type', 'text/plain; charset=utf-8')
  headers.set('content-length', String(body.length))
  inheritPolicy(headers, decision.headers)
  return { status: 200, headers, body }
}
