import { type RobotsTexts, SiteRules } from '../robots/site-rules.ts'
import { SiteRoots } from '../sources/site-roots.ts'
import type { SitePage, SiteSource } from '../sources/source.ts'
import { FailureLog } from './failure-log.ts'
import { type Earlier, PageWalk } from './page-walk.ts'
import type { IndexPlan } from './plan.ts'
import { readRobots } from './read-robots.ts'
import { readSitemaps } from './read-sitemaps.ts'
import { type Stages, type Step, Steps } from './steps.ts'
import type { PageRecord, Survey } from './survey.ts'

const HOW_TO_PUBLISH =
  'the index has only the home page, as nothing names the others: serve a sitemap.xml, list them in site.pages, ' +
  'or set site.crawl (--crawl) if all that the app shows a stranger is public'

const UNREAD: PageRecord = { facts: {}, length: 0 }

/**
 * One reading of a site: its robots.txt, its list of pages, then the pages. Whatever gives no definite answer
 * keeps what the earlier reading found.
 *
 * @example
 * const indexer = new Indexer(plan)
 * await indexer.advance(source)
 * const contents = finishAtOnce(contentsOf(indexer.survey(), plan.rootPath))
 */
export class Indexer {
  readonly #plan: IndexPlan
  readonly #earlier?: Earlier
  readonly #log: FailureLog
  readonly #steps = new Steps(this.#stages())
  #robots?: RobotsTexts
  #walk?: PageWalk
  #isOrdered = false
  #isUnpublished = false
  #listIsCut = false
  #listHasFailed = false

  constructor(plan: IndexPlan, earlier?: Earlier) {
    this.#plan = plan
    this.#earlier = earlier
    this.#log = new FailureLog(plan.onError, earlier?.survey.failures)
  }

  get isDone(): boolean {
    return this.#steps.isDone
  }

  /** How many pages it has so far. */
  get size(): number {
    return this.#walk?.size ?? 0
  }

  /** Reads on until the site is done or about `budget` requests are spent. */
  advance(source: SiteSource, budget = Number.POSITIVE_INFINITY): Promise<void> {
    return this.#steps.run(source, this.#plan.concurrency, budget)
  }

  /** What is known so far. `withUnread` adds the pages that are only named yet, without a text. */
  survey(withUnread = false): Survey {
    const walk = this.#walk
    const unread = withUnread && walk ? walk.unread().map((page) => ({ ...page, record: UNREAD })) : []
    return {
      pages: [...(walk?.pages() ?? []), ...unread],
      isOrdered: this.#isOrdered,
      findings: walk?.findings ?? new Map(),
      navigations: walk?.navigations.inOrder() ?? new Map(),
      robots: this.#robots,
      cut: this.#cut(),
      failures: this.#log.failures,
    }
  }

  #cut(): Survey['cut'] {
    const walk = this.#walk
    if (!this.isDone) return 'unfinished'
    const earlier = this.#earlier?.survey
    const hadList = earlier !== undefined && earlier.cut !== 'failures'
    if (!walk || walk.lacksPages || (this.#listHasFailed && !hadList)) return 'failures'
    if (this.#isUnpublished) return 'unpublished'
    if (walk.isOutOfRoom || walk.queue.overflow === 'pages') return this.#plan.hasRoom ? 'memory' : 'limit'
    return walk.queue.overflow || this.#listIsCut ? 'limit' : this.#listHasFailed ? earlier?.cut : undefined
  }

  *#stages(): Stages {
    const plan = this.#plan
    const earlier = this.#earlier?.survey
    let list: { name: string; pages: () => Promise<readonly SitePage[]> } | undefined
    this.#robots = earlier?.robots
    yield [
      this.#attempt('/robots.txt', async (source) => {
        if (plan.pages) list = { name: 'site.pages', pages: plan.pages }
        else if (source.listPages) list = { name: 'the list of pages', pages: source.listPages.bind(source) }
        this.#robots = await readRobots(source, new SiteRoots(plan.roots))
      }),
    ]
    if (!this.#robots) return
    const rules = new SiteRules(this.#robots, plan.rootPath)
    const newWalk = (): PageWalk => new PageWalk(plan, (path) => rules.allows(path), this.#log, this.#earlier)

    const named = list ? yield* this.#readList(list.name, list.pages) : yield* this.#readSitemaps(rules.sitemaps)
    this.#isOrdered = this.#listHasFailed ? (earlier?.isOrdered ?? false) : !list || Boolean(plan.pages)
    this.#walk = newWalk()
    // While the list cannot be read, the pages of the last one stand.
    const standing = this.#listHasFailed && (list || earlier?.isOrdered) ? (earlier?.pages ?? []) : []
    for (const { record: _, ...page } of standing) this.#walk.queue.add(page)
    for (const page of named) this.#walk.queue.add(page)
    yield* this.#walk.stages()
    if (list || this.#walk.size > 0 || this.#walk.lacksPages || this.#walk.isOutOfRoom) return

    this.#isOrdered = false
    this.#walk = newWalk()
    this.#walk.queue.add({ path: '/' }, plan.crawls ? 0 : undefined)
    yield* this.#walk.stages()
    if (!plan.crawls) {
      this.#isUnpublished = this.#walk.size > 0
      if (this.#isUnpublished && earlier?.cut !== 'unpublished') plan.onError(new Error(HOW_TO_PUBLISH))
      return
    }
    // An unchanged page is not searched for links again, so a page that has lost one link may still have others.
    for (const { path } of earlier?.pages ?? []) this.#walk.queue.add({ path }, 1)
    yield* this.#walk.stages()
  }

  *#readList(name: string, list: () => Promise<readonly SitePage[]>): Stages<readonly SitePage[]> {
    let pages: readonly SitePage[] | undefined
    yield [
      this.#attempt(name, async () => {
        pages = await list()
      }),
    ]
    this.#listHasFailed = !pages
    return pages ?? []
  }

  *#readSitemaps(locations: readonly string[]): Stages<readonly SitePage[]> {
    const { pages, isCut, hasFailed } = yield* readSitemaps(locations, this.#plan, this.#log)
    this.#listIsCut = isCut
    this.#listHasFailed = hasFailed
    return pages
  }

  #attempt(name: string, step: Step): Step {
    return (source) => step(source).catch((error: unknown) => void this.#log.add(name, error))
  }
}
