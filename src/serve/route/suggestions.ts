import { Failure } from '../../http/failure.ts'
import { nearestPages } from '../../site/formats/nearest.ts'
import { type Suggestions, wordsOfPath } from '../../site/formats/not-found.ts'
import type { IndexView } from '../../site/store/index-view.ts'
import type { Exchange } from '../exchange.ts'
import { isOnEdge } from '../indexes/site-access.ts'

const PASSAGES = 3
/** On a site with more pages, comparing every path would take too long, so suggestions come from search alone. */
const MAX_COMPARED = { edge: 500, server: 20_000 }

/**
 * Suggestions for a missing path. There are none if the index is busy or damaged, since the 404 must be sent anyway.
 */
export function suggestionsFor(exchange: Exchange, withSearch: boolean): Promise<Suggestions> {
  const { settings, decision, indexes } = exchange
  const words = withSearch && settings.search ? wordsOfPath(decision.path) : ''
  const suggest = async (view: IndexView): Promise<Suggestions> => {
    const compares = view.store.size <= MAX_COMPARED[isOnEdge(settings) ? 'edge' : 'server']
    const nearest = compares ? (await view.index((entries) => nearestPages(decision.path, entries))).entries : []
    const found = words ? await indexes.search(exchange, view, { words, limit: PASSAGES }, 'suggestions') : undefined
    return { nearest, passages: found?.passages }
  }
  return indexes.use(exchange, suggest, 'suggestions').catch((error: unknown) => {
    if (!(error instanceof Failure)) settings.onError(error)
    return {}
  })
}
