import type { SearchQuery } from '../search/index.ts'
import { MAX_PASTED_LENGTH, readPastedError } from '../search/query/pasted-error.ts'
import { parseTarget } from './paths.ts'

export const SEARCH_PATH = '/.well-known/search'
/** A framework may redirect every path to a trailing slash before agentlane sees it. */
export const SEARCH_PATHS: readonly string[] = [SEARCH_PATH, `${SEARCH_PATH}/`]
export const MAX_QUERY_LENGTH = 1000
export const DEFAULT_RESULTS = 5
export const MAX_RESULTS = 20

/** The message names the parameter and says what it takes. It never repeats what was sent. */
export class QueryError extends Error {}

type Given = string | null | undefined

/** Validates a search's parameters. `rootPath` is the path of the site's root, with which `path` may begin. */
export function readQuery(
  given: { q: Given; limit?: Given | number; path?: Given; lang?: Given },
  rootPath = '',
): SearchQuery {
  const words = given.q?.trim() ?? ''
  if (!words) throw new QueryError('give the words to search for')
  if (words.length > MAX_PASTED_LENGTH || ([...words].length > MAX_QUERY_LENGTH && !readPastedError(words))) {
    throw new QueryError('a search has at most 1,000 characters, or 10,000 if it is a pasted error')
  }
  const givenLimit = String(given.limit ?? '').trim()
  if (!/^\d*$/.test(givenLimit)) throw new QueryError(`limit is a number from 1 to ${MAX_RESULTS}`)
  // Some clients fill in every parameter, and send 0 for a number that they have no value for.
  const limit = Number(givenLimit) || DEFAULT_RESULTS
  const lang = given.lang?.trim() || undefined
  if (lang && !/^[a-z]{2,8}(?:[-_][a-z\d]{1,8}){0,4}$/i.test(lang))
    throw new QueryError('lang is a language tag, such as en or pt-BR')
  return { words, limit: Math.min(limit, MAX_RESULTS), path: pathOf(given.path?.trim(), rootPath), lang }
}

function pathOf(given: string | undefined, rootPath: string): string | undefined {
  if (!given) return undefined
  const { pathname } = parseTarget(
    given
      .replace(/^https?:\/\/[^/]*/i, '')
      .replace(/^\/*/, '/')
      .replace(/\*$/, ''),
  )
  return `${pathname}/`.startsWith(`${rootPath}/`) ? pathname.slice(rootPath.length) || '/' : pathname
}
