import { pause } from '../../http/bytes.ts'
import { inCleanContext } from '../../http/clean-context.ts'
import { Failure } from '../../http/failure.ts'
import { Gate } from '../../http/gate.ts'
import { within } from '../../http/wait.ts'
import type { SearchQuery } from '../../search/index.ts'
import { meaningOf, type OpenMeaning } from '../../site/meaning/open-meaning.ts'
import type { Found } from '../../site/search-answer.ts'
import type { SiteSource } from '../../site/sources/source.ts'
import { CurrentIndex } from '../../site/store/current-index.ts'
import type { IndexView } from '../../site/store/index-view.ts'
import type { IndexStore } from '../../site/store/store.ts'
import { StoredIndexError } from '../../site/store/stored-format.ts'
import { type ReadIndexFile, storedPlace } from '../../site/store/stored-place.ts'
import type { Exchange, Indexes, Need } from '../exchange.ts'
import type { Settings } from '../options/settings.ts'
import { indexWorkersOf } from './plan.ts'
import { IndexFiles, isOnEdge, strangerSource, subrequestBudget } from './site-access.ts'
import { publishedName, type Site, Sites } from './sites.ts'
import { viewOf } from './view.ts'
import { VisitorAccess } from './visitor-access.ts'

/** How long a request waits for a first index, and then for its search files, in milliseconds. */
const INDEX_WAIT: Readonly<Record<Need, number>> = { list: 15_000, answer: 15_000, suggestions: 1000 }
const SEARCH_WAIT: Readonly<Record<Need, number>> = { list: 15_000, answer: 15_000, suggestions: 3000 }
const PUBLISHED_WAIT = 3000
const MANIFEST_MAX_AGE = 60_000
const ABANDONED_AFTER = 120_000
/** How many sites may be crawled at once in the whole process, not counting each middleware's first site. */
const MAX_FURTHER_CRAWLS: Readonly<Record<Need, number>> = { list: 3, answer: 3, suggestions: 2 }

const TOO_MANY_SITES = 'Too many sites are being indexed.'
const LOGIN_AT_URL =
  'it was made with a login, so it may be neither a URL path nor that of a served folder; keep it out of the public files'
const OLD_SEARCH =
  "The site's index is of an earlier release; its owner renews it with `agentlane index <stored index> --out <folder>`."

const furtherCrawls = new Set<Site>()

/** The site index of one middleware: the stored one that `site.index` names, or else one in memory for each site. */
export class SiteIndexes implements Indexes {
  readonly #sites = new Sites()
  readonly #views = new WeakMap<IndexStore, IndexView>()
  readonly #searches = new Gate(4, 128)
  readonly #memberLists = new Gate(2, 16)
  #stored?: { index: CurrentIndex<ReadIndexFile>; files: IndexFiles }
  #meaning?: OpenMeaning
  #hasReportedOldSearch = false

  use<Result>(exchange: Exchange, work: (view: IndexView) => Promise<Result>, need: Need = 'answer'): Promise<Result> {
    const { settings } = exchange
    return this.#withStore(exchange, need, (store, crawled) => {
      const view = this.#viewOf(store, settings)
      if (settings.search || settings.mcp) view.prepareMeaning()
      // A folder that agentlane serves, and an index that anyone can download, are already public and need no check.
      if (settings.host.source || this.#stored?.files.isFolder === false) return work(view)
      const site = crawled ?? this.#sites.of(exchange, need) ?? (need !== 'list' && this.#sites.forOneRequest(exchange))
      if (!site) throw new Failure(503, TOO_MANY_SITES)
      return work(view.with(new VisitorAccess(exchange, site, site.strangersOf(store), need, this.#memberLists)))
    })
  }

  async search(exchange: Exchange, view: IndexView, query: SearchQuery, need: Need = 'answer'): Promise<Found> {
    const { settings, context } = exchange
    const { store } = view
    const unfinished = { query: query.words, passages: [], cut: 'unfinished' } as const
    if (!store.hasSearchFiles) {
      if (need === 'suggestions' && isOnEdge(settings)) return unfinished
      if (this.#stored && isOnEdge(settings)) throw this.#oldSearchFailure(exchange)
      const ready = inCleanContext(() => store.prepareSearch(indexWorkersOf(settings)))
      context?.waitUntil?.(ready)
      if (!(await within(store.cut === 'unfinished' ? INDEX_WAIT[need] : SEARCH_WAIT[need], ready))) return unfinished
    }
    // A crawler may request any number of missing pages, so suggestions never call a model, which may cost money.
    const byWords = need === 'suggestions'
    return view.search(query, { byWords, inTurn: isOnEdge(settings) ? undefined : (work) => this.#inTurn(work) })
  }

  #viewOf(store: IndexStore, settings: Settings): IndexView {
    const view = this.#views.get(store) ?? viewOf(store, settings, this.#meaningOf(settings))
    this.#views.set(store, view)
    return view
  }

  async #inTurn(work: () => Promise<Found>): Promise<Found> {
    const leave = await this.#searches.enter().catch(() => {
      throw new Failure(503, 'Too many searches are waiting.')
    })
    // The pause lets other requests be answered between searches, even when many searches are waiting.
    return pause().then(work).finally(leave)
  }

  /**
   * Passages are never embedded on an edge platform, where each short-lived instance would pay for the whole site
   * again.
   */
  #meaningOf(settings: Settings): OpenMeaning | undefined {
    const { site, host, onError } = settings
    const embeds = site?.index === undefined && !isOnEdge(settings)
    this.#meaning ??= meaningOf(site?.embedding, { ...host.modelUse, embeds }, onError)
    return this.#meaning
  }

  async isPublished(exchange: Exchange, target: string): Promise<boolean> {
    const { host, site: options } = exchange.settings
    if (host.source || (await host.isPublic?.(target))) return true
    if (options?.index !== undefined) {
      const isHeld = async (store: IndexStore): Promise<boolean> => {
        const page = await this.#viewOf(store, exchange.settings).find(target)
        // A page that needed a login may be protected only by a gateway, so it does not count as published.
        return page
          ? page.strangerGot === undefined && publishedName(page.path) === publishedName(target)
          : !store.manifest.login && target === '/'
      }
      return this.#withStore(exchange, 'suggestions', isHeld).catch(() => false)
    }
    if (target === '/') return true
    const site = this.#sites.of(exchange, 'suggestions')
    const published = site?.published(sourceOf(exchange, site))
    return (await within(PUBLISHED_WAIT, published))?.has(publishedName(target)) ?? false
  }

  noteRefusal(path: string): void {
    this.#sites.noteRefusal(path)
  }

  async #withStore<Result>(
    exchange: Exchange,
    need: Need,
    work: (store: IndexStore, crawled?: Site) => Promise<Result>,
  ): Promise<Result> {
    const { settings } = exchange
    const place = settings.site?.index
    if (place === undefined) return this.#withIndexInMemory(exchange, need, work)
    this.#stored ??= {
      index: new CurrentIndex(storedPlace(`site.index: ${place}`, MANIFEST_MAX_AGE), settings.onError),
      files: new IndexFiles(place),
    }
    const { index, files } = this.#stored
    const checked = async (store: IndexStore): Promise<Result> => {
      if (store.manifest.login && (!files.isFolder || settings.host.source)) throw new StoredIndexError(LOGIN_AT_URL)
      return work(store)
    }
    return index.use(files.readerFor(exchange), checked).catch((error: unknown) => {
      if (!(error instanceof StoredIndexError)) throw error
      throw new Failure(503, `The site's index is out of order: ${error.message}.`, error)
    })
  }

  /** Uses the site's index in memory, and starts a crawl if one is due and the bounds allow it. */
  #withIndexInMemory<Result>(
    exchange: Exchange,
    need: Need,
    work: (store: IndexStore, crawled: Site) => Promise<Result>,
  ): Promise<Result> {
    const { settings, context } = exchange
    const onEdge = isOnEdge(settings)
    for (const site of furtherCrawls) if (!site.memory.index.isUpdating) furtherCrawls.delete(site)
    const isFirst = this.#sites.isFirst(exchange)
    // On an edge platform a request has a few milliseconds of CPU, and a 404 must not spend them on a crawl.
    const isHurried = onEdge && need === 'suggestions'
    const mayCrawl = !isHurried && (isFirst || furtherCrawls.size < MAX_FURTHER_CRAWLS[need])
    const site = this.#sites.of(exchange, need, mayCrawl)
    if (!site) throw new Failure(503, TOO_MANY_SITES)
    const { place, index } = site.memory
    const means = {
      source: sourceOf(exchange, site),
      budget: subrequestBudget(settings),
      withSearch: settings.search && !onEdge,
    }
    if (mayCrawl && place.isDue && !index.isUpdating) {
      const update = index.update(means, { abandonAfter: onEdge ? ABANDONED_AFTER : undefined })
      context?.waitUntil?.(update)
      if (!isFirst) furtherCrawls.add(site)
    }
    return index.use(means, async (store) => work(store, site), isHurried ? 0 : INDEX_WAIT[need])
  }

  #oldSearchFailure({ settings }: Exchange): Failure {
    if (!this.#hasReportedOldSearch) settings.onError(new Error(`site.index: ${OLD_SEARCH}`))
    this.#hasReportedOldSearch = true
    return new Failure(503, OLD_SEARCH)
  }
}

function sourceOf(exchange: Exchange, { address }: Site): SiteSource {
  const { host } = exchange.settings
  const source = host.source ?? strangerSource(exchange, address)
  return host.extendSource?.(source) ?? source
}
