import { copyString } from '../copy.ts'
import type { LoggedRequest } from '../formats/request.ts'
import type { Lists } from '../report.ts'
import { reportable } from './target.ts'
import { MIB, TopCounts } from './top-counts.ts'

interface Search {
  /** The spelling to show. */
  query: string
  byPeople: number
  /** The first result of the latest search whose outcome was logged. Undefined if that search was unanswered. */
  top?: string | undefined
  time: number
}

/** Normalises a query, so that spellings which differ only in case, spaces, quotes or closing punctuation are equal. */
export function queryIdentity(query: string): string {
  const words = query
    .normalize('NFKC')
    .toLowerCase()
    .replace(/["“”„]/g, ' ')
    .trim()
    .replace(/\s+/g, ' ')
  // In `vec!`, `nil?` and `...` the punctuation is part of a name.
  return words.includes(' ') ? words.replace(/(?<=[\p{L}\p{N}]) ?[.?!。]$/u, '') : words
}

/** Chooses the spelling to show, independently of the order of the lines: the normalised form, or else the shortest. */
function betterSpelling(known: string | undefined, query: string, identity: string): string {
  if (known === undefined || known === query || known === identity) return known ?? copyString(query)
  const isShorter = query.length < known.length || (query.length === known.length && query > known)
  return query === identity || isShorter ? copyString(query) : known
}

/** Counts everyone's searches, since many MCP clients and an agent's `curl` do not identify themselves as agents. */
export class Searches {
  readonly #all = new TopCounts<Search>(2 * MIB)
  readonly #unanswered = new TopCounts<string>(MIB)

  add(query: string, request: LoggedRequest, isPerson: boolean): void {
    const { visit, time = 0 } = request
    const key = queryIdentity(query)
    // Lines of version 0.1 have no `answered`. There, only a search with no results counts as unanswered.
    const isUnanswered = visit?.answered === undefined ? visit?.results === 0 : !visit.answered
    if (isUnanswered) this.#unanswered.add(key, (known) => betterSpelling(known, query, key))
    this.#all.add(key, (search = { query: copyString(query), byPeople: 0, time: 0 }) => {
      search.query = betterSpelling(search.query, query, key)
      if (isPerson) search.byPeople++
      if ((isUnanswered || visit?.top) && time >= search.time) {
        search.time = time
        search.top = isUnanswered || !visit?.top ? undefined : copyString(reportable(visit.top, request))
      }
      return search
    })
  }

  result(): Pick<Lists, 'searches' | 'emptySearches'> {
    return {
      searches: this.#all.sorted().map(({ requests, detail: { query, top, byPeople } }) => ({
        query,
        requests,
        ...(byPeople > 0 && { byPeople }),
        ...(top && { top }),
      })),
      emptySearches: this.#unanswered.sorted().map(({ detail: query, requests }) => ({ query, requests })),
    }
  }

  /** For each list, the most by which one of its counts is too low. */
  maxErrors(): Record<'searches' | 'emptySearches', number> {
    return { searches: this.#all.maxError, emptySearches: this.#unanswered.maxError }
  }
}
