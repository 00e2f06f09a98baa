// The extra files into which a large site's llms.txt is split, and their descriptions in the first file.
import { escapeInline } from '../../markdown/escape.ts'
import { type Entry, titleOf } from '../store/entry.ts'
import { clip, figure } from '../text.ts'
import { listItem } from './index-parts.ts'
import { type LlmsSection, listsOf } from './llms-sections.ts'

/** The pages of a section that one file lists. */
export interface LlmsPart {
  readonly title: string
  readonly entries: readonly Entry[]
  /** Its groups and the titles of its other pages, in reading order. */
  readonly topics: readonly string[]
  readonly text: string
}

export const pageCount = ({ length }: readonly Entry[]): string =>
  `${figure(length)} ${length === 1 ? 'page' : 'pages'}`

export function renderList(name: string, items: readonly string[]): string {
  // llmstxt.org reserves "Optional" for links that may be skipped.
  return `## ${escapeInline(/^optional$/i.test(name) ? 'Optional pages' : name)}\n\n${items.join('\n')}\n\n`
}

export function renderSection(section: LlmsSection, root: string): string {
  const render = ({ name, entries }: LlmsSection): string =>
    renderList(
      name,
      entries.map((entry) => listItem(entry, root)),
    )
  return listsOf(section).map(render).join('')
}

const topicsOf = (entries: readonly Entry[]): string[] => [
  ...new Set(entries.map((entry) => entry.groups?.[0] ?? titleOf(entry))),
]

/** Cuts a section into parts of at most `room` characters, between its groups where they fit. */
export function partsOf(section: LlmsSection, root: string, room: number): LlmsPart[] {
  const parts: { entries: Entry[]; text: string }[] = []
  for (const { entries, text } of listsOf(section).flatMap((list) => piecesOf(list, root, room))) {
    const last = parts.at(-1)
    if (last && last.text.length + text.length <= room) {
      last.entries.push(...entries)
      last.text += text
    } else parts.push({ entries, text })
  }
  const titleAt = (at: number): string => section.name + (parts.length > 1 ? ` (${at + 1} of ${parts.length})` : '')
  const ranks = new Map(topicsOf(section.entries).map((topic, at) => [topic, at]))
  const byRank = (a: string, b: string): number => (ranks.get(a) ?? 0) - (ranks.get(b) ?? 0)
  return parts.map((part, at) => ({ ...part, title: titleAt(at), topics: topicsOf(part.entries).sort(byRank) }))
}

function piecesOf({ name, entries }: LlmsSection, root: string, room: number): { entries: Entry[]; text: string }[] {
  const pieces: { entries: Entry[]; items: string[] }[] = []
  let left = 0
  for (const entry of entries) {
    const item = listItem(entry, root)
    if (item.length >= left) {
      pieces.push({ entries: [], items: [] })
      left = room - renderList(name, []).length
    }
    pieces.at(-1)?.entries.push(entry)
    pieces.at(-1)?.items.push(item)
    left -= item.length + 1
  }
  return pieces.map((piece) => ({ entries: piece.entries, text: renderList(name, piece.items) }))
}

/** What a part covers, in about `length` characters: its groups and other pages if they fit, else their range. */
export function coverageOf({ title, entries, topics }: LlmsPart, length: number): string {
  const range = (names: readonly string[]): string =>
    `from "${clip(names[0] ?? '', 50)}" to "${clip(names.at(-1) ?? '', 50)}"`
  if (topics.length === 1) return `${topics[0]}, ${range(entries.map(titleOf))}`
  // The section's own page is left out, because it already has a link.
  const all = topics.filter((name, at) => at > 0 || !title.startsWith(name)).join('; ')
  if (all.length <= length) return all
  const groups = [...new Set(entries.flatMap(({ groups }) => groups?.[0] ?? []))].join('; ')
  return groups && groups.length <= length ? `${range(topics)}, with ${groups}` : range(topics)
}
