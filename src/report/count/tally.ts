import { readAccept } from '../../detect/accept.ts'
import { isRedirect } from '../../http/headers.ts'
import { copyString } from '../copy.ts'
import type { LoggedRequest } from '../formats/request.ts'
import type { Period } from '../period.ts'
import type { AddressCheck } from '../ranges.ts'
import type { RobotsCheck } from '../robots.ts'
import { assistantOf } from './assistants.ts'
import { type Agent, Clients } from './clients.ts'
import { ListCounts } from './lists.ts'
import { isPage, readFormatOf } from './pages.ts'
import { reportable, requestedHostOf, requestedPathOf, searchWordsOf, sectionOf } from './target.ts'
import { Timeline } from './timeline.ts'
import { Trend } from './trend.ts'

export interface TallyOptions {
  readonly period?: Period | undefined
  readonly checkAddress?: AddressCheck | undefined
  readonly isDenied?: RobotsCheck | undefined
}

/** A 304 counts as a success, because the client already has the page. */
const isSuccess = (status: number): boolean => (status >= 200 && status < 300) || status === 304
const isMissing = (status: number): boolean => status === 404 || status === 410

/** Decides what each request counts towards. */
export class Tally {
  readonly lists = new ListCounts()
  readonly timeline = new Timeline()
  readonly trend: Trend
  readonly reads = { markdown: 0, html: 0, other: 0, unknown: 0 }
  readonly tokens = { before: 0, after: 0 }
  /** Counts of requests. The last seven feed the notes on what the logs could not show. */
  readonly totals = {
    requests: 0,
    agents: 0,
    withUserAgent: 0,
    outsidePeriod: 0,
    withoutTime: 0,
    withoutAccept: 0,
    ownLines: 0,
    uncheckedAddress: 0,
    searchesNotFound: 0,
  }
  /** Up to two hosts whose pages agents read, which is enough to tell that the logs cover several. */
  readonly hosts = new Set<string>()
  readonly #clients = new Clients()
  readonly #options: TallyOptions

  constructor(options: TallyOptions) {
    this.#options = options
    this.trend = new Trend(options.period)
  }

  add(request: LoggedRequest): void {
    const { totals, lists } = this
    const { time, method, status, visit } = request
    if (request.userAgent || visit) totals.withUserAgent++
    const client = this.#clients.of(request)
    // Skip agentlane's request to its own site, because the visitor's original request is in the log too.
    if (client === 'self-fetch') return
    const agent = typeof client === 'object' ? client : undefined
    const verdict = agent && this.#options.checkAddress?.(agent, request)
    // Lines outside the period show how traffic has changed, and which pages exist.
    if (time !== undefined) this.trend.add(time, agent !== undefined && verdict !== 'impostor')
    if (method === 'GET' && isSuccess(status) && !visit?.isMissing) lists.notFound.addServed(request)
    if (!this.#isInPeriod(time)) return

    totals.requests++
    if (visit) totals.ownLines++
    else if (!request.headers) totals.withoutAccept++
    if (time !== undefined) this.timeline.extend(time)
    if (verdict === 'unchecked') totals.uncheckedAddress++
    if (agent && verdict === 'impostor') lists.impostors.add(agent.name)
    else if (client !== 'audit' && client !== 'crawl') {
      if (agent) this.#addAgent(agent, request)
      if (client === 'person') this.#addReferral(request)
      this.#addSearch(request, client === 'person')
    }
  }

  #addSearch(request: LoggedRequest, isPerson: boolean): void {
    const query = request.method !== 'HEAD' && !isRedirect(request.status) && searchWordsOf(request)
    if (!query) return
    this.lists.searches.add(query, request, isPerson)
    if (isMissing(request.status)) this.totals.searchesNotFound++
  }

  #isInPeriod(time: number | undefined): boolean {
    const { period } = this.#options
    if (time === undefined) this.totals.withoutTime++
    else if (!period || (time >= period.since && time < period.until)) return true
    else this.totals.outsidePeriod++
    return !period
  }

  #addReferral(request: LoggedRequest): void {
    const { method, status, referrer, target } = request
    // Skip redirects, after which a browser repeats its referrer. `isPage` skips images that an assistant embeds.
    if (method !== 'GET' || !(isSuccess(status) || status >= 400)) return
    const name = assistantOf(referrer, target)
    if (!name) return
    const path = requestedPathOf(request)
    if (isPage(path, readFormatOf(request, path))) this.lists.referrals.add(name)
  }

  #addAgent(agent: Agent, request: LoggedRequest): void {
    const { lists } = this
    const { time, status, method, visit } = request
    const name = reportable(agent.name, request)
    this.totals.agents++
    lists.addAgent(name, agent)
    if (time !== undefined) this.timeline.add(time, agent)
    if (agent.method === 'heuristic') lists.addHeuristic(name, reportable(request.userAgent, request))

    const path = requestedPathOf(request)
    if (path[0] !== '/') return
    if (this.#options.isDenied?.(agent, request)) lists.addIgnoredRobots(name, path)
    // MCP fetches a page with POST.
    const isRead = method === 'GET' || (method === 'POST' && visit?.format === 'markdown')
    if (isMissing(status) || visit?.isMissing) {
      const section = sectionOf(request, path)
      if (section) lists.addMissingSection(path, section)
      else if (method === 'GET' || method === 'HEAD' || visit) lists.notFound.addMissing(path, request)
    } else if (isRead && isSuccess(status) && visit?.query === undefined) this.#addRead(agent, request, path)
  }

  #addRead(agent: Agent, request: LoggedRequest, path: string): void {
    const format = readFormatOf(request, path, agent)
    if (!isPage(path, format)) return
    this.lists.addPage(path)
    const accept = format === 'html' && readAccept(request.headers?.get('accept'))
    if (accept && accept.markdown > 0 && accept.markdown >= accept.html) this.lists.notFound.addSentAsHtml(path)
    this.reads[format]++
    const host = this.hosts.size < 2 && requestedHostOf(request)
    if (host && !this.hosts.has(host)) this.hosts.add(copyString(host))
    const { tokensBefore, tokensAfter } = request.visit ?? {}
    // A 304 sends no text, so it saves none.
    if (tokensBefore === undefined || tokensAfter === undefined || request.status === 304) return
    this.tokens.before += tokensBefore
    this.tokens.after += tokensAfter
  }
}
