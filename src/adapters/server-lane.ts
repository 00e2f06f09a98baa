// The lane of a framework's server, which finds prerendered pages in the build's snapshot. It runs on any runtime.

import { type BuiltSite, PrerenderedPages } from '../build/snapshot.ts'
import { isAnonymous } from '../http/anonymous.ts'
import { changeHeaders, type HeaderChanges, type Resume } from '../http/messages.ts'
import { streamOf } from '../http/web-stream.ts'
import type { Next, RequestContext } from '../serve/host.ts'
import type { Decision } from '../serve/identify/decision.ts'
import { createLane } from '../serve/lane.ts'
import { checkOptions } from '../serve/options/check-options.ts'
import type { AgentlaneOptions } from '../serve/options/options.ts'

export interface Assets {
  fetch(request: Request): Promise<Response>
}

/** The ways in which the lane can reach a framework's application. */
export interface Application {
  /** Lets the visitor's own request go on, perhaps with other headers. It is called at most once. */
  resume(request: Request, decision: Decision): Response | Promise<Response>
  /** Any page of the site, through all of the application's middleware. */
  readonly request: Next
  /** Cloudflare's binding to the site's static files. */
  readonly assets?: Assets
}

/** Answers a request, or returns undefined synchronously if agentlane ignores it. */
export type ServerLane = (
  request: Request,
  application: Application,
  context?: RequestContext,
) => Promise<Response> | undefined

/** True where the visitor gets the application's own page. */
export const wantsHtml = ({ action }: Decision): boolean => action === 'pass' || action === 'announce'

export function createServerLane(options: AgentlaneOptions, site: BuiltSite): ServerLane {
  const { basePath } = site
  checkOptions(options)
  const built = new PrerenderedPages(site)
  const markdown: AgentlaneOptions['markdown'] = async (path, request) =>
    (await built.markdown(path)) ?? options.markdown?.(path, request)
  const lane = createLane(
    { ...options, markdown },
    { basePath, extendSource: (running) => built.over(running), isPublic: (path) => built.has(path) },
  )
  const mountLength = basePath.replace(/\/$/, '').length

  async function prerendered({ url, method }: Request): Promise<Response | undefined> {
    if (method !== 'GET' && method !== 'HEAD') return undefined
    return built.response(new URL(url).pathname.slice(mountLength))
  }

  /** Only `site.baseUrl` is fetched, never a host that a client named. */
  function indexFile(request: Request, { assets }: Application): Promise<Response> | undefined {
    const { index, baseUrl } = options.site ?? {}
    const path = new URL(request.url).pathname.slice(mountLength)
    if (!index || !isAnonymous(request) || !path.startsWith(`${index.replace(/\/+$/, '')}/`)) return undefined
    if (assets) return assets.fetch(request)
    if (baseUrl) return fetch(request)
    throw new Error('this server cannot read its static files; set site.baseUrl, or name the folder in site.index')
  }

  return (request, application, context) => {
    const { pathname, search } = new URL(request.url)
    const decision = lane.decide(request.method, pathname + search, request.headers)
    if (!decision) return undefined
    const next: Next = async (page) =>
      indexFile(page, application) ?? (await prerendered(page)) ?? application.request(page)
    const resume: Resume = async (changes) =>
      (wantsHtml(decision) ? undefined : await prerendered(request)) ??
      application.resume(changes ? withHeaders(request, changes) : request, decision)
    return lane.respond(decision, request.body ? withUncancellableBody(request) : request, next, context, resume)
  }
}

/**
 * On Node, cancelling a body closes the connection. A route that stops reading must still be able to send its refusal.
 */
function withUncancellableBody(request: Request): Request {
  const { url, method, headers, signal } = request
  let reader: ReadableStreamDefaultReader<Uint8Array> | undefined
  const body = streamOf(async () => {
    reader ??= request.body?.getReader()
    return (await reader?.read())?.value
  })
  const init = { method, headers, signal, body, duplex: 'half' }
  return new Request(url, init)
}

function withHeaders(request: Request, changes: HeaderChanges): Request {
  return new Request(request, { headers: changeHeaders(new Headers(request.headers), changes) })
}
