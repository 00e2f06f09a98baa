// The format is https://llmstxt.org/: a title, a summary, then sections that list links.
import { escapeInline } from '../../markdown/escape.ts'
import { groupBy } from '../group-by.ts'
import type { Entry, SiteIndex } from '../store/entry.ts'
import { markdownLink } from '../text.ts'
import { cutNotice, listItem, masthead, namesOf, type SiteIdentity } from './index-parts.ts'
import { coverageOf, type LlmsPart, pageCount, partsOf, renderList, renderSection } from './llms-parts.ts'
import { type LlmsLayout, type LlmsSection, layoutOf } from './llms-sections.ts'

/** Fetch tools cut or summarise longer files. */
const MAX_CHARACTERS = 50_000
/** The characters that are reserved in each file for its title and summary. */
const HEAD_ROOM = 3000

// The most sections in the first file of a large site. The limits below also apply to that file.
const MAX_SECTIONS = 30
/** A section up to this size is listed in full, until such sections fill `ROOM_FOR_SMALL`. */
const SMALL_SECTION = 5000
const ROOM_FOR_SMALL = 20_000
/** The overviews of the other sections may use what the small ones leave, and this much more. */
const ROOM_FOR_OVERVIEWS = 4000
const ROOM_FOR_COVERAGE = 15_000
const MAX_COVERAGE = 800
const MAX_OPTIONAL_SET = 1000

const file = (text: string): string => `${text.trimEnd()}\n`

/** `/llms.txt`, and for a large site the section indexes that it links to, by path. They stand in `folder`. */
export function llmsTxtFiles(index: SiteIndex, site: SiteIdentity, folder = ''): Map<string, string> {
  const head = masthead(index, site) + otherWaysIn(index, site, folder) + cutNotice(index, site.root)
  const layout = layoutOf(index.entries, site.groups)
  const optionalPages = layout.optionalGroups.flatMap(({ entries }) => entries)
  const whole =
    head +
    layout.main.map((section) => renderSection(section, site.root)).join('') +
    renderOptional([...optionalPages.map((entry) => listItem(entry, site.root)), ...setItems(layout, site.root)])
  if (whole.length < MAX_CHARACTERS) return new Map([[`${folder}/llms.txt`, file(whole)]])
  return splitFiles(head, layout, index, site, folder)
}

/** These URLs are written as code, because tools treat every link in llms.txt as a page. */
function otherWaysIn(
  { entries, fullBytes }: SiteIndex,
  { root, searchUrl, mcpUrl }: SiteIdentity,
  folder: string,
): string {
  const search = searchUrl ? `Search: \`${searchUrl}<words>\`\n` : ''
  const mcp = mcpUrl ? `MCP server: \`${mcpUrl}\`\n` : ''
  if (folder) return `${search}${mcp}Index of the whole site: \`${root}/llms.txt\`\n\n`
  const size = fullBytes ? ` (${sizeOf(fullBytes)})` : ''
  return `${search}${mcp}Site map of ${pageCount(entries)}: \`${root}/sitemap.md\`\nFull text${size}: \`${root}/llms-full.txt\`\n\n`
}

function sizeOf(bytes: number): string {
  return bytes < 999_000 ? `${Math.ceil(bytes / 1000)} kB` : `${(bytes / 1e6).toFixed(1)} MB`
}

const renderOptional = (items: readonly string[]): string =>
  items.length ? `## Optional\n\n${items.join('\n')}\n` : ''

/** One link for each optional set, which leads to the set's first page. */
function setItems({ optionalSets }: LlmsLayout, root: string): string[] {
  return optionalSets.map(({ name, entries }) => {
    const first = entries[0] as Entry
    if (entries.length === 1 && !first.secondary) return listItem(first, root)
    return `- ${markdownLink(name, root + first.link)}: ${pageCount(entries)}`
  })
}

/**
 * Splits llms.txt into several files. The first lists each small section in full. For a large section it has an
 * overview or the first page, and links to the files that list the rest.
 */
function splitFiles(
  head: string,
  layout: LlmsLayout,
  index: SiteIndex,
  site: SiteIdentity,
  folder: string,
): Map<string, string> {
  const { root } = site
  const split = (section: LlmsSection): LlmsPart[] => partsOf(section, root, MAX_CHARACTERS - HEAD_ROOM)
  let spare = ROOM_FOR_SMALL
  const main = withinSectionLimit(layout.main).map((section) => {
    const text = renderSection(section, root)
    if (text.length > Math.min(SMALL_SECTION, spare)) return { section, parts: split(section) }
    spare -= text.length
    return { section, text, parts: [] }
  })
  const leadsOf = (section: LlmsSection): string[] => {
    const leads = overviewOf(section).map((entry) => listItem(entry, root))
    const { length } = leads.join('\n')
    if (length > Math.min(SMALL_SECTION, spare + ROOM_FOR_OVERVIEWS)) return leads.slice(0, 1)
    spare -= length
    return leads
  }
  // Other versions and languages would only repeat the main list, and a very large set is usually generated. Only
  // sitemap.md lists their pages.
  const unlisted = layout.optionalSets.filter(
    ({ entries }) => entries.length > 1 && entries.length <= MAX_OPTIONAL_SET && !entries[0]?.secondary,
  )
  const optional = [...layout.optionalGroups, joined('Optional pages', unlisted)].flatMap(split)
  const parts = [...main.flatMap((each) => each.parts), ...optional]
  const paths = new Map(parts.map((part, at) => [part, `${folder}/llms-${at + 1}.txt`]))
  const coverage = Math.min(MAX_COVERAGE, ROOM_FOR_COVERAGE / parts.length)
  const partItem = (part: LlmsPart, length = coverage): string =>
    `- ${markdownLink(`Index: ${part.title}`, root + paths.get(part))}: ${escapeInline(`${pageCount(part.entries)}: ${coverageOf(part, length)}`)}`

  const sections = main.map(({ section, text, parts }) => {
    if (text) return text
    const leads = leadsOf(section)
    // After an overview, a part needs to say only where it starts and ends.
    return renderList(section.name, [...leads, ...parts.map((part) => partItem(part, leads.length > 1 ? 0 : coverage))])
  })
  const first =
    head + sections.join('') + renderOptional([...setItems(layout, root), ...optional.map((part) => partItem(part))])
  const files = new Map([[`${folder}/llms.txt`, file(cutToFit(first, root))]])
  const { title, summary } = namesOf(index, site)
  const named = { entries: [], siteName: title, description: summary }
  for (const [part, path] of paths) files.set(path, file(masthead(named, site, `: ${part.title}`) + part.text))
  return files
}

/** A section's own pages, and the page that heads each of its groups. If many groups have none, only the first page. */
function overviewOf({ entries }: LlmsSection): Entry[] {
  const starts = groupBy(entries, (entry) => entry.groups?.[0] ?? entry)
  const firsts = Array.from(starts.values(), ([first]) => first as Entry)
  const strays = firsts.filter(({ title, groups }) => groups?.[0] && title !== groups[0])
  return strays.length > firsts.length / 4 ? firsts.slice(0, 1) : firsts
}

function withinSectionLimit(sections: readonly LlmsSection[]): readonly LlmsSection[] {
  if (sections.length <= MAX_SECTIONS) return sections
  return [...sections.slice(0, MAX_SECTIONS - 1), joined('More', sections.slice(MAX_SECTIONS - 1))]
}

/** One section that has the given ones as its groups. */
function joined(name: string, sections: readonly LlmsSection[]): LlmsSection {
  const entries = sections.flatMap((section) =>
    section.entries.map((entry) => ({ ...entry, groups: [section.name, ...(entry.groups ?? [])] })),
  )
  return { name, entries }
}

function cutToFit(text: string, root: string): string {
  if (text.length < MAX_CHARACTERS) return text
  const notice = `- ${markdownLink('Site map', `${root}/sitemap.md`)}: this list is cut; the site map has every page\n`
  return text.slice(0, text.lastIndexOf('\n- ', MAX_CHARACTERS - notice.length - 2) + 1) + notice
}
