// Decides what one request may see of an index. The index only finds pages: the site itself is asked who may read them.
import pMap from 'p-map'
import { hasCredentials } from '../../http/caching.ts'
import { inCleanContext } from '../../http/clean-context.ts'
import type { Gate } from '../../http/gate.ts'
import { toRequest } from '../../http/messages.ts'
import { within } from '../../http/wait.ts'
import { type IndexedPage, isGiven, REFUSED, SAME, type Verdict } from '../../site/access/ask-site.ts'
import { shownIndex, shownPage } from '../../site/access/shown-index.ts'
import type { StrangerVerdicts } from '../../site/access/stranger-verdicts.ts'
import { SEARCH_PATH } from '../../site/search-query.ts'
import type { SiteSource } from '../../site/sources/source.ts'
import type { StoredPage } from '../../site/store/contents.ts'
import { type Entry, type SiteIndex, titleOf } from '../../site/store/entry.ts'
import type { PageAccess } from '../../site/store/index-view.ts'
import { HOUR } from '../../site/store/schedule.ts'
import { UNKNOWN_PATH } from '../../site/store/stored-format.ts'
import type { Exchange, Need } from '../exchange.ts'
import { authoredMarkdown } from '../negotiate/page-job.ts'
import { isOnEdge, memberSource, readingFilesOnce, strangerSource, subrequestBudget } from './site-access.ts'
import type { Site } from './sites.ts'

/** How long a stranger's verdict is kept, in milliseconds. */
const MAX_AGE: Readonly<Record<Need, number>> = { list: HOUR, answer: 60_000, suggestions: 60_000 }
/** How many pages one request may check with the site, not counting the recheck that all anonymous visitors share. */
const MAX_ASKED: Readonly<Record<Need, number>> = { list: 500, answer: 60, suggestions: 12 }
const LIST_WAIT = 15_000
const CONCURRENCY = 4

/** The last list shown to anonymous visitors. Returning the same object lets the files made from it be reused. */
const lastLists = new WeakMap<StrangerVerdicts, { of: SiteIndex; verdicts: unknown[]; shown: SiteIndex }>()

export class VisitorAccess implements PageAccess {
  cut: SiteIndex['cut']
  readonly #exchange: Exchange
  readonly #site: Site
  readonly #strangers: StrangerVerdicts
  readonly #need: Need
  readonly #memberLists: Gate
  readonly #isMember: boolean
  /** This request's verdicts, so that it asks for no page twice. */
  readonly #verdicts = new Map<string, Promise<Verdict | undefined>>()
  readonly #sources: { stranger?: SiteSource; member?: SiteSource } = {}
  #asksLeft: number

  constructor(exchange: Exchange, site: Site, strangers: StrangerVerdicts, need: Need, memberLists: Gate) {
    this.#exchange = exchange
    this.#site = site
    this.#strangers = strangers
    this.#need = need
    this.#memberLists = memberLists
    const { headers } = exchange.request
    const loginHeaders = strangers.store.manifest.login?.headers ?? []
    this.#isMember = hasCredentials(headers) || loginHeaders.some((name) => headers.has(name))
    this.#asksLeft = Math.min(MAX_ASKED[need], subrequestBudget(exchange.settings) / 2)
  }

  async page(page: StoredPage): Promise<StoredPage | undefined> {
    const verdict = await this.#verdictOn(page)
    return verdict && shownPage(page, verdict)
  }

  async list(index: SiteIndex): Promise<SiteIndex> {
    const { entries } = index
    if (this.#need !== 'list') {
      const verdicts = await pMap(entries, async (entry) => this.#verdictOn(await this.#pageOf(entry)), {
        concurrency: CONCURRENCY,
      })
      return shownIndex(index, verdicts, 'failures')
    }
    const isSwept = await this.#sweep(entries)
    const verdicts = entries.map(({ path }) => this.#strangers.known(path, HOUR))
    const asksMore = this.#isMember || this.#strangers.store.manifest.login !== undefined
    if (asksMore) await this.#complete(entries, verdicts)
    const last = lastLists.get(this.#strangers)
    if (last?.of === index && isSwept && !this.cut && verdicts.every((each, at) => each === last.verdicts[at]))
      return last.shown
    const shown = shownIndex(index, verdicts, isSwept ? (this.cut ?? 'failures') : 'unfinished')
    if (isSwept && !this.#isMember) lastLists.set(this.#strangers, { of: index, verdicts, shown })
    return shown
  }

  /**
   * Rechecks the pages whose verdicts are over half an hour old, and waits only if some page has no valid verdict. It
   * returns false if that check has not finished.
   */
  async #sweep(entries: readonly Entry[]): Promise<boolean> {
    const strangers = this.#strangers
    const { settings, context } = this.#exchange
    // An index in memory renews its verdicts through its own scheduled crawls.
    const renewAfter = strangers.store.confirmed ? Number.POSITIVE_INFINITY : HOUR / 2
    const aging = new Map(
      entries.flatMap((entry) => (strangers.known(entry.path, renewAfter) ? [] : [[entry.path, entry] as const])),
    )
    if (aging.size === 0) return true
    const check = async (path: string): Promise<Verdict | undefined> =>
      this.#askAsStranger(await this.#pageOf(aging.get(path) as Entry))
    // An edge platform allows each request few subrequests, and does not let it wait for those of another request.
    const paths = [...aging.keys()].slice(0, isOnEdge(settings) ? this.#asksLeft : undefined)
    const swept = isOnEdge(settings) ? pMap(paths, check, { concurrency: CONCURRENCY }) : strangers.sweep(paths, check)
    const done = swept.then(() => paths.length === aging.size)
    context?.waitUntil?.(done.catch(() => {}))
    if (![...aging.keys()].every((path) => strangers.known(path, HOUR))) return (await within(LIST_WAIT, done)) ?? false
    done.catch(settings.onError)
    return true
  }

  /**
   * Replaces the strangers' verdicts for pages that a member may see differently, or that needed a login when indexed.
   */
  async #complete(entries: readonly Entry[], verdicts: (Verdict | undefined)[]): Promise<void> {
    const hasLogin = this.#strangers.store.manifest.login !== undefined
    const open = entries.flatMap((entry, at) => {
      const verdict = verdicts[at]
      const mayBeGuarded = hasLogin && verdict !== undefined && isGiven(verdict) && entry.needsLogin
      return mayBeGuarded || (this.#isMember && verdict?.kind !== 'same') ? [at] : []
    })
    if (open.length === 0) return
    const leave = this.#isMember && !isOnEdge(this.#exchange.settings) ? await this.#memberLists.enter() : undefined
    const endsAt = Date.now() + LIST_WAIT
    const decide = async (at: number): Promise<void> => {
      if (Date.now() > endsAt) this.#asksLeft = 0
      verdicts[at] = await this.#verdictOn(await this.#pageOf(entries[at] as Entry))
    }
    await pMap(open, decide, { concurrency: CONCURRENCY }).finally(leave)
  }

  async #pageOf(entry: Entry): Promise<IndexedPage> {
    return (await this.#strangers.store.page(entry.path)) ?? { path: entry.path, title: titleOf(entry) }
  }

  #verdictOn(page: IndexedPage): Promise<Verdict | undefined> {
    const verdict = this.#verdicts.get(page.path) ?? this.#decide(page)
    this.#verdicts.set(page.path, verdict)
    return verdict
  }

  /** Returns undefined if the site does not answer, or if this request has used up its budget of checks. */
  async #decide(page: IndexedPage): Promise<Verdict | undefined> {
    if (await this.#exchange.settings.host.isPublic?.(page.path)) return SAME
    const strangersVerdict = async (maxAge: number): Promise<Verdict | undefined> =>
      this.#strangers.known(page.path, maxAge) ?? this.#spend(() => this.#askAsStranger(page))
    if (page.strangerGot !== undefined && !this.#wasClosedToStrangers()) {
      // If the app gives a stranger a page that the public site refused, a gateway guards that page. This request has
      // not passed the gateway's check for it, so the page is refused.
      const verdict = await strangersVerdict(HOUR)
      if (!verdict) return undefined
      const isTheTeaser = verdict.kind === 'changed' && verdict.given.digest === page.strangerGot
      if (isGiven(verdict) && !isTheTeaser) return REFUSED
    }
    const isListedForAll = this.#need === 'list' && this.#strangers.known(page.path, HOUR)?.kind === 'same'
    if (!this.#isMember || isListedForAll) return strangersVerdict(MAX_AGE[this.#need])
    return this.#spend(() => this.#askAsMember(page).catch(() => undefined))
  }

  /** Whether strangers were refused both search and this request's own path when the index was made. */
  #wasClosedToStrangers(): boolean {
    const closed = this.#strangers.store.manifest.login?.closed ?? {}
    return Boolean(closed[SEARCH_PATH] && (closed[this.#exchange.decision.path] ?? closed[UNKNOWN_PATH]))
  }

  async #spend(ask: () => Promise<Verdict | undefined>): Promise<Verdict | undefined> {
    const mayAsk = this.#asksLeft-- >= 1
    const verdict = mayAsk ? await ask() : undefined
    if (!verdict) this.cut ??= mayAsk ? 'failures' : 'unchecked'
    return verdict
  }

  #askAsStranger(page: IndexedPage): Promise<Verdict | undefined> {
    const { settings } = this.#exchange
    this.#sources.stranger ??= readingFilesOnce(strangerSource(this.#exchange, this.#site.address))
    const source = this.#sources.stranger
    const ask = (): Promise<Verdict> =>
      inCleanContext(async () =>
        (await settings.host.isPublic?.(page.path)) ? SAME : this.#site.comparer.ask(page, source),
      )
    return this.#strangers.refresh(page, ask, !isOnEdge(settings))
  }

  #askAsMember(page: IndexedPage): Promise<Verdict> {
    const { settings, request } = this.#exchange
    this.#sources.member ??= readingFilesOnce(memberSource(this.#exchange))
    return this.#site.comparer.ask(page, this.#sources.member, (path) =>
      authoredMarkdown(settings, path, () => toRequest(request)),
    )
  }
}
