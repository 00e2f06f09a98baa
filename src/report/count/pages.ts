// Which requests are for pages, and which of a site's paths are the same page.

import { refusesMarkdownType } from '../../detect/agent.ts'
import { normalisePath } from '../../search/page-identity.ts'
import { mayBePage, pageIdentity } from '../../site/paths.ts'
import type { LoggedRequest } from '../formats/request.ts'
import type { Report } from '../report.ts'
import type { Agent } from './clients.ts'
import { hasMarkdownParameter, isSearchPath } from './target.ts'

export type ReadFormat = keyof Report['reads']

const MARKDOWN_PATH = /\.md$|\/llms(?:-[\w-]+)?\.txt$/
const NO_PAGE = /\.[cm]?js$|\/\.well-known\//

/** The format of the response. Most logs have no content type, and then only a `.md` URL or llms.txt reveals it. */
export function readFormatOf(request: LoggedRequest, path: string, agent?: Agent): ReadFormat {
  const { visit, contentType } = request
  if (visit?.format === 'markdown' || visit?.format === 'html') return visit.format
  if (contentType && /html/i.test(contentType)) return 'html'
  if (MARKDOWN_PATH.test(path) || hasMarkdownParameter(request)) return 'markdown'
  if (!contentType) return visit ? 'other' : 'unknown'
  // An agent that refuses the Markdown type is sent its Markdown as plain text.
  const isRelabelled = agent && refusesMarkdownType(agent) && /^text\/plain/i.test(contentType) && mayBePage(path)
  return isRelabelled || /markdown/i.test(contentType) ? 'markdown' : 'other'
}

/** Whether a response is something to read, unlike a script, an image, robots.txt or an API's JSON. */
export function isPage(path: string, format: ReadFormat): boolean {
  if (isSearchPath(path)) return false
  if (format === 'markdown' || format === 'html' || /\.pdf$/i.test(path)) return true
  return format === 'unknown' && mayBePage(path) && !NO_PAGE.test(path)
}

/** The endings that a page's path can have, in order of preference for display. */
const ENDINGS = [
  '',
  '/',
  '.html',
  '.htm',
  '/index.html',
  '/index.htm',
  '/index',
  '/index.md',
  '/index.html.md',
  '.html.md',
  '.htm.md',
  '.md',
]

/** Splits a path into the stem that all spellings of its page share, and the index of its ending in `ENDINGS`. */
export function splitPage(path: string): { stem: string; spelling: number } {
  const stem = pageIdentity(path)
  return { stem, spelling: Math.max(0, ENDINGS.indexOf(normalisePath(path).slice(stem.length))) }
}

/** The path to show for a page. Where only its Markdown was asked for, this is the page that the `.md` URL names. */
export function joinPage(stem: string, spelling: number): string {
  return stem + (ENDINGS[spelling] ?? '').replace(/(?:(?<=\/)index)?\.md$/, '') || '/'
}
