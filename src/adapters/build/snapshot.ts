/*
 * Astro's and SvelteKit's servers cannot reach their own static files, which a CDN may hold. So the build leaves a
 * snapshot in the server's bundle, from which the site index learns of prerendered pages. This half runs in the
 * server, on any runtime; embed.ts writes the snapshot.
 */
import { checkOptions } from '../../serve/check-options.ts'
import type { Next, RequestContext } from '../../serve/host.ts'
import { createLane } from '../../serve/lane.ts'
import type { AgentlaneOptions } from '../../serve/options.ts'
import { pageIdentity } from '../../site/paths.ts'

export interface StoredFile {
  readonly type: string
  /** For a page, only what an index reads of its HTML. */
  readonly body: string
  readonly markdown?: string
}

/** Files by `storedName`. */
export type Snapshot = Record<string, StoredFile>

/** What the build tells the server, under `globalThis[Symbol.for(BUILT_SITE)]`. */
export interface BuiltSite {
  readonly basePath: string
  readonly load?: () => Promise<{ default: Snapshot }>
}

export const BUILT_SITE = 'agentlane.builtSite'

/** One name for `/a`, `/a/`, `/a.html` and `/a/index.html`. */
export const storedName = (path: string): string => pageIdentity(path).replace(/\.html$/, '') || '/'

export const builtSite = (): BuiltSite | undefined => Reflect.get(globalThis, Symbol.for(BUILT_SITE))

async function stored(path: string): Promise<StoredFile | undefined> {
  return (await builtSite()?.load?.())?.default[storedName(path)]
}

/** The two ways in which a framework's server answers. */
export interface Application {
  /** The visitor's own request, perhaps with other headers. */
  readonly resume: Next
  /** Any page of the site, through all of the application's middleware. */
  readonly request: Next
}

/** Answers a request, or gives undefined at once when it is not ours. */
export type ServerLane = (
  request: Request,
  application: Application,
  context?: RequestContext,
) => Promise<Response> | undefined

export function createServerLane(options: AgentlaneOptions, basePath: string): ServerLane {
  checkOptions(options)
  const markdown: AgentlaneOptions['markdown'] = async (path, request) =>
    (await stored(path))?.markdown ?? options.markdown?.(path, request)
  const lane = createLane({ ...options, markdown }, { basePath })
  const mountLength = basePath.replace(/\/$/, '').length

  return (request, application, context) => {
    const { pathname, search } = new URL(request.url)
    const decision = lane.decide(request.method, pathname + search, request.headers)
    if (!decision) return undefined
    if (decision.action === 'pass' || decision.action === 'announce') {
      return lane.respond(decision, request, application.resume, context)
    }
    const next: Next = async (page) => {
      const file = await stored(new URL(page.url).pathname.slice(mountLength))
      return file ? new Response(file.body, { headers: { 'content-type': file.type } }) : application.request(page)
    }
    return lane.respond(decision, request, next, context)
  }
}
