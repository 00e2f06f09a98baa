// What a search of a site gives, before it is written as Markdown, as JSON or for MCP.
import { openingOf, type SearchHit } from '../search/index.ts'
import type { SiteIndex } from './store/entry.ts'

export interface SearchResult extends SearchHit {
  /** The page's path from the site's root. */
  readonly path: string
  /** The path that opens exactly this part: the page's `.md` URL with `?section=`. */
  readonly link: string
}

export interface Found {
  readonly query: string
  readonly passages: readonly SearchResult[]
  /** False if no result seems to answer. Undefined if nothing was searched. */
  readonly answered?: boolean
  /** The words that say what the query is about, and that no result has. */
  readonly unmatched?: readonly string[]
  /** Whether embeddings were used in the ranking. Undefined if no model is configured. */
  readonly meaning?: boolean
  /** How well the results answer by meaning and words together, on a scale that all sites with one model share. */
  readonly strength?: number
  /** Why the index lacks pages. */
  readonly cut?: SiteIndex['cut']
}

/** Whether the site has an answer. An incomplete index never gives false, since the answer may be on a missing page. */
export function verdictOf({ answered = false, cut }: Found): boolean | undefined {
  return answered || (cut ? undefined : false)
}

/** The results as they are shown. Those that are probably wrong keep only their opening, to spend few tokens. */
export function shownResults(found: Found): readonly SearchResult[] {
  if (verdictOf(found) !== false) return found.passages
  return found.passages.map((result) => ({ ...result, text: openingOf(result.text) }))
}
