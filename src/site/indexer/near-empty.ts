// Finds out why an index has almost no pages, so that such an index is never reported as complete.
import type { SiteIndex } from '../store/entry.ts'
import type { CrawlResult, PathRecord } from './crawl-result.ts'

/**
 * An index of several pages counts as near-empty when one obstacle has blocked this many pages for each indexed one.
 */
const BLOCKED_FOR_EACH = 10

function endsInLoop(path: string, records: ReadonlyMap<string, PathRecord>): boolean {
  const met = new Set<string>()
  for (let next: string | undefined = path; next !== undefined; next = records.get(next)?.movedTo) {
    if (met.has(next)) return true
    met.add(next)
  }
  return false
}

/** Undefined if the index is not near-empty. `disallowed` is the number of paths that robots.txt has blocked. */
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
