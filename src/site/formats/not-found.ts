import { pageIdentity } from '../paths.ts'
import type { SearchResult } from '../search-answer.ts'
import type { Entry } from '../store/entry.ts'
import { markdownLink, safeCodeSpan } from '../text.ts'
import { listItem } from './index-parts.ts'
import { placeOf } from './search-results.ts'

/** What the index offers for a missing path. */
export interface Suggestions {
  /** The pages whose paths are most like it. */
  readonly nearest?: readonly Entry[]
  /** What a search for its words finds. */
  readonly passages?: readonly SearchResult[]
}

export interface NotFoundPlace {
  /** The site's public URL, or '' for links from the root of whichever host serves it. */
  readonly root: string
  readonly hasMdUrls: boolean
  readonly searchUrl?: string
}

/** The body of a 404. */
export function notFoundMarkdown(
  path: string,
  { root, hasMdUrls, searchUrl }: NotFoundPlace,
  { nearest = [], passages = [] }: Suggestions = {},
): string {
  const section = (heading: string, items: readonly string[]): string[] =>
    items.length > 0 ? [`## ${heading}`, items.join('\n')] : []
  const others = passages.filter((passage) => !nearest.some((entry) => entry.link === passage.link))
  return [
    '# Page not found',
    `There is no page at ${safeCodeSpan(path)}.`,
    ...section(
      'Nearest pages',
      nearest.map((entry) => listItem(entry, root)),
    ),
    ...section(
      'Found by search',
      others.map((passage) => `- ${markdownLink(placeOf(passage), root + passage.link)}`),
    ),
    ...section('Where to look', [
      ...(searchUrl ? [`- Search the site: <${searchUrl}your+words>`] : []),
      `- ${markdownLink('/sitemap.md', `${root}/sitemap.md`)}: every page, as a tree`,
      `- ${markdownLink('/llms.txt', `${root}/llms.txt`)}: the site's index`,
    ]),
    `To get a page as Markdown, ${hasMdUrls ? 'add `.md` to its URL or ' : ''}send \`Accept: text/markdown\`.\n`,
  ].join('\n\n')
}

/**
 * The words to search for in place of a missing path. Only its last segment counts: folder names match too many pages.
 */
export function wordsOfPath(path: string): string {
  const stem = pageIdentity(path).slice(-200)
  return stem
    .slice(stem.lastIndexOf('/') + 1)
    .replace(/[-+]+/g, ' ')
    .trim()
}

/**
 * The Markdown of a 404 that tells an agent where to look next.
 *
 * @example
 * new Response(generateAgentNotFoundResponse('/guide/instal'), { status: 404, headers })
 */
export function generateAgentNotFoundResponse(path: string): string {
  return notFoundMarkdown(String(path), { root: '', hasMdUrls: true })
}
