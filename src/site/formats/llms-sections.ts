// The sections of llms.txt: the owner's groups first, then those that the index was arranged in.
import { groupBy } from '../group-by.ts'
import { pathMatcher } from '../path-patterns.ts'
import { splitQuery } from '../paths.ts'
import { type Entry, titleOf } from '../store/entry.ts'
import { clip } from '../text.ts'
import type { SiteIdentity } from './index-parts.ts'

export interface LlmsSection {
  readonly name: string
  /** The section's pages. Their `groups` leave out the section itself. */
  readonly entries: readonly Entry[]
}

export interface LlmsLayout {
  readonly main: readonly LlmsSection[]
  /** The owner's optional groups, whose pages are listed one by one. */
  readonly optionalGroups: readonly LlmsSection[]
  /** Other versions, release notes and so on, which get one link each. */
  readonly optionalSets: readonly LlmsSection[]
}

const SHORT_LIST = 12

/** The headings of the pages that are in no section: those before the first section, and the rest. */
export const UNNAMED_SECTIONS: readonly string[] = ['Pages', 'Other pages']

export function layoutOf(entries: readonly Entry[], groups: SiteIdentity['groups'] = []): LlmsLayout {
  const patterns = groups.flatMap((group) => group.paths.map((path) => ({ group, matches: pathMatcher([path]) })))
  const byPattern = groupBy(entries, ({ path }) => patterns.find(({ matches }) => matches(splitQuery(path).path)))
  const owned = groups.flatMap((group) => {
    const members = patterns.flatMap((pattern) => (pattern.group === group && byPattern.get(pattern)) || [])
    const section = { name: clip(group.title, 120), entries: members.map((entry) => ({ ...entry, groups: [] })) }
    return members.length > 0 ? [{ ...section, isOptional: group.optional }] : []
  })
  const sets = groupBy(byPattern.get(undefined) ?? [], ({ optional }) => optional)
  const chosen = owned.filter(({ isOptional }) => !isOptional)
  return {
    main: [...chosen, ...arrangedSections(sets.get(undefined) ?? [], chosen.length > 0)],
    optionalGroups: owned.filter(({ isOptional }) => isOptional),
    optionalSets: [...sets].flatMap(([name, members]) => (name ? { name, entries: members } : [])),
  }
}

function arrangedSections(entries: readonly Entry[], followsOthers: boolean): LlmsSection[] {
  let isLeading = !followsOthers
  const sections = groupBy(entries, ({ groups = [] }) => {
    isLeading &&= groups.length === 0
    return groups[0] ?? (UNNAMED_SECTIONS[isLeading ? 0 : 1] as string)
  })
  return [...sections].map(([name, members]) => ({
    name,
    entries: members.map((entry) => ({ ...entry, groups: entry.groups?.slice(1) })),
  }))
}

/** Splits a section into lists: its own pages, then "Section: Group" for each group that has several pages. */
export function listsOf({ name, entries }: LlmsSection): LlmsSection[] {
  const byGroup = groupBy(entries, ({ groups }) => groups?.[0])
  const large = new Set([...byGroup].flatMap(([group, members]) => (group && members.length > 1 ? group : [])))
  const isSplit = large.size > 1 || entries.length > SHORT_LIST
  const lists = groupBy(entries, ({ groups }) =>
    isSplit && large.has(groups?.[0] ?? '') ? `${name}: ${groups?.[0]}` : name,
  )
  return [...lists].map(([heading, members]) => ({ name: heading, entries: withDistinctTitles(members) }))
}

/** Where several pages of a list are called "Overview", each gets its group's name in front. */
function withDistinctTitles(entries: readonly Entry[]): Entry[] {
  const byTitle = groupBy(entries, titleOf)
  return entries.map((entry) => {
    const title = titleOf(entry)
    const group = entry.groups?.findLast((name) => name !== title)
    return group && (byTitle.get(title)?.length ?? 0) > 1 ? { ...entry, title: `${group}: ${title}` } : entry
  })
}
