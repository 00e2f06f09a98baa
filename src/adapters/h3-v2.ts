import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Decision } from '../serve/decide.ts'
import type { Next } from '../serve/host.ts'
import type { Lane } from '../serve/lane.ts'
import { isAnonymous } from '../serve/site-reader.ts'
import { overEarlier } from './earlier-headers.ts'
import { isOwnRequest, reentering } from './fetch-reentry.ts'
import { type LaneAt, strippedPrefix } from './mounts.ts'
import { intercept } from './node/intercept.ts'
import { serverOf } from './node/reentry.ts'
import { STRANGER_ADDRESS } from './stranger.ts'

/** The parts of h3 2's event that are used. */
export interface Event2 {
  readonly req: Request & { ip?: string; runtime?: { node?: { req: IncomingMessage; res?: ServerResponse } } }
  readonly res: { status?: number; headers: Headers; errHeaders: Headers }
  readonly url: URL
  readonly app?: { fetch: Next }
  waitUntil(work: Promise<unknown>): void
}

/** The middleware in h3 2's form. */
export function handleEvent2(laneAt: LaneAt, event: Event2, next: () => unknown): unknown {
  const request = event.req
  if (isOwnRequest(request)) return next()
  const { req, res } = request.runtime?.node ?? {}
  // On Node, a mount cuts the Request's URL too.
  const target = req?.url ?? request.url.slice(request.url.indexOf('/', 'https://'.length))
  const lane = laneAt(strippedPrefix(target, event.url.pathname + event.url.search))
  const send = async (answer: Promise<Response>): Promise<Response> => overEarlier(await answer, event.res.headers)
  if (req && res && serverOf(req)) {
    const answer = intercept(lane, { req, res, target })
    return answer ? send(answer) : next()
  }
  const decision = lane.decide(request.method, target, request.headers)
  if (!decision) return next()
  if (!decision.intercept) return pass(event, next, lane, decision)
  return send(lane.respond(decision, request, pagesOf(event), event))
}

function pagesOf({ app, req }: Event2): Next {
  if (!app) throw new Error('agentlane: this event belongs to no H3 app; add the middleware with app.use(agentlane())')
  const { ip, runtime } = req
  return reentering((page: Request) =>
    app.fetch(page === req ? page : Object.assign(page, { runtime, ip: isAnonymous(page) ? STRANGER_ADDRESS : ip })),
  )
}

/** A handler's result is not a Response yet, so ours are staged for h3 to add: it appends Vary, and sets others. */
async function pass(event: Event2, next: () => unknown, lane: Lane, decision: Decision): Promise<unknown> {
  const report = (status: number, own?: Headers, staged: Headers = event.res.headers): void => {
    const get = (name: string): string | null | undefined =>
      staged.get(name) ?? (name === 'vary' ? undefined : own?.get(name))
    lane.pass(decision, status, { get, set: staged.set.bind(staged) }, () => event.req, event)
  }
  try {
    const result = await next()
    const { res } = event
    // A Response, or h3's HTTPResponse, as `html` and `redirect` make.
    const { status, headers } =
      Object(result).headers instanceof Headers ? (result as Partial<Response>) : ({} as Partial<Response>)
    if (typeof result === 'symbol') report(404, undefined, res.errHeaders)
    else if (result instanceof Response && result.status >= 400) report(result.status, headers, res.errHeaders)
    else report(status ?? res.status ?? 200, headers)
    return result
  } catch (error) {
    report(Object(error).status ?? 500, undefined, event.res.errHeaders)
    throw error
  }
}
