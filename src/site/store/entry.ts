import { lastSegment, pageIdentity, splitQuery } from '../paths.ts'
import { clip, nameOf } from '../text.ts'

/** One page of the site index. It holds no host, so one index serves every address of a site. */
export interface Entry {
  /** The page's path from the site's root, percent-encoded, with a query if it was listed with one. */
  readonly path: string
  /** The path to link to: the page's `.md` URL, where it has one. */
  readonly link: string
  readonly title?: string
  readonly description?: string
  readonly modified?: string
  /** The `lang` of the page. */
  readonly language?: string
  /** The names of the section that the page is in and of the groups within that, outermost first. */
  readonly groups?: readonly string[]
  /** The label of a set of pages that llms.txt links to only once, such as "Version 1.0" or "Release notes". */
  readonly optional?: string
  /** The page is of another version or language than the main one. */
  readonly secondary?: true
  /** The site gave the page to the index's login, and not to a stranger. */
  readonly needsLogin?: true
}

export interface SiteIndex {
  /** The pages, in reading order. */
  readonly entries: readonly Entry[]
  readonly siteName?: string
  readonly description?: string
  /** The site's main language. */
  readonly language?: string
  /** The size of llms-full.txt. */
  readonly fullBytes?: number
  /** Why pages are missing. `CUT_REASONS` has the sentence for each. */
  readonly cut?:
    | 'limit'
    | 'memory'
    | 'unfinished'
    | 'failures'
    | 'unchecked'
    | 'unpublished'
    | 'login'
    | 'redirects'
    | 'robots'
    | 'empty'
}

export function titleOf({ title, path }: Pick<Entry, 'title' | 'path'>): string {
  return clip(title ?? '', 120) || nameOf(lastSegment(pageIdentity(path))) || 'Home'
}

/** Entries in the order of a tree: a folder's own page, its other pages, then its folders. */
export function inTreeOrder<Page extends Pick<Entry, 'path'>>(entries: readonly Page[]): Page[] {
  const keyOf = ({ path }: Page): string => {
    const name = lastSegment(path)
    const folder = path.slice(0, path.length - name.length).replaceAll('/', '\u0002')
    return `${folder}\u0001${/^index\.html?$/.test(name) ? '' : name}`.replace(/\d+/g, (n) => n.padStart(8, '0'))
  }
  return entries
    .map((entry) => ({ entry, key: keyOf(entry) }))
    .sort((a, b) => (a.key < b.key ? -1 : a.key > b.key ? 1 : a.entry.path < b.entry.path ? -1 : 1))
    .map(({ entry }) => entry)
}

/** The folders that hold a page: `/a/b/c` and `/a/b/` are both in a, b. */
export function foldersOf({ path }: Entry): string[] {
  return splitQuery(path).path.split('/').slice(1, -1)
}
