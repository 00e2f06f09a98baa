import Negotiator from 'negotiator'
import { plainError } from '../../http/failure.ts'
import { isHtml, isJson } from '../../http/headers.ts'
import { discard, isOk, type PlainResponse } from '../../http/messages.ts'
import type { SearchQuery } from '../../search/index.ts'
import { searchMarkdown, searchOutcome, searchResults } from '../../site/formats/search-results.ts'
import type { Found } from '../../site/search-answer.ts'
import { MAX_RESULTS, QueryError, readQuery } from '../../site/search-query.ts'
import type { Answer, Exchange } from '../exchange.ts'
import { markdownAnswer, markdownText, markdownType } from '../negotiate/markdown-response.ts'
import { pageRequest } from '../negotiate/page-request.ts'
import { passOn } from '../negotiate/pass-on.ts'
import { rootPathOf, searchUrlOf } from '../options/settings.ts'
import { answerFromIndex, indexHeaders } from './from-index.ts'

/** Answers /.well-known/search. The site's own route wins. */
export async function answerSearch(exchange: Exchange): Promise<Answer> {
  const { settings, decision, discovery, request, url, root, next, indexes } = exchange
  const own = await next(pageRequest(exchange, request.url))
  if (isOwnRoute(own)) return passOn(discovery, decision, own)
  const [q, limit, path, lang] = ['q', 'limit', 'path', 'lang'].map((name) => url.searchParams.get(name))
  let query: SearchQuery
  try {
    query = readQuery({ q, limit, path, lang }, rootPathOf(settings))
  } catch (error) {
    if (!(error instanceof QueryError) || own.status === 401) return passOn(discovery, decision, own)
    discard(own)
    const usage = `Ask ${searchUrlOf(settings, root)}your+words, and add limit (up to ${MAX_RESULTS}), path or lang if you like.`
    const response = plainError(400, `This is no search: ${error.message}. ${usage}`)
    return { response, outcome: { isPage: true, format: 'other', status: 400 } }
  }
  return answerFromIndex(exchange, own, async (view) => {
    const found = await indexes.search(exchange, view, query)
    const { response, outcome } = await answerWith(
      exchange,
      found,
      indexHeaders(exchange, view, !found.cut && found.meaning !== false, view.isForVisitor ? 60 : 300),
    )
    return { response, outcome: { ...outcome, ...searchOutcome(found, rootPathOf(settings)) } }
  })
}

/**
 * Whether the site has its own search here. An HTML response does not count, since some apps send their shell for every
 * path. A 400 or 422 does count, since it rejects the query.
 */
function isOwnRoute(own: PlainResponse): boolean {
  const isRefusal = own.status === 400 || own.status === 422
  return (isOk(own) || isRefusal) && !isHtml(own.headers.get('content-type'))
}

async function answerWith(exchange: Exchange, found: Found, headers: Headers): Promise<Answer> {
  const { decision, root } = exchange
  // Anyone can link to a search, so a search engine must not index the query's words as the site's content.
  headers.set('x-robots-tag', 'noindex')
  if (!wantsJson(decision.headers.get('accept'))) {
    return markdownAnswer(
      exchange,
      await markdownText(searchMarkdown(found, root)),
      200,
      headers,
      markdownType(exchange),
    )
  }
  const json = await markdownText(`${JSON.stringify(searchResults(found, root))}\n`)
  const { response, outcome } = markdownAnswer(exchange, json, 200, headers, 'application/json')
  response.headers.delete('x-markdown-tokens')
  return { response, outcome: { isPage: true, format: 'other', status: outcome.status } }
}

function wantsJson(accept: string | null | undefined): boolean {
  const negotiator = new Negotiator({ headers: { accept: accept ?? '*/*' } })
  return isJson(negotiator.mediaType(['text/markdown', 'text/plain', 'application/json']))
}
