import { mayBePage, pageIdentity } from '../paths.ts'
import type { SitePage } from '../sources/source.ts'
import { type Examined, examinePage } from './examine-page.ts'
import type { FailureLog } from './failure-log.ts'
import { Navigations } from './navigations.ts'
import { PageQueue, type QueuedPage } from './page-queue.ts'
import type { IndexPlan } from './plan.ts'
import type { Stages, Step } from './steps.ts'
import type { Finding, Survey, SurveyedPage } from './survey.ts'

/** The earlier reading of the site. With `isRetry`, only the paths that gave no answer then are asked again. */
export interface Earlier {
  readonly survey: Survey
  readonly isRetry?: boolean
}

/** The pages after these add no menu that the earlier ones lack. */
export const PAGES_WITH_NAVIGATION = 5000
const MAX_REDIRECTS = 20

/** A site can have two different pages at `/a.html` and `/a/`, and neither may be lost. */
function listingKey(path: string): string {
  return pageIdentity(path) + (/(?<!\/index)\.html?$|\/index$|\.md$/i.exec(path)?.[0] ?? '')
}

/** Reads the pages that it is given, then those that they redirect or link to, level by level. */
export class PageWalk {
  readonly queue: PageQueue
  readonly findings = new Map<string, Finding>()
  readonly navigations = new Navigations()
  /** A page gave no answer, and nothing was known of it. */
  lacksPages = false
  isOutOfRoom = false
  readonly #plan: IndexPlan
  readonly #log: FailureLog
  readonly #earlier?: Earlier
  /** By `listingKey`, so that a page with two spellings is listed once. */
  readonly #listed = new Map<string, QueuedPage>()
  readonly #redirects = new Map<number, number>()
  #level: readonly QueuedPage[] = []
  #bytes = 0

  constructor(plan: IndexPlan, allows: (path: string) => boolean, log: FailureLog, earlier?: Earlier) {
    this.queue = new PageQueue(plan, allows)
    this.#plan = plan
    this.#log = log
    this.#earlier = earlier
  }

  /** The pages read so far, in the source's order. */
  pages(): SurveyedPage[] {
    return [...this.#listed.values()]
      .sort((a, b) => a.position - b.position)
      .flatMap(({ position: _position, depth: _depth, ...page }) => {
        const record = this.findings.get(page.path)?.page
        return record ? { record, ...page } : []
      })
  }

  /** The pages that the owner or a sitemap names, and that have not been read yet. */
  unread(): SitePage[] {
    return this.#level.filter(({ path, depth }) => depth === undefined && mayBePage(path) && !this.findings.has(path))
  }

  get size(): number {
    return this.#listed.size
  }

  *stages(): Stages {
    for (this.#level = this.queue.take(); this.#level.length > 0; this.#level = this.queue.take()) {
      const level = this.#level.filter(({ path }) => !this.#listed.has(listingKey(path)))
      yield this.#steps(level)
      for (const page of level) this.#followRedirect(page)
      const links = this.queue.acceptOffers()
      for (const { path, depth } of level) {
        const finding = this.findings.get(path)
        if (finding?.links)
          this.findings.set(path, { ...finding, links: depth === undefined ? undefined : (links.get(path) ?? []) })
      }
    }
  }

  *#steps(level: readonly QueuedPage[]): Generator<Step> {
    const { survey, isRetry } = this.#earlier ?? {}
    for (const page of level) {
      this.isOutOfRoom ||= this.#plan.hasRoom?.(this.#listed.size + 1, this.#bytes) === false
      if (this.isOutOfRoom) return
      const { path, depth, position } = page
      const known = survey?.findings.get(path)
      const isSettled = isRetry && !survey?.failures?.failed.has(path) && !survey?.failures?.unasked.has(path)
      const suffices = known && (depth === undefined || known.links || !known.page)
      if ((isSettled && suffices) || !this.#log.mayAsk(path)) {
        this.#settle(page, known && { finding: known })
        continue
      }
      const wanted = { collectLinks: depth !== undefined, collectNavigation: position < PAGES_WITH_NAVIGATION }
      yield (source) =>
        examinePage(this.#plan, source, { path, known, ...wanted }).then(
          (examined) => {
            this.#log.succeeded()
            this.#settle(page, examined)
          },
          (error: unknown) =>
            this.#settle(page, this.#log.add(path, error) ? known && { finding: known } : { finding: {} }),
        )
    }
  }

  #settle(page: QueuedPage, examined: Examined | undefined): void {
    if (!examined) {
      this.lacksPages = true
      return
    }
    const { finding } = examined
    const { path, position, depth } = page
    if (depth !== undefined) this.queue.offer(page, finding.links ?? [])
    // All its links are let go now. Those that it was first to have come back when the level is done.
    this.findings.set(path, finding.links ? { ...finding, links: [] } : finding)
    this.#plan.onProgress?.(this.findings.size, Math.max(this.findings.size, this.queue.total))
    if (!finding.page) return
    const { text, navigation: digest } = finding.page
    const navigation = digest && (examined.navigation ?? this.#earlier?.survey.navigations.get(digest))
    if (digest && navigation) this.navigations.add(digest, navigation, position)
    this.#bytes += text?.size ?? 0
    const rival = this.#listed.get(listingKey(path))
    if (!rival || rival.position > position) this.#listed.set(listingKey(path), page)
  }

  #followRedirect(page: QueuedPage): void {
    const path = this.findings.get(page.path)?.movedTo
    const count = this.#redirects.get(page.position) ?? 0
    if (!path || count >= MAX_REDIRECTS) return
    this.#redirects.set(page.position, count + 1)
    // What the owner said of a page holds for its other spelling, but not for another page.
    this.queue.add(
      pageIdentity(path) === pageIdentity(page.path) ? { ...page, path } : { path },
      page.depth,
      page.position,
    )
  }
}
