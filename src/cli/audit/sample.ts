import { mayBePage, pageIdentity, webUrl } from '../../site/paths.ts'
import { BROWSER } from './clients.ts'
import { type VisitedPage, visitPage } from './page.ts'
import type { Reply } from './reply.ts'
import type { Finding } from './rules.ts'
import type { Listing } from './sitemap.ts'
import type { Visitor } from './visitor.ts'

/** A site of dead links, or of endless redirects to one page, gets this many tries for each page wanted. */
const TRIES_PER_PAGE = 3

export interface Sample {
  readonly pages: VisitedPage[]
  readonly findings: Finding[]
}

/** Up to `count` items, evenly spaced, so that a sorted list gives some of each section and the same ones each time. */
export function spread<Item>(items: readonly Item[], count: number): Item[] {
  const step = items.length / count
  if (step <= 1) return [...items]
  return Array.from({ length: count }, (_, at) => items[Math.floor((at + 0.5) * step)] as Item)
}

/** Visits the first page and up to `size` in all, from the sitemaps and from the links of the pages visited. */
export async function takeSample(
  visitor: Visitor,
  start: URL,
  first: Reply,
  listing: Listing,
  size: number,
): Promise<Sample> {
  const sample: Sample = { pages: [], findings: [] }
  const known = new Map<string, string>()
  const tried = new Set([pageIdentity(start.pathname)])
  const reached = new Set<string>()
  let disallowed = 0

  const learn = (path: string): void => {
    if (mayBePage(path) && !known.has(pageIdentity(path))) known.set(pageIdentity(path), path)
  }
  const take = async (browsed: Reply): Promise<void> => {
    const { url, problem } = browsed
    const identity = pageIdentity(url.pathname)
    if (
      problem ||
      reached.has(identity) ||
      (browsed.format !== 'html' && !mayBePage(url.pathname) && browsed !== first)
    )
      return
    reached.add(identity)
    tried.add(identity)
    const page = await visitPage(visitor, browsed)
    // A page cut short by the deadline would show faults that it does not have.
    if (!page || visitor.stopped) return
    const { links = [], refresh } = page.html?.content ?? {}
    const forward = refresh === undefined ? undefined : webUrl(refresh, url.href)
    if (!forward || forward.pathname === url.pathname) sample.pages.push(page)
    for (const link of [forward, ...links.map((each) => webUrl(each))])
      if (link?.origin === visitor.origin) learn(link.pathname)
  }

  listing.paths.forEach(learn)
  await take(first)
  // Given /docs, stay in /docs/; given a page with nothing below it, take the whole site.
  const below = `${pageIdentity(start.pathname)}/`
  const scope = [...known.keys()].some((identity) => identity.startsWith(below)) ? below : ''
  for (let tries = TRIES_PER_PAGE * size; tries > 0 && sample.pages.length < size && !visitor.stopped; ) {
    const untried = [...known].filter(([identity]) => identity.startsWith(scope) && !tried.has(identity))
    const allowed = untried.map(([, path]) => path).filter(listing.robots.allows)
    disallowed = untried.length - allowed.length
    const paths = spread(allowed.sort(), Math.min(tries, size - sample.pages.length))
    if (paths.length === 0) break
    tries -= paths.length
    for (const path of paths) tried.add(pageIdentity(path))
    await visitor.each(paths, async (pathname) => {
      const url = visitor.local({ pathname })
      const browsed = await visitor.get(url, BROWSER)
      if (browsed.problem && !visitor.stopped)
        sample.findings.push({ code: 'not-checked', url, detail: `a browser got ${browsed.problem}` })
      await take(browsed)
    })
  }
  if (disallowed > 0 && !listing.robots.allows(first.url.pathname)) {
    const url = visitor.local({ pathname: '/robots.txt' })
    sample.findings.push({
      code: 'not-checked',
      url,
      detail: 'it keeps the audit out; allow the user agent "agentlane"',
    })
  }
  sample.pages.sort((a, b) => (a.url.href < b.url.href ? -1 : 1))
  return sample
}
