import { carryOver } from '../../http/headers.ts'
import type { Next, RequestContext } from '../../serve/host.ts'
import type { AgentlaneOptions } from '../../serve/options/options.ts'
import { createBuiltSiteLane } from './built-site.ts'

interface Bindings {
  readonly ASSETS: { fetch(request: Request): Promise<Response> }
}

interface Worker<Env, Context> {
  fetch(request: Request, env: Env, context: Context): Response | Promise<Response>
}

interface PagesContext extends RequestContext {
  readonly request: Request
  readonly env: Bindings
  next(request: Request): Promise<Response>
}

export interface CloudflareHandlers {
  /** A Worker that serves only its assets. */
  readonly worker: Worker<Bindings, RequestContext>
  /** Wraps a Worker's `fetch` with agentlane, and keeps its other handlers. */
  withAgentlane<Own extends Worker<never, never>>(worker: Own): Own
  /** A Pages middleware. */
  onRequest(context: PagesContext): Promise<Response>
}

/** The handlers for a built site on Cloudflare Workers or Pages. */
export function cloudflare(options?: AgentlaneOptions): CloudflareHandlers {
  const site = createBuiltSiteLane(options)
  async function handle(request: Request, resume: Next, fetch: Next, context: RequestContext): Promise<Response> {
    const decision = site.decide(request)
    return decision ? site.respond(decision, request, { resume, fetch }, context) : resume(request)
  }

  const withAgentlane = <Own extends Worker<never, never>>(worker: Own): Own => ({
    ...worker,
    fetch(request: Request, env: never, context: never) {
      const next: Next = (page) => worker.fetch(page, env, context)
      return handle(request, next, next, context)
    },
  })

  function onRequest(context: PagesContext): Promise<Response> {
    // Pages runs the site's functions only once for each request. If they refused it, other files are refused too.
    let refusal: ResponseInit | undefined
    const resume: Next = async (own) => {
      const response = await context.next(own)
      const { status, headers } = response
      if (!response.ok && status !== 404 && status !== 405) refusal = { status, headers: carryOver(headers) }
      return response
    }
    const fetch: Next = (page) => (refusal ? new Response(null, refusal) : context.env.ASSETS.fetch(page))
    return handle(context.request, resume, fetch, context)
  }

  const assets: Worker<Bindings, RequestContext> = { fetch: (request, env) => env.ASSETS.fetch(request) }
  return { worker: withAgentlane(assets), withAgentlane, onRequest }
}
