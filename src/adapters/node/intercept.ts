import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http'
import type { Decision } from '../../serve/decide.ts'
import type { HeaderEditor } from '../../serve/headers.ts'
import type { Lane } from '../../serve/lane.ts'
import { isAnonymous } from '../../serve/site-reader.ts'
import { withEarlierVary } from '../earlier-headers.ts'
import { peersOf } from './peer.ts'
import { isReentry, reenter, serverOf } from './reentry.ts'
import { beforeHead } from './response-head.ts'
import { headerReader, toRequest } from './translate.ts'

/** A request as any framework on Node's HTTP server has it. */
export interface Arrival {
  readonly req: IncomingMessage
  readonly res: ServerResponse
  /** The path and query as the client sent them, before any router cut or rewrote them. */
  readonly target: string
  /** The top of the app, for a request that no server accepted, as in a serverless function or an injected test. */
  readonly app?: () => RequestListener | undefined
}

/** The response to send in place of the app's. Undefined: let the app answer; its headers are added to on the way. */
export function intercept(lane: Lane, arrival: Arrival): Promise<Response> | undefined {
  const { req, res, target } = arrival
  const decision = lane.decide(req.method ?? '', target, headerReader(req.headers))
  if (!decision || isReentry(req)) return undefined
  if (decision.intercept) return respond(lane, decision, arrival)
  beforeHead(res, (status: number, headers: HeaderEditor): void =>
    lane.pass(decision, status, headers, (): Request => toRequest(req, target)),
  )
  return undefined
}

async function respond(lane: Lane, decision: Decision, { req, res, target, app }: Arrival): Promise<Response> {
  const server = serverOf(req)
  const top: RequestListener | undefined = server ? (...pair) => void server.emit('request', ...pair) : app?.()
  if (!top) {
    throw new Error("agentlane: no Node server accepted this request; wrap the app with 'agentlane' itself instead")
  }
  const { visitor, stranger } = peersOf(req.socket)
  const left = new AbortController()
  if (res.destroyed) left.abort()
  res.once('close', (): void => void (res.writableFinished || left.abort()))
  try {
    const response = await lane.respond(decision, toRequest(req, target, left.signal), (page: Request) =>
      reenter(top, page, isAnonymous(page) ? stranger : visitor),
    )
    return withEarlierVary(response, res.getHeader('vary'))
  } catch (error) {
    // A client that left is no error of the app's. The status is nginx's for it, and only logs will see it.
    if (left.signal.aborted) return new Response(null, { status: 499 })
    throw error
  }
}
