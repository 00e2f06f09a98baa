// The sections of a page, which `?section=` and MCP's `fetch` can ask for.
import { parseMarkdown } from './markdown/parser.ts'
import { looseKey } from './markdown/section-ids.ts'
import { type Section, sectionsOf } from './markdown/sections.ts'
import type { SearchAnchor } from './page.ts'

export { type Heading, headingsOf, mainHeadingOf } from './markdown/headings.ts'
export { plainText } from './markdown/parser.ts'
export type { Section } from './markdown/sections.ts'
export type { SearchAnchor } from './page.ts'

const MAX_COMPARED = 100

/** A page's headings, definitions and other blocks with an id, in order. */
export function outlineOf(markdown: string, anchors: readonly SearchAnchor[] = []): Section[] {
  return sectionsOf(parseMarkdown(markdown), anchors)
}

/** The section with this id. Failing that, case and punctuation are ignored, and a title counts as an id. */
export function findSection(outline: readonly Section[], id: string): Section | undefined {
  const exact = outline.find((each) => each.id === id) ?? outline.find(({ aliases }) => aliases.includes(id))
  const wanted = looseKey(id)
  if (exact || !wanted) return exact
  const matches = (name: string): boolean => looseKey(name) === wanted
  return (
    outline.find((each) => matches(each.id)) ??
    // The slug of `## Title {#id}` can also be written with the id in it.
    outline.find(
      ({ title, aliases }) => matches(title) || aliases.some((own) => matches(own) || matches(`${title} ${own}`)),
    )
  )
}

/** A section's Markdown, without the indentation that it has inside a list. */
export function sectionText(markdown: string, { start, end }: Pick<Section, 'start' | 'end'>): string {
  const text = markdown.slice(start, end)
  const width = /^ */.exec(text)?.[0].length ?? 0
  return width === 0 ? text : text.replace(new RegExp(`^ {1,${width}}`, 'gm'), '')
}

/** The sections whose names are most like an unknown id, best first. Among equals, higher headings come first. */
export function nearestSections(outline: readonly Section[], id: string, count: number): Section[] {
  const wanted = letterPairs(id)
  const likeness = (name: string): number => {
    const pairs = letterPairs(name)
    const shared = [...pairs].filter((pair) => wanted.has(pair)).length
    return shared / (wanted.size + pairs.size / 2)
  }
  return outline
    .map((section) => ({ section, score: Math.max(...[section.id, ...section.aliases.slice(0, 8)].map(likeness)) }))
    .sort((a, b) => b.score - a.score || a.section.level - b.section.level)
    .slice(0, count)
    .map(({ section }) => section)
}

function letterPairs(name: string): Set<string> {
  const text = ` ${name
    .slice(0, MAX_COMPARED)
    .toLowerCase()
    .replace(/[\s._-]+/g, ' ')} `
  return new Set(Array.from({ length: text.length - 1 }, (_, index) => text.slice(index, index + 2)))
}
