// agentlane as a Nitro plugin, which is how Nuxt takes it.
import { changeHeaders, type Resume } from '../../http/messages.ts'
import type { Next, RequestContext } from '../../serve/host.ts'
import type { Lane } from '../../serve/lane.ts'
import type { LaneAt } from '../mounts.ts'

/** Only a call from a platform's entry point has `host`. Nitro's own calls, for $fetch and error pages, do not. */
interface LocalInit extends RequestInit {
  host?: string
  protocol?: string
  context?: RequestContext & { _platform?: { cloudflare?: object } }
}

type LocalFetch = (input: string | URL | Request, init?: LocalInit) => Promise<Response>

/** The parts of Nitro's app that are used. */
export interface NitroApp {
  readonly h3App: { stack: { route: string; handler: unknown }[] }
  localFetch: LocalFetch
}

/** Registers the h3 handler, for a Node server, and wraps `localFetch`, which other platforms call. */
export function installInNitro(nitro: NitroApp, laneAt: LaneAt, handler: unknown): void {
  const { stack } = nitro.h3App
  // The last layer, the router, is at the base URL.
  const route = stack.at(-1)?.route ?? '/'
  // The handler goes first, because Nitro serves prerendered pages before any server middleware.
  stack.unshift({ route, handler })
  nitro.localFetch = inFrontOf(nitro.localFetch, laneAt(route.replace(/\/$/, '')))
}

function inFrontOf(localFetch: LocalFetch, lane: Lane): LocalFetch {
  return (target: string | URL | Request, init?: LocalInit): Promise<Response> => {
    const { method = 'GET', protocol = 'https:' } = init ?? {}
    if (!init?.host || typeof target !== 'string') return localFetch(target, init)
    const headers = new Headers(init.headers)
    const decision = lane.decide(method, target, headers)
    if (!decision) return localFetch(target, init)
    const url = originOf(protocol, headers.get('host'), init.host) + target
    const body = method === 'GET' || method === 'HEAD' ? undefined : init.body
    const request = new Request(url, { method, headers, body, duplex: 'half' } as RequestInit)
    const resume: Resume = (changes) =>
      localFetch(target, changes ? { ...init, headers: changeHeaders(new Headers(headers), changes) } : init)
    const next: Next = async (page: Request): Promise<Response> => {
      const { host, pathname, search } = new URL(page.url)
      const context = contextFor(page, init.context)
      return localFetch(pathname + search, {
        ...init,
        host,
        context,
        method: page.method,
        headers: page.headers,
        body: page.body ? await page.text() : undefined,
      })
    }
    return lane.respond(decision, request, next, init.context, resume)
  }
}

/** Cloudflare's context holds the visitor's Request, whose cookies the site index must not have. */
function contextFor(request: Request, context: LocalInit['context']): LocalInit['context'] {
  const platform = context?._platform
  if (!platform?.cloudflare) return context
  return { ...context, _platform: { ...platform, cloudflare: { ...platform.cloudflare, request } } }
}

/** The platform gives the host name without its port. */
function originOf(protocol: string, hostHeader: string | null, hostname: string): string {
  return `${protocol}//${hostname}${hostHeader?.match(/:\d{1,5}$/)?.[0] ?? ''}`
}
