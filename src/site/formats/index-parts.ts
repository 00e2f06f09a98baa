// What the index files have in common.
import { escapeInline } from '../../markdown/escape.ts'
import { homeOf } from '../editor/listed-page.ts'
import { type Entry, type SiteIndex, titleOf } from '../store/entry.ts'
import { clip, markdownLink } from '../text.ts'

export interface SiteIdentity {
  /** The public URL of the site's root, without a trailing slash. */
  readonly root: string
  readonly title?: string
  readonly description?: string
  /** The owner's sections, which come before those of the site's navigation. */
  readonly groups?: readonly {
    readonly title: string
    readonly paths: readonly string[]
    readonly optional?: boolean
  }[]
  /** The URL to which a query is appended, where the site has search. */
  readonly searchUrl?: string
  /** The URL of the MCP endpoint, where the site has one. */
  readonly mcpUrl?: string
}

/** `- [Title](url): description`, the list item of llmstxt.org. */
export function listItem(entry: Entry, root: string): string {
  const description = clip(entry.description ?? '', 200).replace(/,? \S{0,30}…$/, '…')
  // "1." starts a list only at the start of a line, so it needs no escape in a link's text.
  const titled = markdownLink(titleOf(entry), root + entry.link).replace(/^(\[\d+)\\\./, '$1.')
  return `- ${titled}${description && `: ${escapeInline(description)}`}`
}

/** The site's title and summary, from the options, else from the site. */
export function namesOf(index: SiteIndex, site: SiteIdentity): { title: string; summary: string } {
  const home = index.siteName ? undefined : homeOf(index.entries)
  const title = clip(site.title ?? index.siteName ?? home?.title ?? '', 120) || site.root.replace(/^https?:\/\//, '')
  const summary =
    clip(site.description ?? index.description ?? home?.description ?? '', 500) || `The pages of ${title}, as Markdown.`
  return { title, summary }
}

/** The title and summary with which every index file begins. */
export function masthead(index: SiteIndex, site: SiteIdentity, suffix = ''): string {
  const { title, summary } = namesOf(index, site)
  return `# ${escapeInline(title + suffix)}\n\n> ${escapeInline(summary)}\n\n`
}

export const CUT_REASONS: Readonly<Record<NonNullable<SiteIndex['cut']>, string>> = {
  limit: 'the site has more pages than it holds',
  memory: 'the site has more pages than fit in memory, and its owner can store them all with `agentlane index`',
  unfinished: 'it is still being built, so ask again shortly',
  unchecked: 'one request may ask the site for only so many of the pages that need a login, so narrow the search',
  login: 'the site wants a login for its pages',
  redirects: 'the site redirects in a loop',
  robots: "the site's robots.txt keeps them out",
  empty: 'the site has no page that is public and may be indexed',
  unpublished: "the site's owner has not listed its pages",
  failures: 'some pages gave no answer, so ask again later',
}

/** The paragraph that says why an index is incomplete, or '' if it is complete. */
export function cutNotice({ cut }: SiteIndex, root: string): string {
  if (!cut) return ''
  return `This index is cut: ${CUT_REASONS[cut]}. For the rest, follow the links in any page, or read sitemap.xml if ${escapeInline(root)} has one. Add \`.md\` to a page's URL for its Markdown.\n\n`
}
