import type { RequestContext } from '../../serve/host.ts'
import { isMarkdownUrl } from '../../serve/identify/decision.ts'
import type { AgentlaneOptions } from '../../serve/options/options.ts'
import { type Application, type Assets, createServerLane } from '../server-lane.ts'
import { devSite } from './dev-site.ts'
import type { KitEvent } from './event.ts'
import { type KitSite, warnOfUnsharedOptions } from './shared-options.ts'
import { copyAt, pageRequester, receiveSubrequest } from './subrequest.ts'

export type { AgentlaneOptions }

/** SvelteKit's `Handle`, stated so that SvelteKit's types need not be installed. */
export type Handle = <Event extends KitEvent>(input: {
  event: Event
  resolve: (event: Event) => Response | Promise<Response>
}) => Promise<Response>

/** Under `trailingSlash: 'always'`, SvelteKit redirects these to a slash before any hook runs. */
const SLASHED_FILE = /^([^?]*(?:\.md|\/llms[\w-]*\.txt|skills\/index\.json))\/(\?|$)/

/** `$app/environment` cannot be imported from a package, but SvelteKit forbids reading the query while it prerenders. */
function isPrerendering({ url }: KitEvent): boolean {
  try {
    return typeof url.search !== 'string'
  } catch {
    return true
  }
}

/** What Cloudflare's, Netlify's and Vercel's adapters give. */
interface SvelteKitPlatform {
  readonly ctx?: RequestContext
  readonly context?: RequestContext
  readonly env?: { readonly ASSETS?: Assets }
}

/** What a later hook's `redirect()` or `error()` throws. */
interface StatusThrown {
  readonly status: number
  readonly location?: string
}

const isStatusThrown = (value: unknown): value is StatusThrown =>
  value instanceof Object && !(value instanceof Error) && 'status' in value && ('location' in value || 'body' in value)

/**
 * A `handle` hook that gives agents Markdown. For prerendered pages, add the plugin of `agentlane/vite` too.
 *
 * @example
 * export const handle = sequence(agentlane(), login)
 */
export function agentlane(options?: AgentlaneOptions): Handle
// The Vite plugin gives the second argument.
export function agentlane(options: AgentlaneOptions = {}, site: KitSite = devSite): Handle {
  const lane = createServerLane(options, site)
  if (site.pluginOptions) warnOfUnsharedOptions(options, site.pluginOptions)

  return async ({ event, resolve }) => {
    if (event.isSubRequest) return receiveSubrequest(event) ?? resolve(event)
    if (event.isDataRequest || event.isRemoteRequest) return resolve(event)
    if (isPrerendering(event)) {
      const response = await resolve(event)
      // A link to a file that is yet to be written would fail the build. The prerenderer skips a 204.
      const isOurs = response.status === 404 && SLASHED_FILE.test(`${event.url.pathname}/`)
      return isOurs ? new Response(null, { status: 204 }) : response
    }

    const original = event.request
    const url = original.url.replace(SLASHED_FILE, '$1$2')
    const { method } = original
    const platform = event.platform as SvelteKitPlatform | undefined
    const request = pageRequester(event)
    let thrown: StatusThrown | undefined

    const resume: Application['resume'] = async (own, decision) => {
      // SvelteKit logs a visitor's request that has no route, and a `.md` URL seldom has one.
      const isLookup = isMarkdownUrl(decision) || (decision.action === 'route' && method === 'GET')
      if (isLookup && (event.route.id === null || url !== original.url)) return request(own)
      try {
        return await resolve(own === original ? event : { ...event, request: own })
      } catch (error) {
        if (!isStatusThrown(error)) throw error
        thrown = error
        return new Response(null, { status: error.status, headers: error.location ? { location: error.location } : {} })
      }
    }

    const asked = url === original.url || !['GET', 'HEAD'].includes(method) ? original : copyAt(url, original)
    const response = await lane(
      asked,
      { resume, request, assets: platform?.env?.ASSETS },
      platform?.ctx ?? platform?.context,
    )
    if (!response) return resolve(event)
    // If the thrown response is unchanged, it is rethrown, so that SvelteKit adds its error page and the cookies set so
    // far.
    const isUnchanged =
      response.status === thrown?.status && response.headers.get('location') === (thrown.location ?? null)
    if (isUnchanged && !response.headers.has('content-type')) throw thrown
    return response
  }
}
