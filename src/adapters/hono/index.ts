import type { Context, MiddlewareHandler, Next } from 'hono'
import { type PlainRequest, type PlainResponse, type Resume, toResponse } from '../../http/messages.ts'
import { laterBody } from '../../node/http/request-body.ts'
import type { Decision } from '../../serve/identify/decision.ts'
import type { Lane } from '../../serve/lane.ts'
import { targetOf } from '../../serve/negotiate/page-request.ts'
import type { AgentlaneOptions } from '../../serve/options/options.ts'
import { overEarlier } from '../earlier-headers.ts'
import { withChangedHeaders } from '../fetch-headers.ts'
import { isOwnRequest } from '../fetch-reentry.ts'
import { createMounts } from '../mounts.ts'
import { intercept } from '../node/intercept.ts'
import { serverOf } from '../node/reentry.ts'
import { executionContextOf, type HonoApp, pagesOf } from './pages.ts'

export interface HonoOptions extends AgentlaneOptions {
  /** The outermost app. `.md` URLs and the site index need it, except behind a Node or Bun server. */
  app?: HonoApp
}

/**
 * Middleware for Hono. Add it before the routes and any login check.
 *
 * @example
 * app.use(agentlane({ app }))
 */
export function agentlane(options?: HonoOptions): MiddlewareHandler {
  const app = options?.app
  if (app !== undefined && typeof app?.fetch !== 'function') throw new TypeError('app: this is not a Hono app')
  const laneAt = createMounts(options && 'app' in Object(options) ? withoutApp(options) : options)

  return (c: Context, next: Next): Promise<void> => {
    const lane = laneAt(mountOf(c))
    const { incoming: req, outgoing: res } = c.env ?? {}
    // Using Node's own objects saves @hono/node-server from building a real Request, Response and Headers.
    if (req && res && serverOf(req)) {
      const parts = { headers: () => c.req.raw.headers, body: () => bodyOf(c), returnsResponses: true }
      const answer = intercept(lane, { req, res, target: req.url, ...parts })
      return answer ? answer.then((response) => (response ? setResponse(c, response) : next())) : next()
    }
    const request = c.req.raw
    const decision = lane.decide(request.method, targetOf(request), request.headers)
    if (!decision || isOwnRequest(request)) return next()
    if (!decision.intercept) return pass(c, next, lane, decision)
    return respond(c, next, lane, decision, app)
  }
}

function withoutApp({ app: _, ...options }: HonoOptions): AgentlaneOptions {
  return options
}

/** The part of the path that matched before the `/*` of `app.use('/docs/*', …)`, `basePath` or `route`. */
function mountOf({ req }: Context): string {
  const pattern = req.routePath
  if (pattern === '/*' || !pattern.endsWith('/*')) return ''
  const [path = ''] = targetOf(req.raw).split('?', 1)
  return path.split('/', pattern.split('/').length - 1).join('/')
}

/** Hono keeps a body that earlier middleware has read. */
function bodyOf({ req }: Context): PlainRequest['body'] {
  return req.raw.bodyUsed ? laterBody(async () => new Uint8Array(await req.arrayBuffer())) : req.raw.body
}

async function respond(c: Context, next: Next, lane: Lane, decision: Decision, app?: HonoApp): Promise<void> {
  const visitor = c.req.raw
  const earlier = new Headers(c.res.headers)
  const resume: Resume = (changes = {}) =>
    withChangedHeaders(visitor, changes, async (request) => {
      c.req.raw = request
      await next().finally((): void => {
        c.req.raw = visitor
      })
      return c.res
    })
  const { url, method, headers } = visitor
  const request = visitor.bodyUsed ? { url, method, headers, body: bodyOf(c) } : visitor
  const pages = pagesOf(c, decision, resume, app)
  const answer = await lane.respondPlainly(decision, request, pages, executionContextOf(c), resume)
  // Clear the response first, or Hono would copy the headers of the app's response over ours.
  c.res = undefined
  c.res = new Response(null, { headers: earlier })
  c.res = overEarlier(answer, c.res.headers)
}

async function pass(c: Context, next: Next, lane: Lane, decision: Decision): Promise<void> {
  await next()
  if (!c.finalized) return
  const headers = {
    get: (name: string): string | null => c.res.headers.get(name),
    set(name: string, value: string): void {
      try {
        c.res.headers.set(name, value)
      } catch {
        // A fetched response's headers are immutable. This copies it.
        c.header(name, value)
      }
    },
  }
  // Asking Hono for the context costs an exception where there is none, so it is put off until there is work.
  const waitUntil = (work: Promise<unknown>): void => executionContextOf(c)?.waitUntil(work)
  lane.pass(decision, c.res.status, headers, () => c.req.raw, { waitUntil })
}

function setResponse(c: Context, response: PlainResponse): void {
  const hasEarlierHeaders = !c.finalized && !c.res.headers.keys().next().done
  if (hasEarlierHeaders) c.res = overEarlier(response, c.res.headers)
  else {
    // Clear the response first, or Hono would clone ours in order to merge the old one's headers into it.
    c.res = undefined
    c.res = toResponse(response)
  }
}
