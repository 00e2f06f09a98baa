import { browserRequestKind } from '../../detect/browser.ts'
import type { HeaderEditor } from '../../http/headers.ts'
import type { RequestContext } from '../../serve/host.ts'
import type { Decision } from '../../serve/identify/decision.ts'
import { mayBePage } from '../../site/paths.ts'
import { NextApp, visitorRequest } from './app.ts'
import { nextResponse } from './runtime.ts'
import { triage } from './triage.ts'
import type { GeoConfig, NextFetchEvent, NextRequest, NextResponse } from './types.ts'

// biome-ignore lint/suspicious/noConfusingVoidType: Next.js's own type lets middleware return nothing
type MiddlewareResult = Response | null | undefined | void

/** The app's own middleware, in the form that Next.js takes. */
export type OwnMiddleware = (
  request: NextRequest,
  event: NextFetchEvent,
) => MiddlewareResult | Promise<MiddlewareResult>

/**
 * Middleware for `proxy.ts` or `middleware.ts`. Your own goes in the second argument: it runs for every request that
 * reaches the app, and so guards a page's Markdown as it guards the page.
 *
 * @example
 * export default agentlane()
 */
export function agentlane(
  options?: GeoConfig,
  own?: OwnMiddleware,
): (request: NextRequest, event?: NextFetchEvent) => Promise<NextResponse> {
  const app = new NextApp(options)
  if (own !== undefined && typeof own !== 'function') {
    throw new TypeError(`agentlane(options, middleware): the middleware is of type ${typeof own}, not a function`)
  }
  let isStarting = true

  return async (request, event) => {
    // A login check that was given here would never run.
    if (typeof event === 'function') throw new TypeError('Give your own middleware as agentlane(options, middleware)')
    const toApp = async (): Promise<NextResponse> => {
      const result = await own?.(request, event as NextFetchEvent)
      return nextResponse(result?.body ?? null, result ?? { headers: { 'x-middleware-next': '1' } })
    }
    const found = triage(app, request)
    if (!found) return toApp()
    if ('refusal' in found) return nextResponse(found.refusal.body, found.refusal)
    const { decision, target } = found
    const visitor = (): Request => visitorRequest(request, target)
    // Next.js starts listening before it loads its config and middleware, so the hook misses the first requests. A
    // cache may keep such a page for long, so it is requested and relayed here, which lets its headers be set.
    const isRelayed = isStarting && app.editsResponses && !app.hook?.reachesResponse && isLikelyPage(decision)
    if (!decision.intercept && !isRelayed) return withDiscovery(app, decision, await toApp(), visitor, event)
    try {
      return await intercept(app, decision, visitor(), request.url, event)
    } catch (error) {
      app.reportFailure(request, error)
      return toApp()
    } finally {
      if (isRelayed) isStarting = false
    }
  }
}

const isLikelyPage = ({ path, headers }: Decision): boolean =>
  mayBePage(path) && browserRequestKind(headers) !== 'subresource'

async function intercept(
  app: NextApp,
  decision: Decision,
  visitor: Request,
  serverUrl: string,
  context?: RequestContext,
): Promise<NextResponse> {
  const isForPerson = decision.action === 'announce' || decision.action === 'pass'
  const next = async (request: Request): Promise<Response> =>
    (await (isForPerson ? app.stream(request) : app.page(request))).response
  const response = await app.respond(decision, visitor, next, context)
  const location = response.headers.get('location')
  if (location !== null) {
    // Middleware must give an absolute Location, and Next.js then strips its own origin. A server bound to 127.0.0.1 or
    // ::1 calls itself localhost in `request.url`, and fails to recognise that origin. The hook restores the exact
    // value.
    const isRenamed = /\/\/(?:127\.|\[::1\])/.test(process.env.__NEXT_PRIVATE_ORIGIN ?? '')
    response.headers.set('location', new URL(location, isRenamed ? visitor.url : serverUrl).href)
    app.hook?.beforeHeaders(response, (_, sent) => sent.set('location', location))
  }
  return nextResponse(response.body, response)
}

/** Adds Vary and Link. With the hook they go on the real response. Without it, the response is assumed to be HTML. */
function withDiscovery(
  { lane, hook }: NextApp,
  decision: Decision,
  response: NextResponse,
  visitor: () => Request,
  context?: RequestContext,
): NextResponse {
  const { status, headers } = response
  if (!headers.has('x-middleware-next') && !headers.has('x-middleware-rewrite')) {
    lane.pass(decision, status, headers, visitor, context)
    return response
  }
  // A server that outlives its responses needs no waitUntil, and Next.js may refuse one that late.
  if (hook?.beforeHeaders(response, (sent, editor) => lane.pass(decision, sent, editor, visitor))) return response
  if (isLikelyPage(decision)) {
    const asHtml: HeaderEditor = {
      get: (name) => (name === 'content-type' ? 'text/html' : headers.get(name)),
      set: (name, value) => headers.set(name, value),
    }
    lane.pass(decision, status, asHtml, visitor, context)
  }
  return response
}
