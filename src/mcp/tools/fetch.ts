import { findSection, nearestSections, outlineOf, type Section, sectionText } from '../../search/outline.ts'
import { CUT_REASONS } from '../../site/formats/index-parts.ts'
import { withOrigin } from '../../site/page/page-text.ts'
import { mainSections } from '../../site/page/sections.ts'
import { estimateTokens } from '../../site/page/tokens.ts'
import type { StoredPage } from '../../site/store/contents.ts'
import type { IndexView } from '../../site/store/index-view.ts'
import { clip, figure } from '../../site/text.ts'
import { pieceOf } from './long-text.ts'
import { idOf, type Part, partsOfId } from './part-id.ts'
import { rootPathIn, type Tool, ToolError, type ToolResult, type ToolSite, textArgument } from './tool.ts'

/** Clients cut a result at about 25,000 tokens, and some count both its text and its structured copy. */
const PIECE_LENGTH = 24_000
const MAX_ID_LENGTH = 2000
const MAX_LISTED_SECTIONS = 60
const MAX_SUGGESTIONS = 8
const TEXT = { type: 'string' }

export const FETCH_TOOL: Tool = {
  name: 'fetch',
  title: 'Read a page',
  describe: (siteName) =>
    `Read a page of ${siteName}, or one section of it, as Markdown. ` +
    'A very long one gives its start, and the ids of its sections and of the rest.',
  input: {
    type: 'object',
    properties: {
      id: {
        ...TEXT,
        description: "A search result's id, or a path or URL of the site. Leave out #section for the whole page.",
      },
    },
    required: ['id'],
  },
  output: {
    type: 'object',
    properties: { id: TEXT, title: TEXT, text: TEXT, url: TEXT },
    required: ['id', 'title', 'text', 'url'],
  },

  async run(site, given) {
    const id = textArgument(given, 'id')?.trim()
    if (!id || id.length > MAX_ID_LENGTH)
      throw new ToolError("Give id: a search result's id, or a path or URL of this site.", { status: 400 })
    const parts = partsOfId(id, site.hosts)
    if (parts.length === 0)
      throw new ToolError('This URL is not of this site, and no other is read. Give a path, or use search.', {
        status: 400,
      })
    return site.use(async (view) => {
      const rootPath = rootPathIn(site, view)
      for (const part of parts) {
        const page = (await view.find(withoutRoot(part.target, rootPath))) ?? (await view.find(part.target))
        if (page) return read(site, view, page, part)
      }
      const { cut } = view
      const reason = cut ? ` It lacks pages: ${CUT_REASONS[cut]}.` : ''
      const path = withoutRoot(parts[0]?.target.split('?')[0] ?? '', rootPath)
      throw new ToolError(`The site's index has no such page.${reason} Use search to find it.`, { status: 404, path })
    })
  },
}

function withoutRoot(target: string, rootPath: string): string {
  if (target === `${rootPath}.md`) return '/'
  return `${target}/`.startsWith(`${rootPath}/`) ? target.slice(rootPath.length) || '/' : target
}

async function read(
  site: ToolSite,
  view: IndexView,
  page: StoredPage,
  { section: name, offset = 0 }: Part,
): Promise<ToolResult> {
  const rootPath = rootPathIn(site, view)
  const target = (site.idPrefix ?? '') + rootPath + page.path
  const visited = { path: page.path.split('?')[0], section: name }
  // Sections are named as in the search index, which has the text without its origin.
  const outline = outlineOf(page.text.markdown, page.text.anchors)
  const section = name === undefined ? undefined : findSection(outline, name)
  if (name !== undefined && !section) {
    const nearest = sectionList(target, nearestSections(outline, name, MAX_SUGGESTIONS))
    const advice = `Without one you get the whole page.${nearest && ` The nearest are:\n\n${nearest}`}`
    throw new ToolError(`This page has no such section. ${advice}`, { status: 404, ...visited })
  }
  const { start, end } = section ?? { start: 0, end: page.text.markdown.length }
  const { markdown, anchors } = withOrigin(
    { ...page.text, anchors: [{ id: '', kind: 'block', start, end }] },
    site.origin,
  )
  const whole = sectionText(markdown, {
    start: anchors[0]?.start ?? 0,
    end: anchors[0]?.end ?? markdown.length,
  }).trimEnd()
  if (offset > 0 && offset >= whole.length)
    throw new ToolError('The text ends before this place. Leave out the @ and its number.', { status: 400, ...visited })

  const part = { target, section: section?.id }
  const piece = pieceOf(whole, offset, PIECE_LENGTH)
  const inside = outline.filter((each) => each !== section && each.start >= start && each.end <= end)
  const notes = piece.next
    ? [
        `[Cut here, with ${figure(whole.length - piece.next)} characters to go. To read on, fetch ${idOf({ ...part, offset: piece.next })}]`,
        offset === 0 &&
          inside.length > 1 &&
          `Each section can be fetched alone:\n\n${sectionList(target, mainSections(inside, MAX_LISTED_SECTIONS))}`,
      ]
    : []
  const text = [piece.text, ...notes].filter(Boolean).join('\n\n')
  const title = section && section.title !== page.title ? `${page.title} › ${section.title}` : page.title
  const url = site.origin + rootPath + (await view.linkTo(page.path, section?.id))
  return {
    value: { id: idOf({ ...part, offset }), title: clip(title, 400), text, url },
    outcome: {
      format: 'markdown',
      status: 200,
      ...visited,
      tokens: { after: estimateTokens(new TextEncoder().encode(text)) },
    },
  }
}

function sectionList(target: string, sections: readonly Section[]): string {
  const items = sections
    .slice(0, MAX_LISTED_SECTIONS)
    .map(({ id, title }) => `- ${idOf({ target, section: id })}: ${clip(title, 80)}`)
  const more = sections.length - items.length
  return [...items, ...(more > 0 ? [`- and ${more} more: any heading can follow the #`] : [])].join('\n')
}
