import { escapeDestination, escapeInline } from '../markdown/escape.ts'
import { decodePath, lastSegment, pageIdentity, splitQuery } from './paths.ts'

/** One page of the site index. It holds no host, so one index serves every address of a site. */
export interface Entry {
  /** The page's path from the site's root, percent-encoded, with a query if it was listed with one. */
  readonly path: string
  /** The path to link to: the page's `.md` URL, where it has one. */
  readonly link: string
  readonly title?: string
  readonly description?: string
  readonly modified?: string
}

export interface SiteIndex {
  readonly entries: readonly Entry[]
  /** Why pages are missing: the site has more than an index holds, or they have not been read yet. */
  readonly cut?: 'limit' | 'unfinished'
  /** The first thing that went wrong in reading the site. */
  readonly failure?: unknown
}

export interface SiteIdentity {
  /** The public URL of the site's root, without a trailing slash. */
  readonly root: string
  readonly title?: string
  readonly description?: string
}

export const MAX_PAGES = 10_000

/** Text as one line of at most `length` characters, which shares no memory with the page that it came from. */
export function clip(text: string, length: number): string {
  const chars = [
    ...text
      .slice(0, 4 * length)
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .trim(),
  ]
  return chars.length > length
    ? `${chars
        .slice(0, length - 1)
        .join('')
        .trimEnd()}…`
    : chars.join('')
}

/** A path's segment as a name: `getting-started.html` is "Getting started". */
export function nameOf(segment: string): string {
  const words = clip(
    decodePath(segment)
      .replace(/\.html?$/, '')
      .replace(/[-_]+/g, ' '),
    80,
  )
  return words.charAt(0).toUpperCase() + words.slice(1)
}

export function titleOf({ title, path }: Entry): string {
  return clip(title ?? '', 120) || nameOf(lastSegment(pageIdentity(path))) || 'Home'
}

export function link(text: string, url: string): string {
  return `[${escapeInline(text)}](${escapeDestination(url)})`
}

/** `- [Title](url): description`, the list item of llmstxt.org. */
export function listItem(entry: Entry, root: string): string {
  const description = clip(entry.description ?? '', 200)
  return `- ${link(titleOf(entry), root + entry.link)}${description && `: ${escapeInline(description)}`}`
}

/** The page at the root, else the one that all others are below, as `/en/` is on a site with locales. */
function homeOf(entries: readonly Entry[]): Entry | undefined {
  const top = entries.reduce<Entry | undefined>(
    (a, b) => (a && pageIdentity(a.path).length <= pageIdentity(b.path).length ? a : b),
    undefined,
  )
  const folder = `${pageIdentity(top?.path ?? '')}/`
  const isHome =
    folder === '/' || (entries.length > 1 && entries.every(({ path }) => `${pageIdentity(path)}/`.startsWith(folder)))
  return isHome ? top : undefined
}

/** The title and summary that open every index file, from the options, else from the home page. */
export function masthead({ entries }: SiteIndex, site: SiteIdentity, suffix = ''): string {
  const home = homeOf(entries)
  const title = clip(site.title ?? home?.title ?? '', 120) || site.root.replace(/^https?:\/\//, '')
  const summary = clip(site.description ?? home?.description ?? '', 500) || `The pages of ${title}, as Markdown.`
  return `# ${escapeInline(title + suffix)}\n\n> ${escapeInline(summary)}\n\n`
}

/** The paragraph that says an index is not whole, or ''. */
export function cutNotice({ cut }: SiteIndex, root: string): string {
  if (!cut) return ''
  const why =
    cut === 'limit' ? 'the site has more pages than it holds' : 'it is still being built, so ask again shortly'
  return `This index is cut: ${why}. For the rest, follow the links in any page, or read sitemap.xml if ${escapeInline(root)} has one. Add \`.md\` to a page's URL for its Markdown.\n\n`
}

/** Entries in the order of a tree: a folder's own page, its other pages, then its folders. */
export function inTreeOrder(entries: readonly Entry[]): Entry[] {
  const keyOf = ({ path }: Entry): string => {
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
