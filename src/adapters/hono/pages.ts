// How a Hono middleware requests a page on runtimes other than Node. Hono gives it no reference to the app, and its
// `next` runs the routes of one path, once.
import type { Context, ExecutionContext } from 'hono'
import { isAnonymous, STRANGER_ADDRESS } from '../../http/anonymous.ts'
import { type PlainNext, pageRequestOf, type Resume, toResponse } from '../../http/messages.ts'
import type { Next } from '../../serve/host.ts'
import type { Decision } from '../../serve/identify/decision.ts'
import { reentering, reenteringByTicket } from '../fetch-reentry.ts'

export interface HonoApp {
  fetch(request: Request, env?: never, executionCtx?: ExecutionContext): Response | Promise<Response>
}

interface BunServer {
  fetch: Next
  requestIP(request: Request): unknown
}

const isBunServer = (env: unknown): env is BunServer => typeof (env as BunServer | undefined)?.requestIP === 'function'

/** The best way to the app's pages: the app itself, Bun's server, or the routes that this request matched. */
export function pagesOf(c: Context, decision: Decision, resume: Resume, app?: HonoApp): PlainNext {
  const server = isBunServer(c.env) ? reenteringByTicket(c.env) : undefined
  const next = app
    ? reentering((page: Request) => app.fetch(page, envFor(c, page) as never, executionContextOf(c)))
    : (server ?? ownPathOnly(c, decision, resume))
  return (page) => next(pageRequestOf(page, c.req.raw))
}

/** Hono's getter throws where the platform gave none. */
export function executionContextOf(c: Context): ExecutionContext | undefined {
  try {
    return c.executionCtx
  } catch {
    return undefined
  }
}

/** Bun and Deno tell the client's address through `env`. */
function envFor({ env, req }: Context, page: Request): unknown {
  const anonymous = isAnonymous(page)
  if (isBunServer(env)) {
    const address = anonymous ? { address: STRANGER_ADDRESS, family: 'IPv4', port: 0 } : env.requestIP(req.raw)
    return new Proxy(env, {
      get(server: BunServer, name: string | symbol): unknown {
        const value = name === 'requestIP' ? (): unknown => address : Reflect.get(server, name)
        return typeof value === 'function' ? value.bind(server) : value
      },
    })
  }
  if (!anonymous || !env?.remoteAddr) return env
  return { ...env, remoteAddr: { transport: 'tcp', hostname: STRANGER_ADDRESS, port: 0 } }
}

/** Without the app, only the path of the visitor's own request can be asked for. */
function ownPathOnly(c: Context, decision: Decision, resume: Resume): Next {
  const needsApp = (): Error =>
    new Error('agentlane: here .md URLs and the site index need the app: app.use(agentlane({ app }))')
  return async (page: Request): Promise<Response> => {
    if (c.finalized || isAnonymous(page)) throw needsApp()
    const removed = Object.fromEntries([...c.req.raw.headers.keys()].map((name) => [name, null]))
    const response = await resume({ ...removed, ...Object.fromEntries(page.headers) })
    // Otherwise the index would be built from no pages, and say nothing of why.
    if (decision.action === 'route' && decision.route !== 'robots' && response.status === 404) throw needsApp()
    return toResponse(response)
  }
}
