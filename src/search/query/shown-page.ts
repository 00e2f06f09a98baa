// Makes a result from a passage, by the offsets that the index has stored.
import { excerptOf } from '../markdown/excerpt.ts'
import { headingsAbove, type PageMap } from '../markdown/page-map.ts'
import type { Candidate } from './rank.ts'

export interface SearchHit {
  readonly path: string
  /** What `?section=` takes. There is none for text before the first heading. */
  readonly section?: string
  /** The page's title, then the headings and terms above the passage. */
  readonly headings: string[]
  /** The passage as Markdown, of at most 2,000 characters. */
  readonly text: string
  /** Higher is better. It is relative to what the whole query is worth, so it can be compared between indexes. */
  readonly score: number
}

export interface ShownPage {
  readonly path: string
  readonly title: string
  readonly markdown: string
  readonly map: PageMap
}

export interface ShownPassage {
  readonly hit: SearchHit
  readonly candidate: Candidate
  /** The range of the page that it shows. */
  readonly start: number
  readonly end: number
}

export function show({ path, title, markdown, map }: ShownPage, candidate: Candidate): ShownPassage | undefined {
  const passage = map.passages[candidate.passage]
  if (!passage || map.boilerplate?.has(candidate.passage)) return undefined
  const { text, end } = excerptOf(markdown, map, candidate.passage)
  const section = map.sections[passage.section]?.id
  const headings = headingsAbove(map, passage, title)
  const hit = { path, ...(section && { section }), headings, text, score: candidate.score }
  return { hit, candidate, start: passage.start, end }
}
