import { webUrl } from '../http/url.ts'
import { mayBePage, pageIdentity } from '../site/paths.ts'
import { Candidates } from './candidates.ts'
import { BROWSER } from './clients.ts'
import type { Fetcher } from './fetcher.ts'
import { type VisitedPage, visitPage } from './page.ts'
import type { Reply } from './reply.ts'
import type { Finding } from './rules.ts'
import type { Listing } from './sitemap.ts'

/** The most URLs that are tried for each page wanted. It bounds the work on a site full of dead links or redirects. */
const TRIES_PER_PAGE = 3

export interface Sample {
  readonly pages: VisitedPage[]
  /** What was left out of the sample, and why. */
  readonly findings: Finding[]
}

/** The target of the page's meta refresh, if that is another page. */
function forwardOf({ url, html }: VisitedPage): URL | undefined {
  const target = webUrl(html?.content.refresh ?? '', url.href)
  return target?.pathname === url.pathname ? undefined : target
}

/** Visits up to `size` pages: the first one, and others taken from the sitemaps and from visited pages' links. */
export async function takeSample(fetcher: Fetcher, first: Reply, listing: Listing, size: number): Promise<Sample> {
  const pages: VisitedPage[] = []
  const findings: Finding[] = []
  const candidates = new Candidates(listing.robots)
  const reached = new Set<string>()

  async function take(browsed: Reply): Promise<void> {
    const { pathname } = browsed.url
    if (reached.has(pageIdentity(pathname))) return
    reached.add(pageIdentity(pathname))
    candidates.remove(pathname)
    const page = await visitPage(fetcher, browsed)
    // A page cut short by the deadline would show faults that it does not have.
    if (!page || fetcher.stopped) return
    const forward = forwardOf(page)
    if (!forward) pages.push(page)
    const links = [forward, ...(page.html?.content.links ?? []).map((link) => webUrl(link))]
    for (const link of links) if (link?.origin === fetcher.origin) candidates.add(link.pathname)
  }

  async function tryPath(pathname: string): Promise<void> {
    const url = fetcher.local({ pathname })
    const browsed = await fetcher.get(url, BROWSER)
    if (fetcher.stopped) return
    if (browsed.problem) findings.push({ code: 'not-checked', url, detail: `a browser got ${browsed.problem}` })
    else if (mayBePage(browsed.url.pathname)) await take(browsed)
  }

  candidates.remove(first.asked.pathname)
  await take(first)
  for (const path of listing.paths) candidates.add(path)
  candidates.narrowTo(first.asked.pathname)
  for (let tries = TRIES_PER_PAGE * size; pages.length < size && !fetcher.stopped; ) {
    const paths = candidates.draw(Math.min(tries, size - pages.length))
    if (paths.length === 0) break
    tries -= paths.length
    await fetcher.each(paths, tryPath)
  }
  if (candidates.anyDisallowed && !listing.robots.allows(first.url.pathname)) {
    const url = fetcher.local({ pathname: '/robots.txt' })
    findings.push({ code: 'not-checked', url, detail: 'it keeps the audit out; allow the user agent "agentlane"' })
  }
  return { pages: pages.sort((a, b) => (a.url.href < b.url.href ? -1 : 1)), findings }
}
