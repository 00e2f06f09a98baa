// A `.md` URL is a second name for a page, and rules in a gateway or for a session do not cover that name. If such
// rules may apply, the visitor is redirected to the page's own URL with `?format=md`, so that the rules see the
// request.
import { hasCredentials } from '../../http/caching.ts'
import { discard, type PlainResponse } from '../../http/messages.ts'
import { pageCandidates } from '../../site/paths.ts'
import type { Answer, Exchange } from '../exchange.ts'
import { addressOf, strangerSource } from '../indexes/site-access.ts'
import { rootPathOf } from '../options/settings.ts'
import { FORMAT_PARAMETER, pageQuery, withoutFormat } from './page-query.ts'

const PROXY_HEADER =
  /^(?:forwarded|via|cdn-loop|x-real-ip|x-varnish|x-amzn-trace-id|(?:x-forwarded|x-original|x-envoy|x-azure|cf|fly|fastly)-.*|.*-client-ip)$/

function isBehindProxy({ settings, request }: Exchange): boolean {
  // Without further settings nginx adds no header, but it speaks HTTP/1.0 to the app.
  if (request.httpVersion === '1.0') return true
  const names = settings.host.receivedHeaders?.(request.headers) ?? request.headers.keys()
  return [...names].some((name) => PROXY_HEADER.test(name))
}

/** The spellings of a `.md` URL's page that may be requested without a redirect, in the order in which to try them. */
export async function spellingsInPlace(exchange: Exchange): Promise<string[]> {
  const { settings, decision, request, url, indexes } = exchange
  const spellings = pageCandidates(decision.path)
  if (!hasCredentials(request.headers) && (settings.site?.crawl || !isBehindProxy(exchange))) return spellings
  const published: string[] = []
  for (const path of spellings)
    if (await indexes.isPublished(exchange, path + pageQuery(url.search))) published.push(path)
  return published
}

/** The query that asks a page's own URL for Markdown. */
export const withFormat = (search: string): string => `${withoutFormat(search)}&${FORMAT_PARAMETER}`.replace(/^&/, '?')

/** Redirects to the Markdown at a page's own URL. The redirect depends on the visitor, so it is never cached. */
export function redirectToPage({ settings, url }: Exchange, path: string, cookies: readonly string[] = []): Answer {
  const headers = new Headers(cookies.map((cookie): [string, string] => ['set-cookie', cookie]))
  headers.set('location', rootPathOf(settings) + path + withFormat(url.search))
  headers.set('cache-control', 'private, no-store')
  headers.set('content-length', '0')
  // The redirect is not counted as a visit, because the request that follows it is.
  return { response: { status: 307, headers, body: null }, outcome: { isPage: false, format: 'other', status: 307 } }
}

/**
 * Finds another spelling of a missing page, such as `/a/` for `/a`. The requests are anonymous, so that no action runs
 * in the visitor's name. A spelling that asks for a login counts as existing.
 */
export async function existingSpelling(exchange: Exchange, missing: PlainResponse): Promise<string | undefined> {
  const { settings, decision, url } = exchange
  discard(missing)
  const spellings = pageCandidates(decision.path.endsWith('/') ? `${decision.path}index.md` : `${decision.path}.md`)
  const source = strangerSource(exchange, addressOf(exchange))
  // Only the spellings after the requested one are tried, so that the redirects cannot loop.
  for (const path of decision.path.endsWith('/') ? [] : spellings.slice(spellings.indexOf(decision.path) + 1)) {
    if (path.startsWith('//') || settings.isExcluded(path)) continue
    const answer = await source.page(path + pageQuery(url.search)).catch(() => undefined)
    if (answer?.kind === 'html' || (answer && 'wantsLogin' in answer && answer.wantsLogin)) return path
  }
  return undefined
}
