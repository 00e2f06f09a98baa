import { SiteRules } from '../robots/site-rules.ts'
import { ApiFinder, isApiPage } from '../sources/openapi/api-finder.ts'
import type { SitePage, SiteSource } from '../sources/source.ts'
import { figure } from '../text.ts'
import type { CrawledPage, CrawlResult } from './crawl-result.ts'
import { FailureLog } from './failure-log.ts'
import { whyNearEmpty } from './near-empty.ts'
import { type Earlier, PageWalk } from './page-walk.ts'
import type { IndexPlan } from './plan.ts'
import { type PublishedPages, readPublished } from './published.ts'
import { type Stages, Steps } from './steps.ts'

const HOW_TO_PUBLISH =
  'the index lacks the pages that nothing names: serve a sitemap.xml, list them in site.pages, ' +
  'or set site.crawl (--crawl) if all that the app shows a stranger is public'

function shellWarning(pages: readonly CrawledPage[]): string | undefined {
  const [first, ...others] = pages.filter(({ record }) => record.isShell)
  const subject = others.length > 0 ? `${figure(others.length + 1)} pages are empty shells` : '1 page is an empty shell'
  return (
    first &&
    `${subject} that scripts draw, such as ${first.path}; --render on build, index, search or mcp reads such pages in a browser`
  )
}

/**
 * One crawl of a site: its robots.txt, its list of pages, then the pages. Whatever gives no definite answer keeps
 * what the earlier crawl found.
 *
 * @example
 * const indexer = new Indexer(plan)
 * await indexer.advance(source)
 * const contents = finishAtOnce(contentsOf(indexer.result(), plan.rootPath))
 */
export class Indexer {
  readonly #plan: IndexPlan
  readonly #earlier?: Earlier
  readonly #log: FailureLog
  readonly #apis: ApiFinder
  readonly #steps = new Steps(this.#stages())
  #published?: PublishedPages
  #rules?: SiteRules
  #walk?: PageWalk
  #isOrdered = false
  #isUnpublished = false

  constructor(plan: IndexPlan, earlier?: Earlier) {
    this.#plan = plan
    this.#earlier = earlier
    this.#apis = new ApiFinder(plan, (path) => this.#rules?.allows(path) ?? true)
    this.#log = new FailureLog(plan.onError, earlier?.crawl.failures)
  }

  get isDone(): boolean {
    return this.#steps.isDone
  }

  /** How many pages it has so far. */
  get size(): number {
    return this.#walk?.size ?? 0
  }

  /** Goes on until the site is done or about `budget` requests are spent. */
  advance(source: SiteSource, budget = Number.POSITIVE_INFINITY): Promise<void> {
    return this.#steps.run(this.#apis.extend(source), this.#plan.concurrency, budget)
  }

  /** What is known so far. */
  result(): CrawlResult {
    const walk = this.#walk
    const found = { pages: walk?.pages() ?? [], records: walk?.records ?? new Map() }
    const obstacle = whyNearEmpty(found, walk?.queue.disallowed ?? 0)
    return {
      ...found,
      isOrdered: this.#isOrdered,
      navigations: walk?.navigations.inOrder() ?? new Map(),
      robots: this.#published?.robots,
      cut: this.#cut() ?? (this.#isUnpublished && (!obstacle || obstacle === 'empty') ? 'unpublished' : obstacle),
      failures: this.#log.failures,
    }
  }

  #cut(): CrawlResult['cut'] {
    const [walk, list, earlier] = [this.#walk, this.#published, this.#earlier?.crawl]
    if (!this.isDone) return 'unfinished'
    const hadList = earlier !== undefined && earlier.cut !== 'failures'
    if (!walk || walk.lacksPages || (list?.hasFailed && !hadList)) return 'failures'
    if (walk.isOutOfRoom || walk.queue.overflow === 'pages') return this.#plan.hasRoom ? 'memory' : 'limit'
    return walk.queue.overflow || list?.isCut ? 'limit' : list?.hasFailed ? earlier?.cut : undefined
  }

  *#stages(): Stages {
    const plan = this.#plan
    const earlier = this.#earlier?.crawl
    const list = yield* readPublished(plan, this.#log, earlier?.robots)
    if (!list) return
    this.#published = list
    const rules = new SiteRules(list.robots, plan.rootPath)
    this.#rules = rules
    const walkFrom = (pages: readonly SitePage[], depth?: number): PageWalk => {
      const walk = new PageWalk(plan, (path) => rules.allows(path), this.#log, this.#earlier)
      for (const page of pages) walk.queue.add(page, depth)
      this.#walk = walk
      return walk
    }

    this.#isOrdered = list.hasFailed ? (earlier?.isOrdered ?? false) : list.from !== 'source'
    // An API's pages come from its description, and the site would answer them with a 404.
    const ownPages = (earlier?.pages ?? []).filter(({ path, record }) => !isApiPage(path, record.madeFrom))
    // While the list of pages cannot be read, the pages of the previous list are used.
    const standing = list.hasFailed && (list.from !== 'sitemaps' || earlier?.isOrdered) ? ownPages : []
    // A feed lists only the latest pages, so links are still followed if crawling is allowed.
    const feedPages = list.hasOnlyFeeds && plan.crawls ? list.pages : undefined
    let walk = walkFrom(feedPages ? [] : [...standing.map(({ record: _, ...page }) => page), ...list.pages])
    yield* walk.stages()
    const startsAtHome =
      list.from === 'sitemaps' &&
      walk.size + walk.unpublishedTargets.size === 0 &&
      !walk.lacksPages &&
      !walk.isOutOfRoom
    if (startsAtHome) {
      this.#isOrdered = false
      walk = walkFrom(feedPages ?? [{ path: '/' }], plan.crawls ? 0 : undefined)
      walk.keepsLinks = true
      yield* walk.stages()
      // The pages that a failed page linked to may still exist, so the earlier crawl's pages are queued too.
      if (this.#log.failures && plan.crawls) for (const { path } of ownPages) walk.queue.add({ path }, 1)
      yield* walk.stages()
    }
    const sizeBefore = walk.size
    yield* this.#morePages(walk, !startsAtHome)
    // Prerendered pages and an API's are known without a list, but the pages that they link to are not.
    const hasOnlyHome = walk.size + walk.unpublishedTargets.size > 0 && walk.size === sizeBefore
    const mayIndex = (path: string): boolean => rules.allows(path) && !plan.isUnlisted(path)
    this.#isUnpublished = startsAtHome && !plan.crawls && (hasOnlyHome || walk.linksToOtherPages(mayIndex))
    if (this.#isUnpublished && earlier?.cut !== 'unpublished') plan.onError(new Error(HOW_TO_PUBLISH))
    for (const [path, target] of startsAtHome || list.from === 'source' ? [] : walk.unpublishedTargets) {
      const isNew = earlier?.records.get(path)?.movedTo !== target
      if (isNew)
        plan.onError(new Error(`${path} redirects to ${target}, which is not indexed until you list that path`))
    }
    const warning = shellWarning(walk.pages())
    // A server crawls repeatedly, but gives this warning only once.
    if (warning && !this.#earlier?.isRetry && (plan.hasRoom === undefined || !earlier)) plan.onError(new Error(warning))
    this.#reportPatterns(walk)
  }

  /** Only a crawl that has seen the whole site can tell that a pattern matches nothing. */
  #reportPatterns(walk: PageWalk): void {
    const { patterns, onError } = this.#plan
    const isWhole = !this.#log.failures && !this.#published?.isCut && !walk.queue.overflow && !walk.isOutOfRoom
    if (!isWhole || this.#isUnpublished || walk.size === 0) return
    // The record of an unchanged page has no links to excluded pages.
    const earlier = [...(this.#earlier?.crawl.records.values() ?? [])]
    if (earlier.some(({ links, digest }) => links && digest)) patterns?.skip('excludePaths')
    patterns?.report(onError)
  }

  /** Reads the pages that only the source knows of, until it names no new one. */
  *#morePages(walk: PageWalk, hasList: boolean): Stages {
    const followsLinks = !hasList && this.#plan.crawls
    const add = async (source: SiteSource): Promise<void> => {
      // An API's description is found through its viewer's page. If that was skipped or failed, use the earlier crawl.
      const earlier = this.#earlier?.isRetry || this.#log.failures ? this.#earlier?.crawl.pages : undefined
      const apiPages = await this.#apis.pages(
        source,
        earlier?.map(({ path, record }) => ({ path, madeFrom: record.madeFrom })),
      )
      // `site.pages` names all the site's own pages.
      for (const page of this.#plan.pages ? apiPages : ((await source.morePages?.(hasList)) ?? []))
        walk.queue.add(page, followsLinks ? 1 : undefined)
    }
    for (let total = -1; total !== walk.queue.total; ) {
      total = walk.queue.total
      yield [(source) => add(source).catch((error: unknown) => void this.#log.add('the list of pages', error))]
      yield* walk.stages()
    }
  }
}
