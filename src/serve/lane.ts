import type { HeaderReader } from '../detect/headers.ts'
import { answerAnnounced } from './answer-announced.ts'
import { answerIndex } from './answer-index.ts'
import { answerMarkdownUrl, answerNegotiated } from './answer-markdown.ts'
import { BODY_TIMEOUT } from './body.ts'
import { Conversions } from './conversions.ts'
import { type Decision, decide, decidingHeaders } from './decide.ts'
import { createDiscovery } from './discovery.ts'
import type { Answer, Exchange, Services } from './exchange.ts'
import { Gate } from './gate.ts'
import type { HeaderEditor } from './headers.ts'
import type { Host, Next, RequestContext } from './host.ts'
import { SiteIndexes } from './indexes.ts'
import { discard, type PlainNext, type PlainRequest, type PlainResponse, toRequest, toResponse } from './messages.ts'
import type { AgentlaneOptions } from './options.ts'
import { targetOf } from './page-request.ts'
import { passOn } from './pass-on.ts'
import { resolveSettings, rootOf } from './settings.ts'
import { type Outcome, report } from './visit.ts'

/** The rules, for an adapter: whole in `handle`, or in steps that spare a person's request any Request or Response. */
export interface Lane {
  handle(request: Request, next: Next, context?: RequestContext): Promise<Response>
  /** `target` is the path, with its query if it has one. Undefined: the request is not ours. */
  decide(method: string, target: string, headers: HeaderReader): Decision | undefined
  /** Answers a request whose decision is to intercept. */
  respond(decision: Decision, request: Request, next: Next, context?: RequestContext): Promise<Response>
  /** The same without Fetch's objects. Giving up the visitor's page requests when they leave is then the adapter's job. */
  respondPlainly(
    decision: Decision,
    request: PlainRequest,
    next: PlainNext,
    context?: RequestContext,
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

export function createLane(options?: AgentlaneOptions, host: Host = {}): Lane {
  const settings = resolveSettings(options, host)
  const discovery = createDiscovery(settings)
  const services: Services = {
    settings,
    discovery,
    vary: decidingHeaders(settings),
    limits: {
      maxBytes: settings.maxHtmlBytes,
      timeout: host.bodyTimeout ?? BODY_TIMEOUT,
      gate: new Gate(LARGE_PAGES, LARGE_PAGES_WAITING),
    },
    conversions: new Conversions(host.workers),
    indexes: new SiteIndexes(),
  }

  const lane: Lane = {
    decide: (method, target, headers) => decide(settings, method, target, headers),

    pass(decision, status, headers, request, context) {
      report(settings, decision, discovery(decision, status, headers), request, context)
    },

    async respond(decision, request, next, context) {
      // A person's request goes on without a look at its signal, which some servers make only on demand.
      const ask: PlainNext = (page) =>
        next(page === request ? request : toRequest(page, { redirect: 'manual', signal: request.signal }))
      return toResponse(await lane.respondPlainly(decision, request, ask, context))
    },

    async respondPlainly(decision, request, next, context) {
      const url = new URL(request.url)
      const exchange = { ...services, decision, request, url, root: rootOf(settings, url), next, context }
      const tell = (outcome: Outcome): Promise<void> | undefined =>
        report(settings, decision, outcome, () => toRequest(request), context)
      const { response, outcome } = await answer(exchange).catch(async (error: unknown) => {
        await tell({ isPage: true, format: 'other', status: 500, error })
        throw error
      })
      await tell(outcome)
      if (decision.method === 'GET' || !response.body) return response
      discard(response)
      return new Response(null, response)
    },

    async handle(request, next, context) {
      const decision = lane.decide(request.method, targetOf(request), request.headers)
      return decision ? lane.respond(decision, request, next, context) : next(request)
    },
  }
  return lane
}

async function answer(exchange: Exchange): Promise<Answer> {
  const { decision, discovery, request, next } = exchange
  switch (decision.action) {
    case 'markdown':
      return decision.signal === 'md-suffix' ? answerMarkdownUrl(exchange) : answerNegotiated(exchange)
    case 'index':
      return answerIndex(exchange)
    case 'announce':
      return answerAnnounced(exchange)
    case 'pass':
      return passOn(discovery, decision, await next(request))
  }
}
