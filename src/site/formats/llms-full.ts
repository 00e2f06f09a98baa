import { escapeInline } from '../../markdown/escape.ts'
import { withOrigin } from '../page/page-text.ts'
import { type Entry, type SiteIndex, titleOf } from '../store/entry.ts'
import type { IndexView } from '../store/index-view.ts'
import { markdownLink } from '../text.ts'
import { yieldWhenDue } from '../turns.ts'
import { cutNotice, masthead, type SiteIdentity } from './index-parts.ts'

/** Gives a page's Markdown, or undefined for a page that is to be left out. */
export type MarkdownOf = (entry: Entry) => Promise<string | undefined>

/** The texts of an index, with their links on the site's public `root`. */
export function textsOf(view: IndexView, root: string): MarkdownOf {
  const { origin } = new URL(root)
  return async ({ path }) => {
    const page = await view.page(path)
    return page && withOrigin({ ...page.text, anchors: [] }, origin).markdown
  }
}

/** `/llms-full.txt`, a page at a time. After `maxPages` the file says where the rest is. */
export async function* llmsFullText(
  index: SiteIndex,
  site: SiteIdentity,
  markdownOf: MarkdownOf,
  maxPages = Number.POSITIVE_INFINITY,
): AsyncGenerator<string> {
  yield masthead(index, site) + cutNotice(index, site.root)
  const entries = index.entries.slice(0, maxPages)
  for (const entry of entries) {
    await yieldWhenDue()
    const markdown = await markdownOf(entry)
    if (markdown !== undefined) yield part(entry, site, markdown)
  }
  if (entries.length < index.entries.length) {
    const rest = markdownLink('the site map', `${site.root}/sitemap.md`)
    yield `---\n\nThis file is cut after ${entries.length} of ${index.entries.length} pages; ${rest} links to them all.\n`
  }
}

function part(entry: Entry, { root }: SiteIdentity, markdown: string): string {
  const body = markdown.replace(/^\s*\n/, '').trimEnd()
  const heading = body.startsWith('# ') ? '' : `# ${escapeInline(titleOf(entry))}\n\n`
  return `---\n\nSource: <${root}${entry.path}>\n\n${heading}${body}\n\n`
}
