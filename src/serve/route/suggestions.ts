import { Failure } from '../../http/failure.ts'
import { nearestPages } from '../../site/formats/nearest.ts'
import { type Suggestions, wordsOfPath } from '../../site/formats/not-found.ts'
import type { IndexView } from '../../site/store/index-view.ts'
import type { Exchange } from '../exchange.ts'
import { isOnEdge } from '../indexes/site-access.ts'

const PASSAGES = 3
/** On a larger site, comparing every path would take too long, and the search alone suggests. */
const MAX_COMPARED = { edge: 500, server: 20_000 }

/** What the index offers for a missing path, or nothing when it is busy or damaged: the 404 is due either way. */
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
