import { mayBePage, splitQuery } from '../paths.ts'
import type { SitePage } from '../sources/source.ts'
import type { IndexPlan } from './plan.ts'

export interface QueuedPage extends SitePage {
  /** Its place in the source's order. The target of a redirect takes that of the page which led to it. */
  readonly position: number
  /** How many links from the home page it was found. Only such a page's own links are followed. */
  readonly depth?: number
}

const MAX_PATH_LENGTH = 1000
/** The depth limits stop calendars and relative links that nest for ever. The page limit stops everything else. */
const MAX_LINK_DEPTH = 100
const MAX_SEGMENTS = 16

/** The paths that are still to be read, each once, in an order that does not depend on how fast pages answer. */
export class PageQueue {
  /** How many paths have been queued in all. */
  total = 0
  /** How many paths robots.txt has blocked. */
  disallowed = 0
  overflow?: 'pages' | 'depth'
  readonly #plan: IndexPlan
  readonly #allows: (path: string) => boolean
  readonly #seen = new Set<string>()
  readonly #linked = new Map<string, string>()
  #waiting: QueuedPage[] = []

  constructor(plan: IndexPlan, allows: (path: string) => boolean) {
    this.#plan = plan
    this.#allows = allows
  }

  add(page: SitePage, depth?: number, position = this.total): void {
    const { path, title, description, modified } = page
    if (this.#seen.has(path) || !this.#mayAsk(path)) return
    this.#seen.add(path)
    const isUseless = depth === undefined && this.#plan.isUnlisted(splitQuery(path).path)
    if (isUseless) return
    if (!this.#allows(path)) this.disallowed++
    else if (depth !== undefined && (depth > MAX_LINK_DEPTH || path.split('/').length > MAX_SEGMENTS))
      this.overflow ??= 'depth'
    else if (position >= this.#plan.maxPages) this.overflow = 'pages'
    else {
      // The page is copied, because a slice of a string would keep its whole sitemap in memory.
      this.#waiting.push(
        structuredClone({ path, title, description, modified: modified?.slice(0, 40), position, depth }),
      )
      if (position === this.total) this.total++
    }
  }

  /** The links that a crawl keeps of a page, sorted. Each path is held once, however many pages link to it. */
  followable(links: readonly string[] = []): string[] {
    const kept = links.flatMap((link) => {
      const known = this.#linked.get(link)
      if (known !== undefined) return known
      if (!mayBePage(link) || !this.#mayAsk(link)) return []
      if (this.#linked.size >= 4 * this.#plan.maxPages) {
        this.overflow = 'pages'
        return []
      }
      this.#linked.set(link, link)
      return link
    })
    return kept.sort()
  }

  has(path: string): boolean {
    return this.#seen.has(path)
  }

  addLinks(links: readonly string[], depth: number): void {
    for (const path of links) if (!this.#seen.has(path)) this.add({ path }, depth)
  }

  /** Returns all queued pages and empties the queue. */
  take(): QueuedPage[] {
    const pages = this.#waiting
    this.#waiting = []
    return pages
  }

  #mayAsk(path: string): boolean {
    if (path.length > MAX_PATH_LENGTH || path.startsWith('//')) return false
    const withoutQuery = splitQuery(path).path
    this.#plan.patterns?.note(withoutQuery)
    return !this.#plan.isExcluded(withoutQuery)
  }
}
