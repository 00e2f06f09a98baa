import { digest } from '../../http/digest.ts'
import { AGENTS_ONLY_ATTRIBUTE, IGNORE_ATTRIBUTES } from '../../markdown/html/names.ts'
import type { Anchor } from '../../markdown/page.ts'
import { findSection, outlineOf, sectionText } from '../../search/outline.ts'
import { hasViewer } from '../sources/openapi/viewers.ts'
import { markdownLink } from '../text.ts'
import { splitFrontMatter } from './authored.ts'
import { type PageContent, type PageSource, readPage, tidied } from './read.ts'
import { sectionList, sectionNotFound } from './sections.ts'
import { estimateTokens } from './tokens.ts'

/** All that a served page's text depends on, as plain data. */
export interface RenderJob extends Omit<PageSource, 'collectAnchors'> {
  /** The URL of llms.txt, for the opening pointer. */
  readonly indexUrl?: string
  /** The URL to which the words of a search are appended, for the same line. */
  readonly searchUrl?: string
  /** The page's `.md` URL, on which `?section=` links are built. */
  readonly markdownUrl?: string
  readonly sectionLinks?: boolean
  /** The slug or anchor of the one section that is wanted. */
  readonly section?: string
  /** The anchors of `authored`, if that comes from the index. Such Markdown is already tidied. */
  readonly anchors?: readonly Anchor[]
  readonly preamble?: string
  readonly postamble?: string
}

export interface Rendered {
  /** The text in UTF-8. */
  readonly body: Uint8Array
  readonly digest: string
  readonly tokens: number
  readonly htmlTokens?: number
  /** The section does not exist, and the body lists the nearest that do. */
  readonly missing: boolean
  readonly page: Pick<PageContent, 'canonical' | 'robotsTag'> & {
    readonly isShell?: boolean
    /** The HTML is that of an API's viewer, such as Swagger UI. */
    readonly isViewer?: boolean
  }
}

/** A page of more characters lists its sections, since fetch tools cut at 100,000 or well before. */
const LONG_PAGE = 30_000

const AUDIENCE_MARK = new RegExp(`\\s(?:${[...IGNORE_ATTRIBUTES, AGENTS_ONLY_ATTRIBUTE].join('|')})[\\s=>]`, 'i')

const isConverted = (markdown = ''): boolean => splitFrontMatter(markdown).fields.has('canonical_url')

/** From a page's HTML or authored Markdown to the text that is served. */
export async function renderPage(job: RenderJob): Promise<Rendered> {
  const { markdownUrl, section: id } = job
  // Search results link to sections of the tidied text. Tidying also removes text that is meant only for people.
  const needsTidying = id !== undefined || AUDIENCE_MARK.test(job.authored ?? '')
  const { markdown, anchors, frontMatter, canonical, robotsTag, converted } = readPage({
    collectAnchors: id !== undefined,
    ...job,
    // Markdown with a `canonical_url` was converted from HTML, and is already tidy.
    authored:
      !needsTidying || job.anchors || isConverted(job.authored) ? job.authored : await tidied(job.authored, job.url),
  })
  const listsSections = job.sectionLinks && id === undefined && markdown.length > LONG_PAGE
  const outline = listsSections || id !== undefined ? outlineOf(markdown, job.anchors ?? anchors) : []
  const section = id === undefined ? undefined : findSection(outline, id)
  const missing = id !== undefined && !section
  const blocks = missing
    ? [sectionNotFound(markdownUrl ?? job.url, outline, id)]
    : [
        frontMatter,
        pointerOf(job),
        job.preamble,
        listsSections && markdownUrl && sectionList(markdownUrl, outline),
        section ? sectionText(markdown, section) : markdown,
        job.postamble,
      ]
  const text = blocks.flatMap((block) => (block || '').replace(/^\s*\n/, '').trimEnd() || []).join('\n\n')
  const body = new TextEncoder().encode(`${text}\n`)
  return {
    body,
    digest: await digest(body),
    tokens: estimateTokens(body),
    htmlTokens: job.html && estimateTokens(job.html),
    missing,
    page: { canonical, robotsTag, isShell: converted?.isShell, isViewer: job.html && hasViewer(job.html) },
  }
}

function pointerOf({ indexUrl, searchUrl }: RenderJob): string | undefined {
  const index = indexUrl && `Every page of this site is listed in ${markdownLink('/llms.txt', indexUrl)}.`
  const search = searchUrl && `Search the site: <${searchUrl}your+words>`
  return (index || search) && `> ${[index, search].filter(Boolean).join(' ')}`
}
