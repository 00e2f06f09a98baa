// A search's answer, as JSON and as Markdown.
import { escapeInline } from '../../markdown/escape.ts'
import { plainText } from '../../search/outline.ts'
import { type Found, type SearchResult, shownResults, verdictOf } from '../search-answer.ts'
import { MAX_QUERY_LENGTH } from '../search-query.ts'
import { clip, markdownLink } from '../text.ts'
import { CUT_REASONS } from './index-parts.ts'

export interface SearchResults {
  readonly query: string
  /** False while the index lacks pages. */
  readonly complete: boolean
  /** False if no result seems to answer. It is left out instead while the index lacks pages. */
  readonly answered?: boolean
  readonly unmatched: readonly string[]
  /** Whether embeddings were used in the ranking. It is left out if no model is configured. */
  readonly meaning?: boolean
  readonly results: readonly { readonly title: string; readonly url: string; readonly text: string }[]
}

/** A result's place in the site: its page, then the headings above it. */
export const placeOf = ({ headings }: Pick<SearchResult, 'headings'>): string => clip(headings.join(' › '), 400)

/** `root` is the site's public URL, or '' for links from the root of whichever host serves it. */
export function searchResults(found: Found, root: string): SearchResults {
  const { query, cut, unmatched = [] } = found
  const results = shownResults(found).map((each) => ({ title: placeOf(each), url: root + each.link, text: each.text }))
  return { query, complete: !cut, answered: verdictOf(found), unmatched, meaning: found.meaning, results }
}

/** The fields that a search adds to a recorded visit. `rootPath` is the prefix of the site's paths. */
export function searchOutcome(
  found: Found,
  rootPath: string,
): { query: string; results: number; answered?: boolean; top?: string } {
  const [first] = found.passages
  const top = first && rootPath + first.path
  const query = [...found.query].slice(0, MAX_QUERY_LENGTH).join('')
  return { query, results: found.passages.length, answered: verdictOf(found), top }
}

/** One line that says that the site seems to have no answer, and which words no result has. Empty if neither holds. */
export function verdictLine(found: Found, elsewhere: string): string {
  const { passages, unmatched = [] } = found
  const words = unmatched.map((word) => `“${escapeInline(clip(word, 60))}”`).join(', ')
  const lacking = words && passages.length > 0 ? `No result has ${words}.` : ''
  if (verdictOf(found) !== false) return passages.length > 0 ? lacking : 'Nothing matches so far.'
  const opening = passages.length > 0 ? 'This site seems to have no answer.' : `Nothing matches${words && ` ${words}`}.`
  const nearest = passages.length > 0 ? 'The nearest passages follow, cut short.' : ''
  return [opening, lacking, `Try other words, ${elsewhere}.`, nearest].filter(Boolean).join(' ')
}

/** Removes the heading from a result's text, because the result's title already ends with it. */
function withoutOwnHeading({ text, headings }: SearchResult): string {
  const [, heading = '', rest] = /^#{1,6} (.*)\n\n([\s\S]+)/.exec(text.trim()) ?? []
  return rest && plainText(heading) === headings.at(-1) ? rest : text.trim()
}

export function searchMarkdown(found: Found, root: string, { hasLlmsTxt = true, note = '' } = {}): string {
  const inIndex = hasLlmsTxt ? `find the page in ${markdownLink('/llms.txt', `${root}/llms.txt`)}, ` : ''
  const blocks = [
    `# Search: ${escapeInline(clip(found.query, 200))}`,
    escapeInline(note) || (found.cut && `The index lacks pages: ${CUT_REASONS[found.cut]}.`),
    verdictLine(found, `${inIndex}or look on another site`),
    ...shownResults(found).map(
      (result, at) =>
        `## ${at + 1}. ${markdownLink(placeOf(result), root + result.link)}\n\n${withoutOwnHeading(result)}`,
    ),
  ]
  return `${blocks.filter(Boolean).join('\n\n')}\n`
}
