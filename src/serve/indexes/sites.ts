// An application may serve another site on each Host, forwarded host and mount prefix. Clients can make up all three.
import { LRUCache } from 'lru-cache'
import { inCleanContext } from '../../http/clean-context.ts'
import { webUrl } from '../../http/url.ts'
import { PageComparer } from '../../site/access/ask-site.ts'
import { Refusals } from '../../site/access/refusals.ts'
import { StrangerVerdicts } from '../../site/access/stranger-verdicts.ts'
import { FailureLog } from '../../site/indexer/failure-log.ts'
import type { IndexPlan } from '../../site/indexer/plan.ts'
import { readPublished } from '../../site/indexer/published.ts'
import { runStages } from '../../site/indexer/steps.ts'
import { pageIdentity, splitQuery } from '../../site/paths.ts'
import type { SiteSource } from '../../site/sources/source.ts'
import { CurrentIndex } from '../../site/store/current-index.ts'
import { type CrawlMeans, MemoryPlace } from '../../site/store/memory-place.ts'
import type { IndexStore } from '../../site/store/store.ts'
import type { Exchange, Need } from '../exchange.ts'
import type { Host } from '../host.ts'
import { planOf } from './plan.ts'
import { addressOf, type SiteAddress } from './site-access.ts'

const MAX_SITES = 8
/** Once it has `MAX_SITES` sites, a middleware accepts a new one only this often, in milliseconds. */
const NEW_SITE_INTERVAL: Readonly<Record<Need, number>> = { list: 5000, answer: 5000, suggestions: 60_000 }
/** How long the list of published pages is kept, in milliseconds. */
const PUBLISHED_MAX_AGE = 300_000

/**
 * Identifies a published page. `/docs.html` and `/docs/` get different names, because the second may be another page,
 * in a folder that a gateway guards.
 */
export function publishedName(target: string): string {
  const isFolder = /\/(?:index(?:\.html?)?)?$/i.test(splitQuery(target).path)
  return `${isFolder ? 'folder' : 'file'} ${pageIdentity(target)}`
}

/** What a middleware keeps for one site. Each part is made on first need. */
export class Site {
  readonly address: SiteAddress
  readonly comparer: PageComparer
  readonly #plan: IndexPlan
  readonly #host: Host
  readonly #refusals: Refusals
  #memory?: { readonly place: MemoryPlace; readonly index: CurrentIndex<CrawlMeans> }
  /** Which pages an anonymous visitor may read, for each version of the index. */
  readonly #verdicts = new LRUCache<IndexStore, StrangerVerdicts>({ max: 2, dispose: (verdicts) => verdicts.close() })
  #published?: { readonly at: number; readonly identities: Promise<ReadonlySet<string>> }

  constructor({ settings }: Exchange, address: SiteAddress, refusals: Refusals) {
    const plan = planOf(settings, address.root)
    // An application behind a proxy writes its links with the forwarded host.
    const forwarded = webUrl(`http://${address.forwarded['x-forwarded-host'] ?? ''}`)
    this.address = address
    this.#host = settings.host
    this.#plan = forwarded ? { ...plan, roots: [...plan.roots, forwarded.origin + settings.basePath] } : plan
    this.comparer = new PageComparer(this.#plan)
    this.#refusals = refusals
  }

  /** The index in memory, for a middleware without a stored one. */
  get memory(): { readonly place: MemoryPlace; readonly index: CurrentIndex<CrawlMeans> } {
    if (this.#memory) return this.#memory
    const place = new MemoryPlace(this.#plan, this.#host.earlierIndex)
    this.#memory = { place, index: new CurrentIndex(place) }
    return this.#memory
  }

  strangersOf(store: IndexStore): StrangerVerdicts {
    const verdicts = this.#verdicts.get(store) ?? new StrangerVerdicts(store, this.#refusals)
    this.#verdicts.set(store, verdicts)
    return verdicts
  }

  /** The `publishedName` of each page that `site.pages` or a sitemap names. No page is requested for it. */
  published(source: SiteSource): Promise<ReadonlySet<string>> {
    if (this.#published && Math.abs(Date.now() - this.#published.at) < PUBLISHED_MAX_AGE)
      return this.#published.identities
    const stages = readPublished(this.#plan, new FailureLog(() => {}))
    const identities = inCleanContext(() => runStages(stages, source, this.#plan.concurrency)).then(
      (list) => new Set(list?.pages.map(({ path }) => publishedName(path))),
    )
    this.#published = { at: Date.now(), identities }
    return identities
  }

  forget(identity: string): void {
    for (const verdicts of this.#verdicts.values()) verdicts.forget(identity)
  }

  close(): void {
    this.#memory?.place.close()
    this.#verdicts.clear()
  }
}

export class Sites {
  readonly #sites = new LRUCache<string, Site>({ max: MAX_SITES, dispose: (site) => site.close() })
  readonly #refusals = new Refusals()
  #firstKey?: string
  #lastAddedAt = 0

  /** Returns the request's site. For a new site, returns undefined if `mayAdd` is false or the limits allow no more. */
  of(exchange: Exchange, need: Need, mayAdd = true): Site | undefined {
    const { key } = addressOf(exchange)
    const known = this.#sites.get(key)
    const isTooSoon = Math.abs(Date.now() - this.#lastAddedAt) < NEW_SITE_INTERVAL[need]
    if (known || !mayAdd || (this.#sites.size >= MAX_SITES && isTooSoon)) return known
    this.#lastAddedAt = Date.now()
    this.#firstKey ??= key
    const site = this.forOneRequest(exchange)
    this.#sites.set(key, site)
    return site
  }

  /** Makes a site that serves one request and is not cached. */
  forOneRequest(exchange: Exchange): Site {
    return new Site(exchange, addressOf(exchange), this.#refusals)
  }

  /** Whether this is the first site that the middleware was asked for, which is most likely the real one. */
  isFirst(exchange: Exchange): boolean {
    return this.#firstKey === undefined || this.#firstKey === addressOf(exchange).key
  }

  /** Notes that a stranger was refused this page. */
  noteRefusal(path: string): void {
    if (this.#sites.size === 0) return
    const identity = pageIdentity(path)
    this.#refusals.add(identity)
    for (const site of this.#sites.values()) site.forget(identity)
  }
}
