import type { SearchQuery } from '../../search/index.ts'
import { CUT_REASONS } from '../../site/formats/index-parts.ts'
import { placeOf, searchOutcome, verdictLine } from '../../site/formats/search-results.ts'
import { type Found, shownResults, verdictOf } from '../../site/search-answer.ts'
import { DEFAULT_RESULTS, MAX_RESULTS, QueryError, readQuery } from '../../site/search-query.ts'
import { idOf } from './part-id.ts'
import { rootPathIn, type Tool, ToolError, textArgument } from './tool.ts'

const TEXT = { type: 'string' }

export const SEARCH_TOOL: Tool = {
  name: 'search',
  title: 'Search the site',
  describe: (siteName) =>
    `Search ${siteName}. Gives the best passages as Markdown, which often answer the question by themselves. ` +
    "To read more, give a result's id to fetch.",
  input: {
    type: 'object',
    properties: {
      query: { ...TEXT, description: 'Keywords, a question or an identifier' },
      limit: {
        type: 'integer',
        description: `How many results: ${DEFAULT_RESULTS} by default, at most ${MAX_RESULTS}`,
      },
      path: { ...TEXT, description: 'Only pages under this path, such as /guide/' },
      lang: { ...TEXT, description: 'Only pages in this language, such as de' },
    },
    required: ['query'],
  },
  output: {
    type: 'object',
    properties: {
      results: {
        type: 'array',
        items: {
          type: 'object',
          properties: { id: TEXT, title: TEXT, url: TEXT, text: TEXT },
          required: ['id', 'title', 'url', 'text'],
        },
      },
      answered: { type: 'boolean', description: 'False when no result seems to answer' },
      unmatched: { type: 'array', items: TEXT, description: 'Words of the query that no result has' },
      meaning: { type: 'boolean', description: 'Whether an embedding model took part' },
      note: { ...TEXT, description: 'Only when the index lacks pages or an answer' },
    },
    required: ['results'],
  },

  async run(site, given) {
    // The arguments are checked first, so that a wrong call fails without waiting for the index.
    searchQueryOf(given, '')
    return site.use(async (view) => {
      const rootPath = rootPathIn(site, view)
      const found = await site.search(view, searchQueryOf(given, rootPath))
      const results = shownResults(found).map((passage) => ({
        id: idOf({ target: rootPath + passage.path, section: passage.section }),
        title: placeOf(passage),
        url: site.origin + rootPath + passage.link,
        text: passage.text,
      }))
      return {
        value: searchValue(found, results, view.store.size === 0),
        outcome: { format: 'other', status: 200, ...searchOutcome(found, rootPath) },
      }
    })
  },
}

/** Builds the tool's result from the formatted `results`. */
export function searchValue(found: Found, results: readonly object[], isEmpty = false): Record<string, unknown> {
  const answered = verdictOf(found)
  const note = noteOf(found, isEmpty)
  return {
    results,
    ...(answered !== undefined && { answered }),
    unmatched: found.unmatched ?? [],
    ...(found.meaning !== undefined && { meaning: found.meaning }),
    ...(note && { note }),
  }
}

export function searchQueryOf(given: Record<string, unknown>, rootPath: string): SearchQuery {
  const [q, limit, path, lang] = ['query', 'limit', 'path', 'lang'].map((name) => textArgument(given, name))
  try {
    return readQuery({ q, limit, path, lang }, rootPath)
  } catch (error) {
    if (!(error instanceof QueryError)) throw error
    throw new ToolError(`This is no search: ${error.message}${q?.trim() ? '' : ' in query'}.`, { status: 400 })
  }
}

function noteOf(found: Found, isEmpty: boolean): string | undefined {
  if (found.cut) return `The index lacks pages: ${CUT_REASONS[found.cut]}.`
  if (isEmpty) return 'The index is empty: the site shows no page to a visitor who is not logged in.'
  return found.answered ? undefined : verdictLine(found, 'or look on another site')
}
