// Runs agentlane in front of a folder that `agentlane build` has written.
import type { Next, RequestContext } from '../../serve/host.ts'
import type { Decision } from '../../serve/identify/decision.ts'
import { createLane, type Lane } from '../../serve/lane.ts'
import { targetOf } from '../../serve/negotiate/page-request.ts'
import type { AgentlaneOptions } from '../../serve/options/options.ts'
import { resolveSettings } from '../../serve/options/settings.ts'
import { siblingMarkdownPath } from '../../site/paths.ts'
import { withBuiltMarkdown } from './built-markdown.ts'

/** The two ways in which a platform reaches the site. */
export interface SiteAccess {
  /** Passes on the visitor's own request. It is called at most once. */
  readonly resume: Next
  /** Fetches any other path. */
  readonly fetch: Next
}

export interface BuiltSiteLane {
  readonly lane: Lane
  /** Returns undefined if agentlane ignores the request. */
  decide(request: Request): Decision | undefined
  respond(decision: Decision, request: Request, site: SiteAccess, context?: RequestContext): Promise<Response>
}

export function createBuiltSiteLane(options: AgentlaneOptions = {}): BuiltSiteLane {
  const { publicRoot } = resolveSettings(options)
  const basePath = publicRoot && new URL(publicRoot).pathname
  const host = { basePath, defaultExcludePaths: [], markdownPath: siblingMarkdownPath }
  const settings = resolveSettings(options, host)
  const lane = createLane(options, host)
  return {
    lane,
    decide: (request) => lane.decide(request.method, targetOf(request), request.headers),
    respond(decision, request, site, context) {
      const { origin } = new URL(request.url)
      let isResumed = false
      const next: Next = (page) => {
        // The index is asked for at `site.baseUrl`, but a preview must read its own files.
        if (isResumed || page.url !== request.url) return site.fetch(new Request(origin + targetOf(page), page))
        isResumed = true
        return site.resume(page)
      }
      const ask = decision.action === 'markdown' ? withBuiltMarkdown(settings, decision, next) : next
      return lane.respond(decision, request, ask, context)
    },
  }
}
