// The half of the integration that is bundled into the site's server, so it imports nothing of Node's.

import type { BuiltSite } from '../../build/snapshot.ts'
import { isAnonymous, STRANGER_ADDRESS } from '../../http/anonymous.ts'
import { copyResponse } from '../../http/messages.ts'
import type { RequestContext } from '../../serve/host.ts'
import type { AgentlaneOptions } from '../../serve/options/options.ts'
import { withoutVisitor } from '../platform-bindings.ts'
import { type Application, type Assets, createServerLane, wantsHtml } from '../server-lane.ts'

/** What Cloudflare's and Netlify's adapters put in `locals`. */
interface Locals {
  readonly runtime?: { readonly ctx?: RequestContext; readonly env?: { readonly ASSETS?: Assets } }
  readonly cfContext?: RequestContext
  readonly netlify?: { readonly context?: RequestContext }
}

interface RenderOptions extends RequestContext {
  readonly addCookieHeader?: boolean
  readonly clientAddress?: string
  readonly locals?: Locals
  readonly routeData?: unknown
  readonly prerenderedErrorPageFetch?: (url: string) => Promise<Response>
}

/** `App` of astro/app, through whose `render` every adapter sends its requests. */
interface AstroApp {
  render(request: Request, options?: RenderOptions): Promise<Response>
  getAllowedDomains?(): unknown
}

/** Astro 5's `NodeApp`, whose `render` also takes Node's request. */
interface NodeAppClass {
  createRequest?(request: unknown, options: { allowedDomains: unknown }): Request
}

const CLIENT_ADDRESS = Symbol.for('astro.clientAddress')

/** By default Astro fetches a prerendered error page over the network, and an agent is never sent that page. */
const blankErrorPage = async (): Promise<Response> => new Response('', { headers: { 'content-type': 'text/html' } })

/** The options for rendering another page than the one that the adapter matched. */
function optionsFor(page: Request, visitor: RenderOptions): RenderOptions {
  const shared = { ...visitor, routeData: undefined, prerenderedErrorPageFetch: blankErrorPage }
  if (!isAnonymous(page)) return { ...shared, locals: { ...visitor.locals } }
  // Only the platform's own locals are kept, since any other may identify the visitor.
  const { runtime, cfContext, netlify } = visitor.locals ?? {}
  const locals = {
    ...(runtime && { runtime: withoutVisitor(runtime) }),
    ...(cfContext && { cfContext }),
    ...(netlify && { netlify: withoutVisitor(netlify) }),
  }
  return { ...shared, clientAddress: STRANGER_ADDRESS, locals }
}

function contextOf({ waitUntil, locals }: RenderOptions): RequestContext | undefined {
  return waitUntil ? { waitUntil } : (locals?.cfContext ?? locals?.runtime?.ctx ?? locals?.netlify?.context)
}

function asRequest(app: AstroApp, request: Request): Request {
  if (request instanceof Request) return request
  const allowedDomains = app.getAllowedDomains?.()
  return (app.constructor as NodeAppClass).createRequest?.(request, { allowedDomains }) ?? request
}

/** Makes the function that puts agentlane around an app's whole handling of a request. */
export function appWrapper(options: AgentlaneOptions, site: BuiltSite): (app: AstroApp) => AstroApp {
  const lane = createServerLane(options, site)
  return (app) => {
    const render = app.render.bind(app)
    const renderWith = async (page: Request, renderOptions: RenderOptions): Promise<Response> =>
      // Some adapters add the cookies that Astro attached to the response. A copy has them in its headers alone.
      copyResponse(await render(page, { ...renderOptions, addCookieHeader: true }))

    app.render = (incoming, given) => {
      const request = asRequest(app, incoming)
      // The Node adapter attaches the address to the request, and a page request is another object.
      const visitor = { ...given, clientAddress: given?.clientAddress ?? Reflect.get(request, CLIENT_ADDRESS) }
      const application: Application = {
        resume: (own, decision) =>
          renderWith(own, wantsHtml(decision) ? visitor : { ...visitor, prerenderedErrorPageFetch: blankErrorPage }),
        request: (page) => renderWith(page, optionsFor(page, visitor)),
        assets: visitor.locals?.runtime?.env?.ASSETS,
      }
      const answer = lane(request, application, contextOf(visitor))
      return answer ?? render(request, given)
    }
    return app
  }
}
