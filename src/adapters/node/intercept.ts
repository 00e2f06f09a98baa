import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http'
import { isAnonymous } from '../../http/anonymous.ts'
import { plainError } from '../../http/failure.ts'
import type { HeaderEditor } from '../../http/headers.ts'
import { type PlainNext, type PlainRequest, type PlainResponse, type Resume, toRequest } from '../../http/messages.ts'
import { Departure } from '../../node/http/departure.ts'
import { headerReader, plainRequest } from '../../node/http/translate.ts'
import { type Decision, isMarkdownUrl } from '../../serve/identify/decision.ts'
import type { Lane } from '../../serve/lane.ts'
import { isReplaced, withEarlierVary } from '../earlier-headers.ts'
import { type Capture, capture } from './capture.ts'
import { anonymousPeer, peerOf } from './peer.ts'
import { recompress } from './recompress.ts'
import { isReentry, reenter, serverOf } from './reentry.ts'
import { changeRequestHeaders } from './request-headers.ts'
import { beforeHead } from './response-head.ts'

/** A request as any framework on Node's HTTP server has it. */
export interface NodeRequest {
  readonly req: IncomingMessage
  readonly res: ServerResponse
  /** The path and query as the client sent them, before any router cut or rewrote them. */
  readonly target: string
  /** The top of the app, for a request that no server accepted, as in a serverless function or an injected test. */
  readonly app?: () => RequestListener | undefined
  /** The framework's own copy of the request's headers. */
  readonly headers?: () => Headers
  /** The body, where the framework or its body parser keeps it. */
  readonly body?: () => PlainRequest['body']
  /** The app is known to compress its responses. */
  readonly compresses?: boolean
  /** Earlier middleware looks at what later middleware returned, as in Koa. */
  readonly returnsResponses?: boolean
}

/** Requests that an outer instance of the middleware is already answering. */
const captured = new WeakSet<IncomingMessage>()

/**
 * Returns the response to send in place of the app's. If the result is undefined, or resolves to undefined, the adapter
 * lets the request go on. The app's response then gets extra headers, or is captured and replaced as it is written.
 */
export function intercept(lane: Lane, request: NodeRequest): Promise<PlainResponse | undefined> | undefined {
  const { req, res, target } = request
  if (isReentry(req) || captured.has(req)) return undefined
  const decision = lane.decide(req.method ?? '', target, headerReader(req.headers))
  if (!decision) return undefined
  if (decision.intercept) return respond(lane, decision, request)
  beforeHead(res, (status: number, headers: HeaderEditor): void =>
    lane.pass(decision, status, headers, (): Request => toRequest(plainRequest(req, target))),
  )
  return undefined
}

function respond(lane: Lane, decision: Decision, request: NodeRequest): Promise<PlainResponse | undefined> {
  const { req, res, target } = request
  return new Promise((resolve, reject) => {
    const departure = new Departure(res)
    const next = pagesOf(request, departure)
    let held: Capture | undefined
    const resume: Resume = (changes = {}) => {
      if (res.destroyed) throw new Error('the visitor has left')
      captured.add(req)
      held = capture(res, req.method === 'HEAD', changeRequestHeaders(req, changes, request.headers?.()))
      resolve(undefined)
      return held.response
    }
    // With `returnsResponses`, earlier middleware would log the app's 404 for a `.md` URL and not the Markdown that is
    // sent.
    const staysOutside = request.returnsResponses && isMarkdownUrl(decision)
    // A copy, since the app may change the request's own.
    const headers = { ...req.headers }
    const visitor = plainRequest(req, target, { headers, departure, body: request.body })
    lane
      .respondPlainly(
        { ...decision, headers: headerReader(headers) },
        visitor,
        next,
        undefined,
        staysOutside ? undefined : resume,
      )
      .then((answer) => {
        if (held) return held.send(recompress(req, answer, request.compresses))
        for (const name of res.getHeaderNames())
          if (!answer.headers.has(name) && isReplaced(name, answer)) res.removeHeader(name)
        resolve(withEarlierVary(answer, res.getHeader('vary')))
      })
      .catch((error: unknown) => {
        // The framework has already finished with this request, so its error handler cannot be called.
        if (held) held.send(plainError(502, 'The page could not be requested from the app.'))
        // A client that disconnects is not an error of the app. 499 is nginx's status for that, and only logs will see
        // it.
        else if (departure.hasLeft) resolve({ status: 499, headers: new Headers(), body: null })
        else reject(error)
      })
  })
}

/** Sends new requests to the top of the app. */
function pagesOf({ req, app }: NodeRequest, departure: Departure): PlainNext {
  const server = serverOf(req)
  const top: RequestListener | undefined = server ? (...pair) => void server.emit('request', ...pair) : app?.()
  if (!top) {
    throw new Error("agentlane: no Node server accepted this request; wrap the app with 'agentlane' itself instead")
  }
  // The socket is read now: by the time that the index asks, it may have closed.
  const visitor = peerOf(req.socket)
  return (page) => reenter(top, page, isAnonymous(page) ? anonymousPeer(visitor) : visitor, departure)
}
