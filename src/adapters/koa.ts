import { Readable } from 'node:stream'
import type { Context, Middleware, Next } from 'koa'
import type { AgentlaneOptions } from '../serve/options.ts'
import { createMounts, strippedPrefix } from './mounts.ts'
import { intercept } from './node/intercept.ts'
import { toHeaderRecord } from './node/translate.ts'

/**
 * Middleware for Koa. Add it before the routes and any login check.
 *
 * @example
 * app.use(agentlane())
 */
export function agentlane(options?: AgentlaneOptions): Middleware {
  const laneAt = createMounts(options)
  return (ctx: Context, next: Next): Promise<void> => {
    const { req, res, originalUrl: target } = ctx
    const answer = intercept(laneAt(strippedPrefix(target, ctx.url)), {
      req,
      res,
      target,
      app: () => ctx.app.callback(),
    })
    return answer ? answer.then((response: Response) => setResponse(ctx, response)) : next()
  }
}

function setResponse(ctx: Context, response: Response): void {
  // Koa takes a null body for a 204, and gives any other a type.
  ctx.body = Readable.from(response.body ?? [], { objectMode: false })
  ctx.remove('content-type')
  ctx.status = response.status
  ctx.set(toHeaderRecord(response.headers) as Record<string, string | string[]>)
}
