import { errorResponse } from '../../http/failure.ts'
import type { Decision } from '../../serve/identify/decision.ts'
import { sitePathOf } from '../../serve/options/settings.ts'
import { decodePath, mayBePage, pageIdentity } from '../../site/paths.ts'
import type { NextApp } from './app.ts'
import { isForVisitor, MARKER } from './page-request.ts'

/**
 * A request that agentlane handles, with its path and query, or a 404 for our own page request if that page is
 * excluded.
 */
export type Triage = { decision: Decision; target: string } | { refusal: Response } | undefined

/** Headers of the client router's requests, which need the app's own response. Middleware usually cannot see `RSC`. */
const ROUTER_HEADERS = ['next-url', 'rsc', 'x-nextjs-data']

/** The first step of both forms of middleware. Returns undefined if the request should go on to the app. */
export function triage({ lane, settings }: NextApp, request: Request & { nextUrl?: { locale: string } }): Triage {
  const { method, headers, nextUrl } = request
  const { basePath, isExcluded } = settings
  const url = new URL(request.url)
  const locale = nextUrl?.locale ? `/${nextUrl.locale}` : ''
  // With a base path and a locale, Next.js gives `/docs/fr/a` as `/fr/docs/fr/a`.
  const isDoubled =
    basePath && locale && url.pathname.toLowerCase().startsWith((locale + basePath + locale).toLowerCase())
  const pathname = isDoubled ? url.pathname.slice(locale.length) : url.pathname
  const path = sitePathOf(settings, pathname)
  if (path === undefined) return undefined
  // `/admin/*` excludes `/fr/admin/users` too.
  const unlocalised = locale && `${path}/`.startsWith(`${locale}/`) ? path.slice(locale.length) || '/' : path

  const marker = headers.get(MARKER)
  if (marker !== null) {
    // A page may pass its headers on to its own API, so only the path in the marker is one that we asked for.
    const isOurs = decodePath(marker).includes(pageIdentity(unlocalised))
    // The route handlers are not told the middleware's excludePaths. The index may still read robots.txt and sitemaps.
    const isRefused = isOurs && [path, unlocalised].some(isExcluded) && (isForVisitor(request) || mayBePage(path))
    return isRefused ? { refusal: errorResponse(404, 'This path is excluded.') } : undefined
  }
  const target = pathname + url.search
  const decision = lane.decide(method, target, headers)
  if (!decision || (unlocalised !== path && !lane.decide(method, basePath + unlocalised, headers))) return undefined
  const isNamedByPath = decision.signal === 'md-suffix' || decision.action === 'route'
  if (!isNamedByPath && ROUTER_HEADERS.some((name) => headers.has(name))) return undefined
  return { decision, target }
}
