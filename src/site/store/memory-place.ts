// An index in memory: crawled on first need, and refreshed in the background.
import { contentsOf } from '../indexer/contents.ts'
import type { CrawlResult } from '../indexer/crawl-result.ts'
import { Indexer } from '../indexer/indexer.ts'
import type { IndexPlan } from '../indexer/plan.ts'
import type { SiteSource } from '../sources/source.ts'
import { finishAtOnce, finishInTurns } from '../turns.ts'
import type { ContentPage } from './contents.ts'
import type { IndexPlace } from './current-index.ts'
import { MemoryShare } from './memory-share.ts'
import { AT_ONCE, HOUR, scheduleAfter } from './schedule.ts'
import { IndexStore } from './store.ts'

/** What a crawl gets from the request that starts it. */
export interface CrawlMeans {
  readonly source: SiteSource
  /** How many requests the crawl may make now. A later request continues it. */
  readonly budget: number
  /** Make the search files along with the rest, so that no search has to wait for them. */
  readonly withSearch: boolean
}

/** A stored index of the same site, which spares the first crawl the pages that have not changed. */
export interface EarlierIndex {
  readonly crawl: CrawlResult
  readonly pages: readonly ContentPage[]
  readonly searchFiles: ReadonlyMap<string, Uint8Array>
}

const RETRY_WAIT = 1000
/**
 * A partial index is rebuilt only after it has grown by this factor, so all rebuilds cost as much as a few full ones.
 */
const PARTIAL_GROWTH = 1.25

export class MemoryPlace implements IndexPlace<CrawlMeans> {
  readonly name = 'the index in memory'
  readonly #plan: IndexPlan
  readonly #share = new MemoryShare(() => this.#forget())
  readonly #loadEarlier?: (plan: IndexPlan) => Promise<EarlierIndex | undefined>
  #earlier?: EarlierIndex
  #schedule = AT_ONCE
  #ready?: { crawl: CrawlResult; store: IndexStore; at: number }
  #partial?: { pagesRead: number; store: Promise<IndexStore> }
  #crawl?: { indexer: Indexer; startedAt: number; isRunning: boolean }

  constructor(plan: IndexPlan, loadEarlier?: (plan: IndexPlan) => Promise<EarlierIndex | undefined>) {
    this.#plan = plan
    this.#loadEarlier = loadEarlier
  }

  get isDue(): boolean {
    return this.#crawl !== undefined || Date.now() >= this.#schedule.dueAt
  }

  patience(most: number): number {
    const shown = this.#shown
    return !shown?.size ? most : shown.cut === 'failures' ? Math.min(most, RETRY_WAIT) : 0
  }

  async open({ budget }: CrawlMeans): Promise<IndexStore> {
    this.#share.markUsed()
    const shown = this.#shown
    if (shown && (shown.size > 0 || !this.#crawl)) return shown
    const indexer = this.#crawl?.indexer ?? new Indexer(this.#plan)
    const known = this.#partial
    if (known && indexer.size <= known.pagesRead * PARTIAL_GROWTH && known.pagesRead > 0) return known.store
    this.#partial = { pagesRead: indexer.size, store: this.#storeOf(indexer.result(), budget) }
    return this.#partial.store
  }

  /** Starts a crawl or goes on with it. It never rejects. */
  async update(means: CrawlMeans, force: boolean): Promise<void> {
    if (!force && !this.isDue) return
    if (this.#loadEarlier && !this.#ready) this.#earlier = await this.#loadEarlier(this.#plan).catch(() => undefined)
    // A crawl that still counts as running was stopped by an edge platform, in the middle of a step.
    const crawl = this.#crawl && !this.#crawl.isRunning ? this.#crawl : this.#newCrawl(force)
    this.#crawl = crawl
    crawl.isRunning = true
    try {
      await crawl.indexer.advance(means.source, means.budget)
      if (crawl === this.#crawl && crawl.indexer.isDone) await this.#finish(crawl.indexer, crawl.startedAt, means)
      crawl.isRunning = false
      this.#partial = undefined
    } catch (error) {
      this.#plan.onError(error)
      if (crawl === this.#crawl) this.#forget()
    }
  }

  /** Stops the crawl, and frees the index's share of memory for other indexes. */
  close(): void {
    this.#forget()
    this.#share.leave()
  }

  /**
   * An index that is over an hour old is not shown, even while it is rebuilt: its pages may since have become private.
   */
  get #shown(): IndexStore | undefined {
    return this.#ready && Date.now() - this.#ready.at <= HOUR ? this.#ready.store : undefined
  }

  #forget(): void {
    this.#ready = this.#partial = this.#crawl = undefined
    this.#schedule = AT_ONCE
  }

  #newCrawl(force: boolean): { indexer: Indexer; startedAt: number; isRunning: boolean } {
    if (force) this.#schedule = AT_ONCE
    const startedAt = Date.now()
    const hasRoom = (pages: number, bytes: number): boolean =>
      indexer === this.#crawl?.indexer && this.#share.hasRoom(pages, bytes)
    const crawl = (this.#ready ?? this.#earlier)?.crawl
    const earlier = crawl && { crawl, isRetry: startedAt < this.#schedule.refreshAt }
    const indexer: Indexer = new Indexer({ ...this.#plan, hasRoom }, earlier)
    return { indexer, startedAt, isRunning: false }
  }

  async #storeOf(crawl: CrawlResult, budget: number): Promise<IndexStore> {
    const task = contentsOf(crawl, this.#plan.rootPath)
    // On an edge platform the work never pauses: the request could be stopped then, and others would wait for ever.
    return withCrawl(
      IndexStore.inMemory(Number.isFinite(budget) ? finishAtOnce(task) : await finishInTurns(task)),
      crawl,
    )
  }

  async #finish(indexer: Indexer, startedAt: number, { budget, withSearch }: CrawlMeans): Promise<void> {
    const crawl = indexer.result()
    const ready = this.#ready
    const isUnchanged = ready && isSameCrawl(ready.crawl, crawl)
    const store = isUnchanged ? withCrawl(ready.store, crawl) : await this.#storeOf(crawl, budget)
    if (this.#earlier && areSamePages(this.#earlier.pages, (await store.contents()).pages, 'text'))
      store.adoptSearchFiles(this.#earlier.searchFiles)
    this.#earlier = undefined
    const searchable = withSearch && store.prepareSearch(this.#plan.workers).catch(this.#plan.onError)
    // A complete index stays in use until the new one can be searched.
    if (this.#shown?.size && !this.#shown.cut && store.size > 0) await searchable
    if (indexer !== this.#crawl?.indexer) return
    // A retry requests only some pages, so it does not reset the index's age.
    this.#ready = { crawl, store, at: ready && startedAt < this.#schedule.refreshAt ? ready.at : startedAt }
    this.#crawl = undefined
    this.#schedule = scheduleAfter(crawl, startedAt, this.#schedule)
    const bytes = crawl.pages.reduce((sum, { record }) => sum + (record.text?.size ?? 0), 0)
    this.#share.settle(crawl.pages.length, bytes, crawl.cut === 'memory')
  }
}

function withCrawl(store: IndexStore, { pages, records, failures }: CrawlResult): IndexStore {
  store.failure = failures?.first
  store.confirmed = pages.map(({ path, record }) => ({
    path,
    requested: record.madeFrom?.path ?? path,
    at: records.get(path)?.readAt ?? 0,
  }))
  return store
}

/** An unchanged page keeps the object in its `reused` field, so that is compared by identity and the rest by value. */
function areSamePages<Page>(before: readonly Page[], after: readonly Page[], reused: keyof Page): boolean {
  const restOf = (page?: Page): string => JSON.stringify({ ...page, [reused]: undefined })
  const isSame = (page: Page, at: number): boolean =>
    page[reused] === before[at]?.[reused] && restOf(page) === restOf(before[at])
  return after.length === before.length && after.every(isSame)
}

function isSameCrawl(before: CrawlResult, after: CrawlResult): boolean {
  const siteOf = ({ cut, isOrdered, robots }: CrawlResult): string => JSON.stringify([cut, isOrdered, robots])
  return after.pages.length > 0 && siteOf(before) === siteOf(after) && areSamePages(before.pages, after.pages, 'record')
}
