import { pause } from '../../http/bytes.ts'
import { inCleanContext } from '../../http/clean-context.ts'
import { Failure } from '../../http/failure.ts'
import { Gate } from '../../http/gate.ts'
import { within } from '../../http/wait.ts'
import type { SearchQuery } from '../../search/index.ts'
import type { Found } from '../../site/formats/search-results.ts'
import type { IndexView } from '../../site/store/index-view.ts'
import type { IndexStore } from '../../site/store/store.ts'
import { StoredIndexError } from '../../site/store/stored-format.ts'
import { StoredIndex } from '../../site/store/stored-index.ts'
import type { Exchange, Indexes, Need } from '../exchange.ts'
import { LiveIndexes } from './live-indexes.ts'
import { viewOf } from './plan.ts'
import { indexFileReader, isOnEdge } from './site-access.ts'

/** How long a request waits for a first index, and then for its search terms, in milliseconds. */
const INDEX_WAIT: Readonly<Record<Need, number>> = { answer: 15_000, suggestions: 1000 }
const SEARCH_WAIT: Readonly<Record<Need, number>> = { answer: 15_000, suggestions: 3000 }
const SEARCHES_AT_ONCE = 4
const SEARCHES_WAITING = 128

/** The site index of one middleware: the stored one that `site.index` names, or else those in memory. */
export class SiteIndexes implements Indexes {
  readonly #live = new LiveIndexes()
  readonly #views = new WeakMap<IndexStore, IndexView>()
  readonly #searches = new Gate(SEARCHES_AT_ONCE, SEARCHES_WAITING)
  #stored?: { index: StoredIndex; readerFor: ReturnType<typeof indexFileReader> }

  async use<Result>(
    exchange: Exchange,
    work: (view: IndexView) => Promise<Result>,
    need: Need = 'answer',
  ): Promise<Result> {
    const { settings } = exchange
    const onStore = (store: IndexStore): Promise<Result> => {
      const view = this.#views.get(store) ?? viewOf(store, settings)
      this.#views.set(store, view)
      return work(view)
    }
    const place = settings.site?.index
    if (place === undefined) {
      const index = this.#live.open(exchange, need)
      if (!index) throw new Failure(503, 'Too many sites are being indexed.')
      return onStore(await index.store(isOnEdge(settings) && need === 'suggestions' ? 0 : INDEX_WAIT[need]))
    }
    this.#stored ??= {
      index: new StoredIndex(`site.index: ${place}`, settings.onError),
      readerFor: indexFileReader(place),
    }
    return this.#stored.index.use(this.#stored.readerFor(exchange), onStore).catch((error: unknown) => {
      throw error instanceof StoredIndexError
        ? new Failure(503, `The site's index is out of order: ${error.message}.`, error)
        : error
    })
  }

  async search(
    { settings, context }: Exchange,
    view: IndexView,
    query: SearchQuery,
    need: Need = 'answer',
  ): Promise<Found> {
    const { store } = view
    const unfinished = { query: query.words, passages: [], cut: 'unfinished' } as const
    if (store.prepareSearch) {
      if (need === 'suggestions' && isOnEdge(settings)) return unfinished
      const ready = inCleanContext(async () => store.prepareSearch?.())
      context?.waitUntil?.(ready)
      if (!(await within(store.cut === 'unfinished' ? INDEX_WAIT[need] : SEARCH_WAIT[need], ready))) return unfinished
    }
    const run = (): Promise<Found> => view.search(query)
    if (isOnEdge(settings)) return run()
    const leave = await this.#searches.enter().catch(() => {
      throw new Failure(503, 'Too many searches are waiting.')
    })
    // In a flood, people's requests are answered between one search and the next.
    return pause().then(run).finally(leave)
  }
}
