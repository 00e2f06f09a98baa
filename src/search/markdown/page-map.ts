// A page map says where a page's passages are. The index stores it, so that a search parses no Markdown.
import type { Block } from './parser.ts'
import type { CutPage } from './passages.ts'
import type { Section } from './sections.ts'

export interface PageMap {
  /** The length of the Markdown that the offsets refer to. */
  readonly length: number
  readonly passages: readonly MappedPassage[]
  /** The headings and definitions that hold a passage, each after the one that holds it. */
  readonly sections: readonly MappedSection[]
  /** The blocks that an excerpt has to know of. */
  readonly blocks: readonly MappedBlock[]
  /** The numbers of its passages that stand on most pages of the site. Only a whole index knows them. */
  readonly boilerplate?: ReadonlySet<number>
}

export interface MappedPassage {
  readonly start: number
  readonly end: number
  /** The index of its innermost section, or -1. */
  readonly section: number
}

export interface MappedSection {
  readonly id: string
  /** Its title, shortened for a list of results. */
  readonly name: string
  readonly end: number
  /** The index of the section that holds it, or -1. */
  readonly parent: number
}

export type MappedBlock = Pick<Block, 'kind' | 'start' | 'end'>

export const MAPPED_KINDS: readonly Block['kind'][] = ['fence', 'code', 'table', 'comment']
const MAX_NAME = 80

export function mapOf({ markdown, passages, blocks }: CutPage): PageMap {
  const sections: MappedSection[] = []
  const indexes = new Map<Section, number>()
  const mapped = passages.map(({ start, end, within }) => {
    let parent = -1
    for (const section of within) {
      const { id, title } = section
      parent = indexes.get(section) ?? sections.push({ id, name: shorten(title), end: section.end, parent }) - 1
      indexes.set(section, parent)
    }
    return { start, end, section: parent }
  })
  const special = blocks.filter(({ kind }) => MAPPED_KINDS.includes(kind))
  return { length: markdown.length, passages: mapped, sections, blocks: special }
}

/** The page's title, then the names of the sections around a passage. A first heading that repeats the title is left out. */
export function headingsAbove({ sections }: PageMap, passage: MappedPassage, title: string): string[] {
  const names: string[] = []
  for (let index = passage.section; index >= 0; index = (sections[index] as MappedSection).parent) {
    const { name } = sections[index] as MappedSection
    if (name && !(index === 0 && (title.includes(name) || name.includes(title)))) names.unshift(name)
  }
  return [title, ...names]
}

/** A signature loses its arguments, which the passage shows, and Sphinx's link to its source. */
function shorten(title: string): string {
  const name = title
    .slice(0, 1000)
    .replace(/(?<=\w)\(.{12,}\)/, '(…)')
    .replace(/ ?\[source\]$/, '')
  if (name.length <= MAX_NAME) return name
  const characters = [...name]
  return characters.length > MAX_NAME ? `${characters.slice(0, MAX_NAME - 1).join('')}…` : name
}
