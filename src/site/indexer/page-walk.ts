import { pageIdentity, splitQuery } from '../paths.ts'
import { HOUR } from '../store/schedule.ts'
import type { CrawledPage, CrawlResult, PathRecord } from './crawl-result.ts'
import { type Examined, examinePage } from './examine-page.ts'
import type { FailureLog } from './failure-log.ts'
import { Navigations } from './navigations.ts'
import { PageQueue, type QueuedPage } from './page-queue.ts'
import type { IndexPlan } from './plan.ts'
import type { Stages, Step } from './steps.ts'

/** The earlier crawl of the site. With `isRetry`, only the paths that gave no answer then are asked again. */
export interface Earlier {
  readonly crawl: CrawlResult
  readonly isRetry?: boolean
}

/** Menus are collected from this many pages. Later pages add no menu that the earlier ones lack. */
export const PAGES_WITH_NAVIGATION = 5000
const MAX_REDIRECTS = 20

/** A site can have two different pages at `/a.html` and `/a/`, and neither may be lost. */
function listingKey(path: string): string {
  return pageIdentity(path) + (/(?<!\/index)\.html?$|\/index$|\.md$/i.exec(path)?.[0] ?? '')
}

function isSamePageInAnyLocale(path: string, target: string): boolean {
  const withoutLocale = target.replace(/^\/[a-z]{2}(?:[-_][a-z]{2,4})?(?=\/|$)/i, '') || '/'
  return [target, withoutLocale].some((each) => pageIdentity(each) === pageIdentity(splitQuery(path).path))
}

/** Reads the pages that it is given, then those that they redirect or link to, level by level. */
export class PageWalk {
  readonly queue: PageQueue
  readonly records = new Map<string, PathRecord>()
  readonly navigations = new Navigations()
  /** True if a page's request failed and there was no earlier record of it. */
  lacksPages = false
  isOutOfRoom = false
  /** Makes it keep the links of pages whose links it does not follow, for `linksToOtherPages`. */
  keepsLinks = false
  /** The redirects that were not followed, because no sitemap or list names their targets. */
  readonly unpublishedTargets = new Map<string, string>()
  readonly #plan: IndexPlan
  readonly #log: FailureLog
  readonly #earlier?: Earlier
  /** The pages by `listingKey`, so that a page with two spellings is listed once. */
  readonly #listed = new Map<string, QueuedPage>()
  readonly #redirects = new Map<number, number>()
  #bytes = 0

  constructor(plan: IndexPlan, allows: (path: string) => boolean, log: FailureLog, earlier?: Earlier) {
    this.queue = new PageQueue(plan, allows)
    this.#plan = plan
    this.#log = log
    this.#earlier = earlier
  }

  /** The pages read so far, in the source's order. */
  pages(): CrawledPage[] {
    return [...this.#listed.values()]
      .sort((a, b) => a.position - b.position)
      .flatMap(({ position: _, depth, ...page }) => {
        const { page: record, validators } = this.records.get(page.path) ?? {}
        if (!record || (depth !== undefined && this.#isCopy(page.path))) return []
        return { record, ...page, modified: page.modified || record.modified || validators?.lastModified?.slice(0, 40) }
      })
  }

  get size(): number {
    return this.#listed.size
  }

  /** Whether a page links to one that was not queued, and that `mayIndex` does not rule out. */
  linksToOtherPages(mayIndex: (path: string) => boolean): boolean {
    const known = new Set(Array.from(this.records.keys(), pageIdentity))
    const isOther = (link: string): boolean => !known.has(pageIdentity(link)) && mayIndex(link)
    return [...this.records.values()].some(({ links }) => links?.some(isOther))
  }

  *stages(): Stages {
    for (let waiting = this.queue.take(); waiting.length > 0; waiting = this.queue.take()) {
      const level = waiting.filter(({ path }) => !this.#listed.has(listingKey(path)))
      this.#plan.workers.expect?.(level.length)
      yield this.#steps(level)
      for (const page of level) this.#followRedirect(page)
      for (const { path, depth } of level) {
        const { links = [], page } = this.records.get(path) ?? {}
        if (depth !== undefined) this.queue.addLinks(page?.canonical ? [page.canonical, ...links] : links, depth + 1)
      }
    }
  }

  /**
   * Whether a page duplicates one that is listed under its canonical URL. Some sites give all their pages the same
   * canonical URL, so the title and length must match too.
   */
  #isCopy(path: string): boolean {
    const page = this.records.get(path)?.page
    const original = page?.canonical === undefined ? undefined : this.#listed.get(listingKey(page.canonical))
    const other = original && original.path !== path ? this.records.get(original.path)?.page : undefined
    if (!page || !other || other.canonical !== undefined) return false
    return other.title === page.title && Math.abs(other.length - page.length) <= 0.1 * other.length
  }

  *#steps(level: readonly QueuedPage[]): Generator<Step> {
    const { crawl, isRetry } = this.#earlier ?? {}
    for (const page of level) {
      this.isOutOfRoom ||= this.#plan.hasRoom?.(this.#listed.size + 1, this.#bytes) === false
      if (this.isOutOfRoom) return
      const { path, depth, position } = page
      const earlier = this.#earlierRecord(path)
      const known = earlier && this.#suffices(earlier, page) ? earlier : undefined
      const isSettled = isRetry && !crawl?.failures?.failed.has(path) && !crawl?.failures?.unasked.has(path)
      if ((isSettled && known) || !this.#log.mayAsk(path)) {
        this.#settle(page, this.#standIn(earlier))
        continue
      }
      const wanted = {
        collectLinks: depth !== undefined || this.keepsLinks,
        collectNavigation: position < PAGES_WITH_NAVIGATION,
      }
      yield (source) => {
        const readAt = Date.now()
        return examinePage(this.#plan, source, { path, known, ...wanted }).then(
          ({ record, navigation }) => {
            this.#log.succeeded()
            this.#settle(page, { record: Object.assign({}, record, { readAt }), navigation })
          },
          (error: unknown) => this.#settle(page, this.#log.add(path, error) ? this.#standIn(earlier) : { record: {} }),
        )
      }
    }
  }

  /** If a page has been unlisted since the earlier crawl, only the links of its record are kept. */
  #earlierRecord(path: string): PathRecord | undefined {
    const record = this.#earlier?.crawl.records.get(path)
    return record?.page && this.#plan.isUnlisted(splitQuery(path).path) ? { links: record.links } : record
  }

  /** Whether an earlier record has everything that this crawl needs, provided that the page is unchanged. */
  #suffices({ page, links }: PathRecord, { depth, position }: QueuedPage): boolean {
    if (page && depth !== undefined && !links) return false
    const menus = page?.navigation
    return !menus || this.#earlier?.crawl.navigations.has(menus) === true || !this.navigations.mayKeep(position)
  }

  /** An earlier record replaces a failed request for an hour at most, because its page may have become private. */
  #standIn(record?: PathRecord): Examined | undefined {
    return record && Date.now() - (record.readAt ?? Date.now()) <= HOUR ? { record } : undefined
  }

  #settle(page: QueuedPage, examined: Examined | undefined): void {
    if (!examined) {
      this.lacksPages = true
      return
    }
    const { record } = examined
    const { path, position, depth } = page
    const links = depth === undefined && !this.keepsLinks ? undefined : this.queue.followable(record.links)
    this.records.set(path, record.links ? { ...record, links } : record)
    this.#plan.onProgress?.(this.records.size, Math.max(this.records.size, this.queue.total))
    if (!record.page) return
    const { text, navigation: digest } = record.page
    const navigation = digest && (examined.navigation ?? this.#earlier?.crawl.navigations.get(digest))
    if (digest && navigation) this.navigations.add(digest, navigation, position)
    this.#bytes += text?.size ?? 0
    const rival = this.#listed.get(listingKey(path))
    if (!rival || rival.position > position) this.#listed.set(listingKey(path), page)
  }

  #followRedirect(page: QueuedPage): void {
    const path = this.records.get(page.path)?.movedTo
    const count = this.#redirects.get(page.position) ?? 0
    if (!path || count >= MAX_REDIRECTS) return
    this.#redirects.set(page.position, count + 1)
    // A gateway may protect the target, and the indexer's requests bypass that gateway.
    if (!this.#plan.crawls && !isSamePageInAnyLocale(page.path, path)) {
      if (!this.records.get(page.path)?.wantsLogin && !this.queue.has(path))
        this.unpublishedTargets.set(page.path, path)
      return
    }
    // The owner's title and description carry over to another spelling of the page, but not to a different page.
    const target = pageIdentity(path) === pageIdentity(page.path) ? { ...page, path } : { path }
    this.queue.add(target, page.depth, page.position)
  }
}
