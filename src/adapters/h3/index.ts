import type { IncomingMessage, ServerResponse } from 'node:http'
import type { PlainResponse } from '../../http/messages.ts'
import { requestBody } from '../../node/http/request-body.ts'
import { sendResponse } from '../../node/http/send-response.ts'
import type { AgentlaneOptions } from '../../serve/options/options.ts'
import { createMounts, type LaneAt, strippedPrefix } from '../mounts.ts'
import { intercept } from '../node/intercept.ts'
import { serverOf } from '../node/reentry.ts'
import { installInNitro, type NitroApp } from './nitro.ts'
import { type Event2, handleEvent2 } from './v2.ts'

/** Its types are structural, as one function serves h3 1, h3 2 and Nitro. */
export type H3Middleware = (eventOrNitro: object, next?: () => unknown) => unknown

interface Event1 {
  readonly node: { req: IncomingMessage & { originalUrl?: string }; res: ServerResponse }
  readonly context: { nitro?: unknown }
  readonly headers: Headers
}

/** Where h3's `readBody` keeps what it read. */
const RAW_BODY = Symbol.for('h3RawBody')

/**
 * Middleware for h3 1 and 2, to add before the routes and any login check. For Nuxt it is a server plugin.
 *
 * @example
 * app.use(agentlane())
 * export default agentlane() // server/plugins/agentlane.ts
 */
export function agentlane(options?: AgentlaneOptions): H3Middleware {
  const laneAt = createMounts(options)
  const handler: H3Middleware = (given: object, next?: () => unknown): unknown => {
    if (next) return handleEvent2(laneAt, given as Event2, next)
    return 'h3App' in given ? installInNitro(given as NitroApp, laneAt, handler) : handleEvent1(laneAt, given as Event1)
  }
  // h3 before 1.15 warns of a handler without this mark.
  return Object.assign(handler, { __is_handler__: true })
}

function handleEvent1(laneAt: LaneAt, event: Event1): Promise<void> | undefined {
  const { req, res } = event.node
  // A request without a server is either Nitro calling itself, or one that the `localFetch` wrapper has already seen.
  if (event.context.nitro && !serverOf(req)) return undefined
  const { url = '/', originalUrl: target = url } = req
  const answer = intercept(laneAt(strippedPrefix(target, url)), {
    req,
    res,
    target,
    headers: () => event.headers,
    body: () => requestBody(req, Reflect.get(req, RAW_BODY)),
  })
  return answer?.then((response?: PlainResponse) => response && sendResponse(res, response))
}
