import type { HeaderReader } from '../detect/headers.ts'
import { BODY_TIMEOUT } from '../http/body.ts'
import { hasCredentials } from '../http/caching.ts'
import { decompressUnlessFetched } from '../http/codings.ts'
import { Gate } from '../http/gate.ts'
import { type HeaderEditor, isRedirect } from '../http/headers.ts'
import {
  changeHeaders,
  discard,
  type PlainNext,
  type PlainRequest,
  type PlainResponse,
  pageRequestOf,
  type Resume,
  toRequest,
  toResponse,
} from '../http/messages.ts'
import type { Answer, Exchange, Services } from './exchange.ts'
import type { Host, Next, RequestContext } from './host.ts'
import { type Decision, isMarkdownUrl } from './identify/decision.ts'
import { decidingHeaders } from './identify/rules.ts'
import { SiteIndexes } from './indexes/indexes.ts'
import { answerAnnounced } from './negotiate/answer-announced.ts'
import { answerFormatUrl, answerMarkdownUrl, answerNegotiated } from './negotiate/answer-markdown.ts'
import { Conversions } from './negotiate/conversions.ts'
import { createDiscovery } from './negotiate/discovery.ts'
import { pageQuery } from './negotiate/page-query.ts'
import { targetOf, WITHOUT_BODY } from './negotiate/page-request.ts'
import { passOn } from './negotiate/pass-on.ts'
import { report } from './observe/report.ts'
import type { Outcome } from './observe/visit.ts'
import type { AgentlaneOptions } from './options/options.ts'
import { resolveSettings, rootOf, rootPathOf } from './options/settings.ts'
import { policyWarnings } from './policy/check-policy.ts'
import { decide } from './route/decide.ts'
import { routeNamed } from './route/table.ts'

/**
 * The middleware's interface for adapters. `handle` does everything. The other methods split the work into steps, so
 * that a person's request needs no Request or Response object.
 */
export interface Lane {
  handle(request: Request, next: Next, context?: RequestContext): Promise<Response>
  /** `target` is the path, with its query if it has one. The result is undefined if agentlane ignores the request. */
  decide(method: string, target: string, headers: HeaderReader): Decision | undefined
  /** Answers a request whose decision is to intercept. Without `resume`, the visitor's own request goes to `next` too. */
  respond(
    decision: Decision,
    request: Request,
    next: Next,
    context?: RequestContext,
    resume?: Resume,
  ): Promise<Response>
  /**
   * Like `respond`, but without Fetch's objects. The adapter must abort the page requests if the visitor disconnects.
   */
  respondPlainly(
    decision: Decision,
    request: PlainRequest,
    next: PlainNext,
    context?: RequestContext,
    resume?: Resume,
  ): Promise<PlainResponse>
  /** For any other decision: adds to the application's headers just before they go out, and reports the visit. */
  pass(
    decision: Decision,
    status: number,
    headers: HeaderEditor,
    request: () => Request,
    context?: RequestContext,
  ): void
}

/** At most this many pages over 1 MiB are in memory at once, and this many more wait their turn. */
const LARGE_PAGES = 4
const LARGE_PAGES_WAITING = 64

/** The state that the lanes of one middleware share, so that its limits hold however many prefixes it is mounted at. */
export interface SharedServices extends Pick<Services, 'conversions' | 'indexes'> {
  readonly largePages: Gate
}

export function createSharedServices({ workers }: Host): SharedServices {
  return {
    conversions: new Conversions(workers),
    indexes: new SiteIndexes(),
    largePages: new Gate(LARGE_PAGES, LARGE_PAGES_WAITING),
  }
}

export function createLane(
  options?: AgentlaneOptions,
  host: Host = {},
  { conversions, indexes, largePages }: SharedServices = createSharedServices(host),
): Lane {
  const settings = resolveSettings(options, host)
  for (const warning of policyWarnings(settings, rootPathOf(settings))) settings.onError(new Error(warning))
  const discovery = createDiscovery(settings)
  const services: Services = {
    settings,
    discovery,
    vary: decidingHeaders(settings),
    limits: {
      maxBytes: settings.maxHtmlBytes,
      timeout: host.bodyTimeout ?? BODY_TIMEOUT,
      gate: largePages,
    },
    decompress: host.decompress ?? decompressUnlessFetched,
    conversions,
    indexes,
  }

  /** If a stranger is refused a page or finds it gone, the index may be out of date. */
  const watch = ({ path, search, method, headers }: Decision, status: number): void => {
    const isRefused = status === 401 || status === 403 || status === 404 || status === 410 || isRedirect(status)
    if (isRefused && (method === 'GET' || method === 'HEAD') && !hasCredentials(headers)) {
      for (const target of new Set([path, path + pageQuery(search)])) indexes.noteRefusal(target)
    }
  }

  const lane: Lane = {
    decide: (method, target, headers) => decide(settings, method, target, headers),

    pass(decision, status, headers, request, context) {
      watch(decision, status)
      report(settings, decision, discovery(decision, status, headers), request, context)
    },

    async respond(decision, request, next, context, resume) {
      // A person's request is passed on without reading its `signal`, which some servers create only on demand.
      const ask: PlainNext = (page) => next(page === request ? request : pageRequestOf(page, request))
      return toResponse(await lane.respondPlainly(decision, request, ask, context, resume))
    },

    async respondPlainly(decision, request, next, context, resume = resumeThrough(next, request)) {
      const url = new URL(request.url)
      const exchange = { ...services, decision, request, url, root: rootOf(settings, url), resume, next, context }
      const tell = (outcome: Outcome): Promise<void> | undefined =>
        report(settings, decision, outcome, () => toRequest(request), context)
      const { response, outcome } = await answer(exchange).catch(async (error: unknown) => {
        await tell({ isPage: true, format: 'other', status: 500, error })
        throw error
      })
      if (outcome.isPage) watch(decision, outcome.missing ? 404 : response.status)
      await tell(outcome)
      if (decision.method !== 'HEAD' || !response.body) return response
      discard(response)
      return { status: response.status, headers: response.headers, body: null }
    },

    async handle(request, next, context) {
      const decision = lane.decide(request.method, targetOf(request), request.headers)
      return decision ? lane.respond(decision, request, next, context) : next(request)
    },
  }
  return lane
}

/** The default `Resume`, for a host where the visitor's own request goes through `next` like any other. */
function resumeThrough(next: PlainNext, request: PlainRequest): Resume {
  return (changes) => {
    if (!changes) return next(request)
    const headers = changeHeaders(new Headers(request.headers), { ...changes, ...WITHOUT_BODY })
    return next({ url: request.url, method: request.method, headers })
  }
}

async function answer(exchange: Exchange): Promise<Answer> {
  const { decision, discovery, resume } = exchange
  switch (decision.action) {
    case 'markdown':
      if (isMarkdownUrl(decision)) return answerMarkdownUrl(exchange)
      return decision.signal === 'md-suffix' ? answerFormatUrl(exchange) : answerNegotiated(exchange)
    case 'route':
      return routeNamed(decision.route).answer(exchange)
    case 'announce':
      return answerAnnounced(exchange)
    case 'pass':
      return passOn(discovery, decision, await resume())
  }
}
