// An index that was made with a login records what the site refuses to anonymous visitors. A server uses that to tell
// which pages only a gateway protects.
import pMap from 'p-map'
import { hasCredentials } from '../../http/caching.ts'
import { isRedirect } from '../../http/headers.ts'
import { readingFilesOnce } from '../../serve/indexes/site-access.ts'
import { otherTextOf, PageComparer, REFUSED } from '../../site/access/ask-site.ts'
import type { IndexPlan } from '../../site/indexer/plan.ts'
import { decodeJson, type PageText } from '../../site/page/page-text.ts'
import { SEARCH_PATH } from '../../site/search-query.ts'
import type { ContentPage, IndexContents } from '../../site/store/contents.ts'
import { type IndexManifest, UNKNOWN_PATH } from '../../site/store/stored-format.ts'
import type { LoginSources, SiteTarget } from './site-target.ts'

const INDEX_ROUTES = [SEARCH_PATH, '/llms.txt', '/llms-full.txt', '/sitemap.md', '/mcp', UNKNOWN_PATH]

/** Records which routes only the member could reach, and the names of any login headers that are not well known. */
export async function loginRecord(
  { member, stranger }: LoginSources,
  headers: SiteTarget['headers'] = {},
): Promise<IndexManifest['login']> {
  const closed: Record<string, boolean> = {}
  for (const path of INDEX_ROUTES) {
    const [own, other] = await Promise.all([member, stranger].map((source) => source.head(path)))
    const isRefused = other !== undefined && (other.status === 401 || other.status === 403 || isRedirect(other.status))
    closed[path] = isRefused && own?.status !== other.status
  }
  const isUnusual = (name: string): boolean => !hasCredentials(new Headers({ [name]: '1' })) && name !== 'user-agent'
  return { closed, headers: Object.keys(headers).filter(isUnusual) }
}

/**
 * Marks each page that a stranger does not get. A page whose request fails counts as refused. Pages that were rendered
 * in a browser cannot be judged here, as everyone gets the same shell, so `index` refuses `--render` with `--header`.
 */
export async function withRefusals(
  contents: IndexContents,
  { stranger }: LoginSources,
  plan: IndexPlan,
): Promise<IndexContents> {
  const comparer = new PageComparer(plan)
  const source = readingFilesOnce(stranger)
  const mark = async (page: ContentPage): Promise<ContentPage> => {
    const text = decodeJson<PageText>(await page.text.read())
    const verdict = await comparer.ask({ ...page, text }, source).catch(() => REFUSED)
    return verdict.kind === 'same' ? page : { ...page, strangerGot: otherTextOf(verdict) }
  }
  const pages = await pMap(contents.pages, mark, { concurrency: plan.concurrency })
  const open = new Set(pages.flatMap(({ path, strangerGot }) => (strangerGot === undefined ? path : [])))
  // A page without text cannot be marked, so it is not listed.
  const marked = new Set(pages.map(({ path }) => path))
  const entries = contents.catalog.entries.flatMap((entry) =>
    open.has(entry.path) ? entry : marked.has(entry.path) ? { ...entry, needsLogin: true as const } : [],
  )
  return { ...contents, pages, catalog: { ...contents.catalog, entries } }
}
