import { Body } from '../../http/body.ts'
import { isHtml, isJson, isMarkdown, isRedirect, locationUrl } from '../../http/headers.ts'
import { discard, isOk, isStream, type PlainResponse } from '../../http/messages.ts'
import { pageCandidates } from '../../site/paths.ts'
import type { Exchange } from '../exchange.ts'
import { sitePathOf } from '../options/settings.ts'
import { ownResponse } from './own-request.ts'
import { spellingsInPlace } from './own-url.ts'
import { pageQuery } from './page-query.ts'
import { ACCEPT_PAGE, pageRequest } from './page-request.ts'

/** The application's answer for a path. */
export interface FoundPage {
  readonly response: PlainResponse
  /** The path from the site's root. */
  readonly path: string
  /** The response is the site's own: a file at the `.md` URL itself, or Markdown that the page negotiated. */
  readonly isFile?: boolean
  /** The site has no `.md` file here, and the page may be requested only at its own URL. */
  readonly needsOwnUrl?: boolean
}

/** A router may read `/users/1.md` as a parameter and answer with JSON; no real Markdown file has that type. */
export function isFile(response: PlainResponse): boolean {
  const type = response.headers.get('content-type')
  return isOk(response) && !isHtml(type) && !isJson(type)
}

/** Where a redirect leads, as a path from the site's root with its query; undefined when that is off the site. */
export function redirectTarget(
  { settings, url, root }: Exchange,
  { response, path }: FoundPage,
): { path: string; url: URL } | undefined {
  const location = isRedirect(response.status) ? response.headers.get('location') : null
  if (location === null) return undefined
  // An application behind a proxy that strips a path prefix may write its redirects with or without that prefix.
  const own = new URL(`${root}/`)
  const outside = locationUrl(location, root + path)
  const isPublic = outside?.host === own.host && `${outside.pathname}/`.startsWith(own.pathname)
  const target = isPublic ? outside : locationUrl(location, url.origin + settings.basePath + path)
  if (!target || (!isPublic && target.host !== url.host)) return undefined
  const sitePath = isPublic
    ? target.pathname.slice(own.pathname.length - 1) || '/'
    : sitePathOf(settings, target.pathname)
  return sitePath === undefined || sitePath.startsWith('//') ? undefined : { path: sitePath, url: target }
}

/** The limits on size and time for reading the body of a 404. */
const MISSING_LIMITS = { maxBytes: 2 ** 20, timeout: 1000 }

/**
 * Waits for a 404 to end before the next path is tried. An app stores its session when a response ends, so a late 404
 * would overwrite the session that the page stored.
 */
async function finished(response: PlainResponse): Promise<PlainResponse> {
  const { status, headers, body } = response
  if (status !== 404 || !isStream(body) || isMarkdown(headers.get('content-type'))) return response
  const unwanted = new Body(response, () => undefined)
  await unwanted.read(MISSING_LIMITS).catch(() => {})
  unwanted.close()
  return { status, headers, body: null }
}

/** Finds what a `.md` URL stands for: a real file, else the first of its pages that is not missing. */
export async function findPage(exchange: Exchange): Promise<FoundPage | undefined> {
  const { settings, decision, url, next } = exchange
  // Routers and proxies have taken `//host/a` for an address on another host.
  if (decision.path.startsWith('//')) return undefined
  const search = pageQuery(url.search)
  const ask = async (path: string): Promise<FoundPage> => ({
    response: await finished(
      await next(pageRequest(exchange, url.origin + settings.basePath + path + search, ACCEPT_PAGE)),
    ),
    path,
  })

  const file = { response: await finished(await ownResponse(exchange, '*/*')), path: decision.path }
  if (isFile(file.response)) return { ...file, isFile: true }
  // If the origin is down, slow or rate-limiting this visitor, more requests would only make it worse.
  if (file.response.status >= 502 || file.response.status === 429) return file
  const allowed = await spellingsInPlace(exchange)
  if (allowed.length === 0) return { ...file, needsOwnUrl: true }
  let page: FoundPage | undefined
  try {
    page = await firstPage(exchange, allowed, ask)
  } catch (error) {
    discard(file.response)
    throw error
  }
  if (!page || (page.response.status === 404 && file.response.status !== 404)) {
    if (page) discard(page.response)
    return file
  }
  discard(file.response)
  return { ...page, isFile: isOk(page.response) && isMarkdown(page.response.headers.get('content-type')) }
}

/** Returns the first response that is neither a 404 nor a redirect to another spelling, or else the last 404. */
async function firstPage(
  exchange: Exchange,
  allowed: readonly string[],
  ask: (path: string) => Promise<FoundPage>,
): Promise<FoundPage | undefined> {
  const { settings, decision } = exchange
  const spellings = pageCandidates(decision.path).filter((path) => !settings.isExcluded(path))
  // A site under /docs has its home page at /docs as often as at /docs/.
  if (settings.basePath && spellings[0] === '/') spellings.splice(1, 0, '')
  // Any other spelling is requested only if the site itself redirects to it.
  const order = spellings.filter((path) => allowed.includes(path || '/'))
  const tried = new Set<string>()
  const cookies: string[] = []
  let missing: FoundPage | undefined
  for (let path = order[0]; path !== undefined; ) {
    tried.add(path)
    const found = await ask(path)
    const { status } = found.response
    const target = respelling(exchange, found, spellings)
    const following = order.find((each) => !tried.has(each))
    // Follow a redirect to another spelling. If that one was already missing, as after `/a` and `/a/`, try the next.
    if (target !== undefined && (!tried.has(target) || (missing && target !== path))) {
      cookies.push(...found.response.headers.getSetCookie())
      discard(found.response)
      path = tried.has(target) ? following : target
      continue
    }
    // Static servers forbid a folder that has no index file, and `a.html` may stand beside it.
    const bareFolder = status === 403 && following === `${path.slice(0, -1)}.html`
    // Where `a.md` is what `a.html` advertises, a file named `a` must not hide that page.
    const type = found.response.headers.get('content-type')
    const namesake =
      isOk(found.response) &&
      !isHtml(type) &&
      !isMarkdown(type) &&
      settings.markdownPathOf(`${path}.html`) === decision.path
    const decides = status !== 404 && !bareFolder && !namesake
    const [kept, dropped] = !decides && missing?.response.status === 403 ? [missing, found] : [found, missing]
    if (dropped) discard(dropped.response)
    if (decides) return { response: withCookies(found.response, cookies), path: path || '/' }
    missing = kept
    path = following
  }
  return missing
}

/** The cookies of a followed redirect come first, so that the page's own win. */
function withCookies(page: PlainResponse, cookies: readonly string[]): PlainResponse {
  if (cookies.length === 0) return page
  const headers = new Headers([...cookies.map((cookie): [string, string] => ['set-cookie', cookie]), ...page.headers])
  return { status: page.status, headers, body: page.body, url: page.url }
}

/** The target of a redirect, if that is only another spelling of the same page. */
function respelling(exchange: Exchange, found: FoundPage, spellings: readonly string[]): string | undefined {
  const { settings, url } = exchange
  const target = redirectTarget(exchange, found)
  if (!target || settings.isExcluded(target.path)) return undefined
  if (target.url.search !== '' && target.url.search !== pageQuery(url.search)) return undefined
  const path = target.url.pathname === settings.basePath ? '' : target.path
  return spellings.includes(path) || spellings.includes(path.replace(/\/$/, '')) ? path : undefined
}
