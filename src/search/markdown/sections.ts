// Finds the sections of a page: its headings, its definitions, and the other blocks to which the author gave an id.
import { firstIndex } from '../bisect.ts'
import type { SearchAnchor } from '../page.ts'
import { headingsIn, MAX_TITLE_SOURCE } from './headings.ts'
import { htmlAnchorsOf } from './html-anchors.ts'
import { LINK } from './link-pattern.ts'
import { type ParsedMarkdown, plainText } from './parser.ts'
import { sectionIds } from './section-ids.ts'

export interface Section {
  /** What `?section=` takes. No two sections of a page have the same. */
  readonly id: string
  /** The page's own ids for this section. */
  readonly aliases: readonly string[]
  /** The text of the heading, of each term that the definition explains, or of the block's first line. */
  readonly titles: readonly string[]
  /** The same, joined by commas. */
  readonly title: string
  /** 1 to 6 for a heading, and 7 for a definition or a block. */
  readonly level: number
  readonly kind: SearchAnchor['kind']
  readonly start: number
  readonly end: number
}

interface SectionDraft extends Pick<Section, 'kind' | 'level' | 'start'> {
  readonly aliases: string[]
  /** Empty for a block. */
  readonly titles: string[]
  /** Where its last title starts. Several terms can share one definition. */
  lastTitleAt: number
  end: number
}

const BELOW_HEADINGS = 7
const ONLY_LINK = new RegExp(`^(?:[\\dA-Z.\\\\]+ )?${LINK.source}\\s*$`)
const UNCLOSED_BOLD = /^\*\*(?!.*\*\*)|(?<!\\)\\$/g
const HAS_TEXT = /[^\s>]/
const ITEM_MARKER = /^[ \t>]*(?:[-*+]|\d{1,9}[.)]) /

/**
 * The sections in order of their start, with an outer one before those inside it. A block's title is its whole first
 * line, which is slow to parse, so `skipsBlockTitles` leaves it empty.
 */
export function sectionsOf(
  parsed: ParsedMarkdown,
  anchors: readonly SearchAnchor[],
  skipsBlockTitles = false,
): Section[] {
  const headings = headingDrafts(parsed)
  const drafts = [...headings, ...anchorDrafts(parsed, headings, [...anchors, ...htmlAnchorsOf(parsed)])]
  drafts.sort((a, b) => a.start - b.start || b.end - a.end)
  extendBareTerms(parsed.markdown, drafts)
  const titlesOf = ({ kind, start, titles }: SectionDraft): string[] =>
    kind === 'block' ? [titleAt(parsed, start)] : titles
  const ids = sectionIds(drafts, titlesOf)
  return drafts.map((draft, index) => {
    const { aliases, level, kind, start, end } = draft
    const titles = skipsBlockTitles ? draft.titles : titlesOf(draft)
    return { id: ids[index] as string, aliases, titles, title: titles.join(', '), level, kind, start, end }
  })
}

/** A heading holds all that follows it, up to the next heading of its level or above. */
function headingDrafts(parsed: ParsedMarkdown): SectionDraft[] {
  const open: SectionDraft[] = []
  const end = parsed.markdown.length
  return headingsIn(parsed).map(({ level, text, start, customId }) => {
    while ((open.at(-1)?.level ?? 0) >= level) (open.pop() as SectionDraft).end = start
    const aliases = customId ? [customId] : []
    const draft: SectionDraft = { kind: 'heading', level, titles: [text], aliases, start, lastTitleAt: start, end }
    open.push(draft)
    return draft
  })
}

/** An anchor adds its id to the section that starts at the same place, or else starts a new section. */
function anchorDrafts(
  parsed: ParsedMarkdown,
  headings: readonly SectionDraft[],
  anchors: readonly SearchAnchor[],
): SectionDraft[] {
  const { markdown } = parsed
  const byStart = new Map(headings.map((draft) => [draft.start, draft]))
  const drafts: SectionDraft[] = []
  let definition: SectionDraft | undefined
  for (const { id, kind, start, end } of anchors) {
    // A term that is only a link names another place, as in DocBook's tables of contents.
    if (start >= markdown.length || (!id && ONLY_LINK.test(lineAt(markdown, start)))) continue
    let draft = byStart.get(start)
    if (kind === 'definition' && draft?.kind !== 'heading') {
      draft = definition && sharesDefinition(markdown, definition.lastTitleAt, start) ? definition : undefined
      if (draft && draft.lastTitleAt !== start) {
        draft.titles.push(titleAt(parsed, start))
        draft.lastTitleAt = start
      }
    } else if (kind === 'block' && end !== undefined && draft && end > draft.end) draft = undefined
    if (!draft) {
      const nextHeading =
        headings[firstIndex(headings.length, (index) => (headings[index] as SectionDraft).start > start)]
      draft = {
        kind: kind === 'heading' ? 'block' : kind,
        level: BELOW_HEADINGS,
        titles: kind === 'definition' ? [titleAt(parsed, start)] : [],
        aliases: [],
        start,
        lastTitleAt: start,
        end: end ?? nextHeading?.start ?? markdown.length,
      }
      drafts.push(draft)
      if (!byStart.has(start)) byStart.set(start, draft)
    }
    if (draft.kind === 'definition' && kind === 'definition') definition = draft
    if (id) draft.aliases.push(id)
  }
  return drafts
}

/** Some manuals explain a term in the paragraphs after it. It then holds all up to the next term or heading. */
function extendBareTerms(markdown: string, drafts: readonly SectionDraft[]): void {
  const named = drafts.filter(({ kind }) => kind !== 'block')
  const open: SectionDraft[] = []
  named.forEach((draft, index) => {
    while ((open.at(-1)?.end ?? Number.POSITIVE_INFINITY) <= draft.start) open.pop()
    const limit = Math.min(named[index + 1]?.start ?? markdown.length, open.at(-1)?.end ?? markdown.length)
    if (draft.kind === 'definition' && limit > draft.end && isBare(markdown, draft)) {
      if (HAS_TEXT.test(markdown.slice(draft.end, limit))) draft.end = limit
    }
    open.push(draft)
  })
}

function isBare(markdown: string, { lastTitleAt, end }: SectionDraft): boolean {
  const lineEnd = markdown.indexOf('\n', lastTitleAt)
  return lineEnd < 0 || !HAS_TEXT.test(markdown.slice(lineEnd, end))
}

/** True if the term at `start` is the one at `previous`, or stands right under it. */
function sharesDefinition(markdown: string, previous: number, start: number): boolean {
  if (previous === start) return true
  const lineEnd = markdown.indexOf('\n', previous)
  if (lineEnd < 0 || start - lineEnd > 80) return false
  return /^[\s>]*$/.test(markdown.slice(lineEnd, start)) && !ITEM_MARKER.test(markdown.slice(start, start + 80))
}

function titleAt({ markdown, references }: ParsedMarkdown, start: number): string {
  // A bold term that spans several lines is not closed on its first.
  return plainText(lineAt(markdown, start).replace(UNCLOSED_BOLD, ''), references)
}

/** The line at an offset, without the markers of its blocks. */
function lineAt(markdown: string, start: number): string {
  const prefix = markdown.slice(start, start + MAX_TITLE_SOURCE)
  const newline = prefix.indexOf('\n')
  const line = newline < 0 ? prefix : prefix.slice(0, newline)
  return line.replace(ITEM_MARKER, '').replace(/^[ \t>]*(?:#+ )?/, '')
}
