import { IncomingMessage, type RequestListener, type ServerResponse } from 'node:http'
import { Readable } from 'node:stream'
import { isAnonymous } from '../../http/anonymous.ts'
import { hasNoBody } from '../../http/headers.ts'
import { isStream, type PlainRequest, type PlainResponse, toRequest } from '../../http/messages.ts'
import type { Decision } from '../../serve/identify/decision.ts'
import type { Lane } from '../../serve/lane.ts'
import { targetOf } from '../../serve/negotiate/page-request.ts'
import { Departure } from '../http/departure.ts'
import { bodyOf, headerReader, plainRequest, toHeaderRecord, toHeaders } from '../http/translate.ts'
import type { Log } from './log.ts'
import { type Origin, type OriginResponse, refusal } from './origin.ts'
import { compressed, editor, send } from './send.ts'

const hasBody = ({ headers }: IncomingMessage): boolean =>
  headers['transfer-encoding'] !== undefined || Number(headers['content-length']) > 0

/** A request made by agentlane has its body in bytes, or none. The visitor's own body is streamed. */
function bodyFor({ body }: PlainRequest, req: IncomingMessage): Readable | undefined {
  if (body instanceof Uint8Array) return Readable.from([body])
  return body && hasBody(req) ? req : undefined
}

/** Answers each request from the origin, through the lane. `timeout` is how long a response may stall. */
export function createHandler(lane: Lane, origin: Origin, log: Log, timeout: number): RequestListener {
  // Load Node's Fetch classes now. It loads them on first use, which would stall all requests when the first agent
  // arrives.
  new Response()

  async function pass(
    req: IncomingMessage,
    res: ServerResponse,
    target: string,
    decision?: Decision,
  ): Promise<OriginResponse> {
    const { method = 'GET', headers } = req
    const startedAt = decision ? 0 : performance.now()
    const response = await origin.answer({
      method,
      target,
      headers,
      visitor: req,
      body: hasBody(req) ? req : undefined,
      onAbort: (abort) => res.once('close', abort),
    })
    if (response.error && !res.destroyed) log.warning(response.error)
    if (decision) lane.pass(decision, response.status, editor(response), () => toRequest(plainRequest(req, target)))
    else log.other(req, target, response.status, startedAt)
    return response
  }

  /**
   * The lane's `next`. A request for the index may outlive the visitor's connection, and carries none of their data.
   */
  async function askOrigin(request: PlainRequest, req: IncomingMessage, departure: Departure): Promise<PlainResponse> {
    const visitor = isAnonymous(request) ? undefined : req
    const isHead = request.method === 'HEAD'
    const { status, headers, body, error } = await origin.answer({
      method: request.method,
      target: targetOf(request),
      headers: Object.fromEntries(request.headers),
      visitor,
      body: request.method === 'GET' || isHead ? undefined : bodyFor(request, req),
      onAbort: (abort) => departure.onAbort(request, abort),
    })
    if (error && visitor && !departure.hasLeft) log.warning(error)
    // Draining a redirect or an error that has fully arrived keeps the connection reusable. Cancelling it would not.
    const hasArrived = isHead || (status >= 300 && body instanceof IncomingMessage && body.complete)
    const content = body instanceof Readable ? bodyOf(body, status, hasArrived) : body
    return { status, headers: toHeaders(headers), body: isHead || hasNoBody(status) ? null : (content ?? null) }
  }

  async function intercept(
    req: IncomingMessage,
    res: ServerResponse,
    target: string,
    decision: Decision,
  ): Promise<OriginResponse> {
    const departure = new Departure(res)
    const next = (request: PlainRequest): Promise<PlainResponse> => askOrigin(request, req, departure)
    const { status, headers, body } = await lane.respondPlainly(decision, plainRequest(req, target), next)
    return compressed(req, {
      status,
      headers: toHeaderRecord(headers),
      body: isStream(body) ? Readable.fromWeb(body as Parameters<typeof Readable.fromWeb>[0]) : (body ?? undefined),
    })
  }

  return (req, res) => {
    // A proxy must accept a whole URL as the target (RFC 9112, section 3.2.2). Only its path is used.
    const target = (req.url ?? '/').replace(/^https?:\/\/[^/?#]*\/?/i, '/')
    if (target[0] !== '/') return send(req, res, refusal(400, 'The target is not a path.'), timeout)
    const decision = lane.decide(req.method ?? '', target, headerReader(req.headers))
    const response = decision?.intercept ? intercept(req, res, target, decision) : pass(req, res, target, decision)
    response
      .then((answer) => send(req, res, answer, timeout))
      .catch((error: unknown) => {
        log.warning(error)
        if (res.headersSent) res.destroy()
        else send(req, res, refusal(500, 'The request could not be answered.'), timeout)
      })
  }
}
