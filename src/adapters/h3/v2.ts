import type { IncomingMessage, ServerResponse } from 'node:http'
import { isAnonymous, STRANGER_ADDRESS } from '../../http/anonymous.ts'
import { type PlainResponse, type Resume, toResponse } from '../../http/messages.ts'
import type { Next } from '../../serve/host.ts'
import type { Decision } from '../../serve/identify/decision.ts'
import type { Lane } from '../../serve/lane.ts'
import { targetOf } from '../../serve/negotiate/page-request.ts'
import { isReplaced, overEarlier, withEarlierVary } from '../earlier-headers.ts'
import { withChangedHeaders } from '../fetch-headers.ts'
import { isOwnRequest, reentering } from '../fetch-reentry.ts'
import { type LaneAt, strippedPrefix } from '../mounts.ts'
import { intercept } from '../node/intercept.ts'
import { serverOf } from '../node/reentry.ts'
import { headOf, responseOf, type StagedResponse } from './result.ts'

/** The parts of h3 2's event that are used. */
export interface Event2 {
  req: Request & { ip?: string; runtime?: { node?: { req: IncomingMessage; res?: ServerResponse } } }
  readonly res: StagedResponse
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
  const target = req?.url ?? targetOf(request)
  const lane = laneAt(strippedPrefix(target, event.url.pathname + event.url.search))
  if (req && res && serverOf(req)) {
    const parts = { headers: () => request.headers, body: () => request.body, returnsResponses: true }
    const answer = intercept(lane, { req, res, target, ...parts })
    return answer ? answer.then((response) => (response ? overEarlier(response, event.res.headers) : next())) : next()
  }
  const decision = lane.decide(request.method, target, request.headers)
  if (!decision) return next()
  return decision.intercept ? respond(event, next, lane, decision) : pass(event, next, lane, decision)
}

async function respond(event: Event2, next: () => unknown, lane: Lane, decision: Decision): Promise<unknown> {
  const { req: visitor, res } = event
  const earlier = new Headers(res.headers)
  let own: { result: unknown; response: PlainResponse; isOpaque: boolean } | undefined
  const resume: Resume = (changes = {}) =>
    withChangedHeaders(visitor, changes, async (request) => {
      const { ip, runtime, context, waitUntil } = visitor as Event2['req'] & Record<'context' | 'waitUntil', unknown>
      event.req = request === visitor ? visitor : Object.assign(request, { ip, runtime, context, waitUntil })
      const result = await settled(next)
      event.req = visitor
      own = { result, ...responseOf(res, result) }
      return own.response
    })
  const answer = await lane.respond(decision, visitor, pagesOf(event), event, resume)
  if (!own) return overEarlier(answer, res.headers)
  if (own.isOpaque && answer.status === own.response.status && isSameType(answer, own.response)) {
    if (own.result instanceof Error) throw own.result
    return own.result
  }
  // The headers that the app staged are already in the answer, or belong to a response that is not sent.
  for (const staged of [res.headers, res.errHeaders]) {
    for (const name of [...staged.keys()]) {
      if (!earlier.has(name) || isReplaced(name, answer)) staged.delete(name)
    }
  }
  return toResponse(withEarlierVary(answer, earlier.get('vary')))
}

const isSameType = (a: PlainResponse, b: PlainResponse): boolean =>
  a.headers.get('content-type') === b.headers.get('content-type')

/** What the rest of the app returns, or the Error that it throws. */
async function settled(next: () => unknown): Promise<unknown> {
  try {
    return await next()
  } catch (error) {
    if (error instanceof Error) return error
    throw error
  }
}

function pagesOf({ app, req }: Event2): Next {
  if (!app) throw new Error('agentlane: this event belongs to no H3 app; add the middleware with app.use(agentlane())')
  const { ip } = req
  // Node's request and response are left out. They are the visitor's, and a handler would write the page straight to
  // them.
  const runtime = { ...req.runtime, node: undefined }
  return reentering((page: Request) =>
    app.fetch(page === req ? page : Object.assign(page, { runtime, ip: isAnonymous(page) ? STRANGER_ADDRESS : ip })),
  )
}

/** A handler's result is not a Response yet, so our headers are staged for h3 to add. */
async function pass(event: Event2, next: () => unknown, lane: Lane, decision: Decision): Promise<unknown> {
  const stage = (result: unknown): void => {
    const { status, own, staged } = headOf(event.res, result)
    // h3 appends a staged Vary to the response's own, and sets any other header over it.
    const get = (name: string): string | null | undefined =>
      staged.get(name) ?? (name === 'vary' ? null : own?.get(name))
    lane.pass(decision, status, { get, set: staged.set.bind(staged) }, () => event.req, event)
  }
  try {
    const result = await next()
    stage(result)
    return result
  } catch (error) {
    stage(error instanceof Error ? error : new Error())
    throw error
  }
}
