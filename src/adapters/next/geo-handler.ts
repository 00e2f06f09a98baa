import { makePrivate } from '../../http/caching.ts'
import { errorResponse } from '../../http/failure.ts'
import { type Decision, isMarkdownUrl } from '../../serve/identify/decision.ts'
import { withoutFormat } from '../../serve/negotiate/page-query.ts'
import { DEFAULT_EXCLUDE_PATHS } from '../../serve/options/exclude.ts'
import { pathMatcher } from '../../site/path-patterns.ts'
import { markdownPath } from '../../site/paths.ts'
import { namesInUse } from '../option-names.ts'
import { NextApp, readConfig, visitorRequest } from './app.ts'
import { authoredPage } from './authored-page.ts'
import { CHANGING_HTML, misplacedOptionWarnings, OPTIONS_HEADER } from './geo-options.ts'
import { type GeoCall, isSitePath, readGeoCall } from './geo-route.ts'
import { PageFiles } from './page-files.ts'
import { isForVisitor, MARKER } from './page-request.ts'
import { RecentPageFiles } from './recent-page-files.ts'
import { nextResponse } from './runtime.ts'
import type { GeoConfig, NextResponse } from './types.ts'

type GeoRouteHandler = (request: Request) => Promise<NextResponse>

/**
 * The route behind `createGeoMiddleware`: it serves the page.md beside a page, else the converted page.
 * With the option `mcp` or `policy`, export `POST` and `DELETE` too.
 *
 * @example
 * // app/api/geo/route.ts
 * export const { GET } = createGeoHandler()
 */
export function createGeoHandler(config?: GeoConfig): Record<'GET' | 'POST' | 'DELETE', GeoRouteHandler> {
  // Checks the options as they were given, before `markdown` is replaced.
  const { markdown, excludePaths } = readConfig(config).options
  const isClosedToCallers = pathMatcher(excludePaths ?? DEFAULT_EXCLUDE_PATHS)
  const files = new PageFiles()
  const recent = new RecentPageFiles()
  // Only the middleware applies the default `excludePaths`, because its own list may have replaced them.
  const app = new NextApp(
    { ...config, markdown: async (path, request) => (await markdown?.(path, request)) ?? recent.get(request, path) },
    [],
  )
  const { basePath, onError } = app.settings
  for (const name of CHANGING_HTML) {
    if (app.settings[name]) onError(new Error(`${name}: no effect, as createGeoHandler sees no HTML; use agentlane()`))
  }
  let hasComparedOptions = false

  function compareOptions({ headers }: Request): void {
    const names = headers.get(OPTIONS_HEADER)
    if (hasComparedOptions || names === null) return
    hasComparedOptions = true
    for (const warning of misplacedOptionWarnings(names.match(/\w+/g) ?? [], namesInUse(config))) {
      onError(new Error(warning))
    }
  }

  async function answer(request: Request): Promise<Response> {
    compareOptions(request)
    const call = withoutOwnClaims(readGeoCall(request, basePath), basePath)
    const target = call.asked ?? call.path
    if (target === undefined) return errorResponse(400, 'path: name the page, as in ?path=/pricing')
    if (!isSitePath(target)) return errorResponse(400, 'path: this is not a path of this site, such as /pricing')
    const decision = request.headers.has(MARKER) ? undefined : decisionFor(app, request, call, target)
    if (!decision || (call.isDirect && [decision.path, decision.path.replace(/\.md$/, '')].some(isClosedToCallers))) {
      return errorResponse(404, 'This path is excluded.')
    }

    const visitor = visitorRequest(request, call.asked ?? basePath + decision.path + decision.search)
    const response = await app.respond(decision, visitor, async (pageRequest) => {
      const { response: page, authored } = await authoredPage(app, files, pageRequest)
      const owner = isForVisitor(pageRequest) ? visitor : pageRequest
      const path = new URL(pageRequest.url).pathname.slice(basePath.length) || '/'
      recent.set(owner, path, authored?.body)
      return page
    })
    if (call.isAmbiguous) makePrivate(response.headers)
    return response
  }

  const handle: GeoRouteHandler = async (request) => {
    const answered = await answer(request).catch((error: unknown) => {
      app.reportFailure(request, error)
      return errorResponse(502, 'The page could not be read.')
    })
    const response = nextResponse(answered.body, answered)
    // Next.js lets `headers()` in next.config win over a route's headers, which would make private Markdown public.
    app.hook?.beforeHeaders(response, (_, sent) => {
      for (const [name, value] of answered.headers) if (!NOT_RESTATED.test(name)) sent.set(name, value)
    })
    return response
  }
  return { GET: handle, POST: handle, DELETE: handle }
}

/** Next.js merges these, or works them out itself. */
const NOT_RESTATED = /^(?:set-cookie|vary|content-length)$/

/**
 * A gateway in front of Next.js's own server guards paths, and a direct call to this route has passed none of its
 * checks. So such a call may not claim to be a request that the middleware rewrote.
 */
function withoutOwnClaims(call: GeoCall, basePath: string): GeoCall {
  if (!call.isDirect || call.asked === undefined || !process.env.__NEXT_PRIVATE_ORIGIN) return call
  return {
    ...call,
    asked: undefined,
    path: call.asked.startsWith(basePath) ? call.asked.slice(basePath.length) || '/' : '',
  }
}

/**
 * Reconstructs the middleware's decision, which depends on its own options. A call that names only a page is treated as
 * a request for the page's `.md` URL.
 */
function decisionFor(
  { lane, settings }: NextApp,
  request: Request,
  call: GeoCall,
  target: string,
): Decision | undefined {
  const decision = lane.decide(request.method, call.asked ?? settings.basePath + target, request.headers)
  if (!decision || isMarkdownUrl(decision)) return decision
  // The route's own URL is a second name for a page, so it gets the same access checks as a `.md` URL.
  if (call.asked === undefined) {
    if (decision.action === 'route') return undefined
    const [path, search] = [markdownPath(decision.path), withoutFormat(decision.search)]
    return { ...decision, action: 'markdown', intercept: true, signal: 'md-suffix', path, search }
  }
  if (decision.action === 'route' || decision.signal === 'md-suffix') return decision
  const signal = call.signal === 'user-agent' ? call.signal : 'accept-header'
  return { ...decision, action: 'markdown', intercept: true, signal }
}
