// An index with next to no pages is never called complete. This finds the reason.
import type { SiteIndex } from '../store/entry.ts'
import type { CrawlResult, PathRecord } from './crawl-result.ts'

/** An index of several pages is near-empty when an obstacle has kept out this many for each that it holds. */
const BLOCKED_FOR_EACH = 10

function endsInLoop(path: string, records: ReadonlyMap<string, PathRecord>): boolean {
  const met = new Set<string>()
  for (let next: string | undefined = path; next !== undefined; next = records.get(next)?.movedTo) {
    if (met.has(next)) return true
    met.add(next)
  }
  return false
}

/** `disallowed` is how many paths robots.txt has kept the crawl from. Undefined: the index is not near-empty. */
export function whyNearEmpty(
  { pages, records }: Pick<CrawlResult, 'pages' | 'records'>,
  disallowed: number,
): SiteIndex['cut'] {
  const content = pages.filter(({ record }) => !record.isSignIn).length
  const blocked = { login: 0, redirects: 0, robots: disallowed }
  for (const [path, { wantsLogin, page, movedTo }] of records) {
    if (wantsLogin || page?.isSignIn) blocked.login++
    else if (movedTo && endsInLoop(path, records)) blocked.redirects++
  }
  const enough = content <= 1 ? 1 : BLOCKED_FOR_EACH * content
  const obstacle = (['login', 'redirects', 'robots'] as const).find((name) => blocked[name] >= enough)
  return obstacle ?? (content === 0 ? 'empty' : undefined)
}
