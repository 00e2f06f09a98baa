import { carryOver } from '../../http/headers.ts'
import { discard, type PlainResponse } from '../../http/messages.ts'
import { notFoundMarkdown } from '../../site/formats/not-found.ts'
import { mayBePage } from '../../site/paths.ts'
import type { Answer, Exchange } from '../exchange.ts'
import { markdownAnswer, markdownText } from '../negotiate/markdown-response.ts'
import { searchUrlOf } from '../options/settings.ts'
import { suggestionsFor } from './suggestions.ts'

/** Answers with the Markdown 404, in place of the application's. */
export async function answerMissing(exchange: Exchange, page?: PlainResponse): Promise<Answer> {
  const { settings, decision, root } = exchange
  if (page) discard(page)
  const headers = page?.status === 404 ? carryOver(page.headers) : new Headers()
  // `notFoundStatus` applies only to pages: a program that looks for robots.txt or an OAuth document needs a real 404.
  const wantsPage =
    decision.signal === 'md-suffix' || (mayBePage(decision.path) && !decision.path.startsWith('/.well-known/'))
  const status = (wantsPage && settings.notFoundStatus) || 404
  if (status === 200) headers.set('x-robots-tag', 'noindex')
  const place = { root, hasMdUrls: settings.enableMdSuffix, searchUrl: searchUrlOf(settings, root) }
  const text = notFoundMarkdown(settings.basePath + decision.path, place, await suggestionsFor(exchange, wantsPage))
  const { response, outcome } = markdownAnswer(exchange, await markdownText(text), status, headers)
  return { response, outcome: status === 200 ? { ...outcome, missing: true } : outcome }
}
