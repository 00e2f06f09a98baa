// What the options mean for a site's index, wherever it is made or read.

import { anonymousRequest } from '../../http/anonymous.ts'
import type { SiteIdentity } from '../../site/formats/index-parts.ts'
import { type IndexPlan, keepInMemory } from '../../site/indexer/plan.ts'
import { type IndexWorkers, THIS_THREAD } from '../../site/indexer/workers.ts'
import { parseTarget, pathAndQuery } from '../../site/paths.ts'
import { MAX_PAGES_IN_MEMORY } from '../../site/store/memory-share.ts'
import { authoredMarkdown } from '../negotiate/page-job.ts'
import { listedPages } from '../options/check-options.ts'
import { rootPathOf, type Settings, searchUrlOf } from '../options/settings.ts'
import { unmatchedPatterns } from './patterns.ts'

const CONCURRENCY = 4

/** The plan for an index in memory. `root` is the URL at which the site's root is requested. */
export function planOf(settings: Settings, root: string): IndexPlan {
  const { select, remove, comments, site, publicRoot } = settings
  const pages = site?.pages
  const request = (path: string): Request => anonymousRequest(root + path, 'text/html', new AbortController().signal)
  return {
    roots: publicRoot && publicRoot !== root ? [root, publicRoot] : [root],
    rootPath: rootPathOf(settings),
    pages: pages && (() => listedPages(pages)),
    openapi: [site?.openapi ?? []].flat().map((path) => pathAndQuery(parseTarget(path))),
    crawls: site?.crawl ?? false,
    isExcluded: settings.isExcluded,
    isUnlisted: settings.isUnlisted,
    patterns: unmatchedPatterns(settings, settings.host.source !== undefined),
    authored: (path) => authoredMarkdown(settings, path, () => request(path)),
    converts: settings.enableAutoConversion,
    conversion: { select, remove, comments },
    workers: indexWorkersOf(settings),
    concurrency: CONCURRENCY,
    maxPages: MAX_PAGES_IN_MEMORY,
    keep: keepInMemory,
    onError: settings.onError,
  }
}

export const indexWorkersOf = ({ host }: Settings): IndexWorkers => host.indexWorkers ?? host.workers ?? THIS_THREAD

/** What the index files say of the site whose public URL is `root`. */
export function siteIdentityOf(settings: Settings, root: string): SiteIdentity {
  const { title, description, groups } = settings.site ?? {}
  const mcpUrl = settings.mcp && root + settings.mcp.path
  return { root, title, description, groups, searchUrl: searchUrlOf(settings, root), mcpUrl }
}
