import { webUrl } from '../../http/url.ts'
import { mainHost } from '../paths.ts'
import { SiteRoots } from '../sources/site-roots.ts'
import { parseSitemap, type Sitemap } from '../sources/sitemap-xml.ts'
import type { FileAnswer, SitePage } from '../sources/source.ts'
import { yieldWhenDue } from '../turns.ts'
import type { FailureLog } from './failure-log.ts'
import type { IndexPlan } from './plan.ts'
import type { Stages, Step } from './steps.ts'

const MAX_SITEMAPS = 100
const USUAL_PLACES = ['/sitemap.xml', '/sitemap-index.xml']
const URLS_PER_TURN = 1000

export interface SitemapListing {
  readonly pages: SitePage[]
  /** True if the limit on sitemaps was reached. */
  isCut: boolean
  hasFailed: boolean
  hasOnlyFeeds?: boolean
}

/** What one sitemap names. */
interface SitemapContents {
  pages: SitePage[]
  sitemaps: string[]
  isFeed?: boolean
}

/** Reads the sitemaps that robots.txt names. If those list no page or are all feeds, the usual places are read too. */
export function* readSitemaps(locations: readonly string[], plan: IndexPlan, log: FailureLog): Stages<SitemapListing> {
  const listing: SitemapListing = { pages: [], isCut: false, hasFailed: false }
  const roots = new SiteRoots(plan.roots)
  const base = `${plan.roots[0]}/`
  const asked = new Set<string>()
  const fromFeeds: SitePage[] = []

  /**
   * A preview's sitemaps name the production host. Their paths are requested from this origin, never from that host.
   */
  async function pagesOf({ pages }: Sitemap): Promise<SitePage[]> {
    const urls: { url: URL; modified?: string }[] = []
    for (const [at, { location, modified }] of pages.entries()) {
      if (at % URLS_PER_TURN === 0) await yieldWhenDue()
      const url = webUrl(location, base)
      if (url) urls.push({ url, modified })
    }
    const host = mainHost(urls.map(({ url }) => url))
    return urls.flatMap(({ url, modified }) => {
      const path = roots.pathOf(url, host)
      return path ? { path: path + url.search, modified } : []
    })
  }

  function stepFor(location: string, named: SitemapContents): Step | never[] {
    const url = webUrl(location, base)
    const inside = url && roots.pathOf(url, url.host)
    const path = url && (inside ?? url.pathname) + url.search
    const key = `${Boolean(inside)} ${path}`
    if (!path || path.startsWith('//') || asked.has(key)) return []
    listing.isCut ||= asked.size >= MAX_SITEMAPS || listing.pages.length > 2 * plan.maxPages
    if (listing.isCut) return []
    asked.add(key)
    return async (source) => {
      try {
        let answer: FileAnswer | undefined = inside ? undefined : await source.hostFile?.(path)
        if (!answer || answer.kind === 'none') answer = await source.file(path)
        const sitemap = parseSitemap(answer.kind === 'text' ? answer.text : '')
        named.sitemaps = answer.kind === 'moved' ? [answer.location] : sitemap.sitemaps
        named.isFeed = sitemap.isFeed
        named.pages = await pagesOf(sitemap)
      } catch (error) {
        if (log.add(path, error)) listing.hasFailed = true
      }
    }
  }

  for (const first of [locations, USUAL_PLACES.map((path) => plan.roots[0] + path)]) {
    if (listing.pages.length > 0) break
    // Sitemaps are read a few at a time, so that no more are requested once there are enough pages.
    for (const waiting = [...first]; waiting.length > 0 && !listing.isCut; ) {
      const batch = waiting.splice(0, plan.concurrency)
      const results = batch.map((): SitemapContents => ({ pages: [], sitemaps: [] }))
      yield batch.flatMap((location, at) => stepFor(location, results[at] as SitemapContents))
      for (const { pages, sitemaps, isFeed } of results) {
        const list = isFeed ? fromFeeds : listing.pages
        for (const page of pages) list.push(page)
        waiting.push(...sitemaps.slice(0, MAX_SITEMAPS + 1))
      }
    }
  }
  if (fromFeeds.length === 0) return listing
  const hasOnlyFeeds = listing.pages.length === 0
  // No feed lists the home page.
  return { ...listing, hasOnlyFeeds, pages: [...(hasOnlyFeeds ? [{ path: '/' }] : listing.pages), ...fromFeeds] }
}
