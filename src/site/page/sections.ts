// The links to a page's sections, in the Markdown that is served.
import { nearestSections, type Section } from '../../search/outline.ts'
import { clip, markdownLink, safeCodeSpan } from '../text.ts'

const MAX_SECTION_LINKS = 40
const MAX_SUGGESTIONS = 8

/** A page's `.md` URL, which may have a query, narrowed to one section. */
export function sectionUrl(markdownUrl: string, id: string): string {
  return `${markdownUrl}${markdownUrl.includes('?') ? '&' : '?'}section=${encodeURIComponent(id.replace(/\p{Cs}/gu, ''))}`
}

const item = (markdownUrl: string, { id, title }: Section): string =>
  `- ${markdownLink(clip(title, 100) || id, sectionUrl(markdownUrl, id))}`

/**
 * The sections down to the deepest level that has at most `limit` of them, or else the top level. A lone title is left
 * out, because its section is the whole page.
 */
export function mainSections(all: readonly Section[], limit: number): readonly Section[] {
  const [title, ...others] = all
  const sections = title && others.every(({ level }) => level > title.level) ? others : all
  const depths = [1, 2, 3, 4, 5, 6, 7].map((depth) => sections.filter(({ level }) => level <= depth))
  const useful = depths.filter((list) => list.length > 1)
  return useful.findLast((list) => list.length <= limit) ?? useful[0] ?? sections
}

/** Links to the page's main headings. Undefined if it has fewer than two. */
export function sectionList(markdownUrl: string, outline: readonly Section[]): string | undefined {
  const headings = outline.filter(({ kind }) => kind === 'heading')
  const listed = mainSections(headings, MAX_SECTION_LINKS)
  if (listed.length < 2) return undefined
  const items = listed.slice(0, MAX_SECTION_LINKS).map((heading) => item(markdownUrl, heading))
  const more = listed.length - items.length
  if (more > 0) items.push(`- and ${more} more: \`?section=\` takes any heading`)
  return `> This page is long. Each section can be fetched alone:\n>\n${items.map((each) => `> ${each}`).join('\n')}`
}

/** The text for a section that the page does not have. */
export function sectionNotFound(markdownUrl: string, outline: readonly Section[], id: string): string {
  const nearest = nearestSections(outline, id, MAX_SUGGESTIONS).map((section) => item(markdownUrl, section))
  const advice =
    nearest.length === 0
      ? 'It has no headings: ask for it without `?section=`.'
      : `The nearest are:\n\n${nearest.join('\n')}\n\nWithout \`?section=\` you get the whole page.`
  return `# Section not found\n\nThis page has no section ${safeCodeSpan(id)}.\n\n${advice}`
}
