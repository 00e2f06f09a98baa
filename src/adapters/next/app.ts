import { makePrivate } from '../../http/caching.ts'
import { copyResponse } from '../../http/messages.ts'
import { webUrl } from '../../http/url.ts'
import type { Next, RequestContext } from '../../serve/host.ts'
import type { Decision } from '../../serve/identify/decision.ts'
import { createLane, type Lane } from '../../serve/lane.ts'
import { checkOptions } from '../../serve/options/check-options.ts'
import { DEFAULT_EXCLUDE_PATTERNS } from '../../serve/options/exclude.ts'
import type { AgentlaneOptions } from '../../serve/options/options.ts'
import { resolveSettings, type Settings } from '../../serve/options/settings.ts'
import { withLength } from './file-length.ts'
import { GEO_ROUTE } from './geo-route.ts'
import { withLateStatus } from './late-status.ts'
import { readInternalBaseUrl } from './own-origin.ts'
import { isForVisitor, MARKER, type OwnPage, requestOwnPage } from './page-request.ts'
import { basePath } from './runtime.ts'
import { isHookWanted, ServerHook } from './server-hook.ts'
import type { GeoConfig } from './types.ts'

interface CheckedConfig {
  readonly options: AgentlaneOptions
  readonly internalOrigin?: string
  readonly wantsHook: boolean
}

/** Separates the usual options from those that only Next.js has. Throws one line that names the first wrong one. */
export function readConfig(config: GeoConfig = {}): CheckedConfig {
  const isObject = typeof config === 'object' && config !== null && !Array.isArray(config)
  if (!isObject) throw new TypeError(`options: a value of type ${typeof config} is not an object of options`)
  const { internalBaseUrl, serverHook, ...options } = config
  const internalOrigin = readInternalBaseUrl(internalBaseUrl)
  checkOptions(options)
  return { options, internalOrigin, wantsHook: isHookWanted({ serverHook }) }
}

/** A Next.js app as agentlane sees it. The middleware and the route handlers are each built on one. */
export class NextApp {
  readonly lane: Lane
  readonly settings: Settings
  readonly hook?: ServerHook
  /** Next.js's own server runs this code, and `serverHook` is on, here or through `withGeo`. */
  readonly editsResponses: boolean
  readonly #internalOrigin?: string

  constructor(config: GeoConfig = {}, defaultExcludePaths: readonly string[] = DEFAULT_EXCLUDE_PATTERNS) {
    const { options: given, internalOrigin, wantsHook } = readConfig(config)
    this.#internalOrigin = internalOrigin
    this.editsResponses = wantsHook && Boolean(process.env.__NEXT_PRIVATE_ORIGIN)
    this.hook = wantsHook ? ServerHook.install() : undefined
    const options = { ...given, excludePaths: [...(given.excludePaths ?? defaultExcludePaths), GEO_ROUTE] }
    const host = {
      basePath: basePath(),
      receivedHeaders: (headers: Headers): Iterable<string> =>
        this.hook?.receivedHeaders ?? withoutOwnForwarding(headers),
      // `next start` runs edge middleware in a sandbox that has none of an edge platform's limits.
      maxSubrequests: process.env.__NEXT_PRIVATE_ORIGIN ? Number.POSITIVE_INFINITY : undefined,
    }
    this.settings = resolveSettings(options, host)
    this.lane = createLane(options, host)
  }

  /** Requests a page of this app, and returns its response while the body is still streaming. */
  stream(request: Request): Promise<OwnPage> {
    return requestOwnPage(request, this.#internalOrigin)
  }

  /**
   * Requests a page of this app, and corrects its status if it called notFound() or redirect() after streaming began.
   */
  async page(request: Request): Promise<OwnPage> {
    const { response, renderedPath } = await this.stream(request)
    const url = new URL(request.url)
    const { basePath, maxHtmlBytes } = this.settings
    return { response: await withLateStatus(response, url, { basePath, maxHtmlBytes }), renderedPath }
  }

  /** Tells `onError` why a request could not be answered, unless its visitor left. */
  reportFailure(request: Request, error: unknown): void {
    if (!request.signal.aborted) this.settings.onError(error)
  }

  /** Answers an intercepted request, which `visitorRequest` made. */
  async respond(decision: Decision, request: Request, next: Next, context?: RequestContext): Promise<Response> {
    let pageHeaders = new Headers()
    const ask = async (pageRequest: Request): Promise<Response> => {
      const page = await next(pageRequest)
      if (isForVisitor(pageRequest) && pageRequest.url === request.url) pageHeaders = new Headers(page.headers)
      const wantsRange = decision.action === 'markdown' && request.headers.has('range') && isForVisitor(pageRequest)
      return wantsRange ? withLength(page, this.settings.maxHtmlBytes) : page
    }
    const answer = await this.lane.respond(decision, request, ask, context)
    const response = copyResponse(answer)
    // The CDN headers that `headers()` in next.config sets for this URL cannot be removed, so they are overridden.
    if (response.headers.get('cache-control')?.startsWith('private')) {
      for (const name of sharedCacheHeaders(pageHeaders)) {
        if (!response.headers.has(name)) response.headers.set(name, 'no-store')
      }
    }
    return response
  }
}

/**
 * The request's header names, without the X-Forwarded-* that Next.js's server adds by itself. Those are recognised by a
 * loopback address and a forwarded host that equals Host.
 */
function withoutOwnForwarding(headers: Headers): string[] {
  const isLocal = /^(?:::1|(?:::ffff:)?127\.[\d.]+)$/.test(headers.get('x-forwarded-for') ?? '')
  const areOwn = isLocal && headers.get('x-forwarded-host') === headers.get('host')
  return [...headers.keys()].filter((name) => !(areOwn && /^x-forwarded-(?:for|host|port|proto)$/.test(name)))
}

function sharedCacheHeaders(headers: Headers): string[] {
  const kept = new Headers(headers)
  makePrivate(kept)
  return [...headers.keys()].filter((name) => !kept.has(name))
}

/** The visitor's request for `target`, at the address that they used: Next.js puts the server's own in `url`. */
export function visitorRequest(request: Request, target: string): Request {
  const { url, method, headers: given, signal } = request
  const { protocol, origin } = new URL(url)
  const host = /^[\w.:[\]-]+$/.exec(given.get('host') ?? '')?.[0]
  const headers = new Headers(given)
  headers.set(MARKER, 'visitor')
  const init = { method, headers, signal, body: request.body, duplex: 'half' }
  return new Request(((host && webUrl(`${protocol}//${host}`)?.origin) || origin) + target, init)
}
