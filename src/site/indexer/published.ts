// The pages that a site's owner has named.
import { type RobotsTexts, SiteRules } from '../robots/site-rules.ts'
import { SiteRoots } from '../sources/site-roots.ts'
import type { SitePage, SiteSource } from '../sources/source.ts'
import type { FailureLog } from './failure-log.ts'
import type { IndexPlan } from './plan.ts'
import { readRobots } from './read-robots.ts'
import { readSitemaps } from './read-sitemaps.ts'
import type { Stages, Step } from './steps.ts'

export interface PublishedPages {
  readonly robots: RobotsTexts
  readonly pages: readonly SitePage[]
  /** Where the list came from: `site.pages`, the source's own list such as a folder's files, or the sitemaps. */
  readonly from: 'option' | 'source' | 'sitemaps'
  /** True if the limit on sitemaps was reached. */
  readonly isCut: boolean
  readonly hasFailed: boolean
  /** True if the pages are the home page and those of RSS or Atom feeds. */
  readonly hasOnlyFeeds?: boolean
}

/** Reads robots.txt and then the list of pages. Undefined while robots.txt has never answered. */
export function* readPublished(
  plan: IndexPlan,
  log: FailureLog,
  earlierRobots?: RobotsTexts,
): Stages<PublishedPages | undefined> {
  const attempt = (name: string, step: Step): Step[] => [
    (source) => step(source).catch((error: unknown) => void log.add(name, error)),
  ]
  const found: { robots?: RobotsTexts; list?: SiteSource['listPages']; pages?: readonly SitePage[] } = {}
  yield attempt('/robots.txt', async (source) => {
    found.list = plan.pages ?? source.listPages?.bind(source)
    found.robots = await readRobots(source, new SiteRoots(plan.roots))
  })
  const { robots = earlierRobots, list } = found
  if (!robots) return undefined
  if (!list) {
    const listing = yield* readSitemaps(new SiteRules(robots, plan.rootPath).sitemaps, plan, log)
    return { robots, from: 'sitemaps', ...listing }
  }
  yield attempt(plan.pages ? 'site.pages' : 'the list of pages', async () => {
    found.pages = await list()
  })
  const from = plan.pages ? 'option' : 'source'
  return { robots, from, pages: found.pages ?? [], isCut: false, hasFailed: !found.pages }
}
