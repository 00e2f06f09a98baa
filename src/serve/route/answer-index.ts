import { streamOf } from '../../http/web-stream.ts'
import { llmsFullText, textsOf } from '../../site/formats/llms-full.ts'
import type { IndexView } from '../../site/store/index-view.ts'
import type { Answer, Exchange } from '../exchange.ts'
import { indexFileText } from '../indexes/index-files.ts'
import { siteIdentityOf } from '../indexes/plan.ts'
import { subrequestBudget } from '../indexes/site-access.ts'
import { passFile } from '../negotiate/answer-markdown.ts'
import { isFile } from '../negotiate/find-page.ts'
import { labelMarkdown, markdownAnswer, markdownText, markdownType } from '../negotiate/markdown-response.ts'
import { passOn } from '../negotiate/pass-on.ts'
import { answerMissing } from './answer-missing.ts'
import { answerFromIndex, indexHeaders } from './from-index.ts'
import { askForFile, leadsToFile, leaveToSite } from './own-file.ts'

/**
 * This many pages of llms-full.txt are read before the response starts, so that a damaged index gets an error status.
 */
const PAGES_READ_FIRST = 32

/** Answers the llms.txt of the site or a folder, its section indexes, /llms-full.txt and /sitemap.md. The site's own file wins. */
export async function answerIndex(exchange: Exchange): Promise<Answer> {
  const { decision, discovery } = exchange
  const own = await askForFile(exchange)
  if (isFile(own)) return passFile(exchange, own)
  if (own.status >= 502 || (await leadsToFile(exchange, { response: own, path: decision.path }, isFile)))
    return passOn(discovery, decision, own)
  const answer = decision.path === '/llms-full.txt' ? answerFull : answerList
  return answerFromIndex(exchange, own, (view) => answer(exchange, view), 'list')
}

async function answerList(exchange: Exchange, view: IndexView): Promise<Answer> {
  const { settings, decision, root } = exchange
  const { size, failure } = view.store
  const index = await view.index()
  const text = indexFileText(index, settings, root, decision.path)
  if (text === undefined) return decision.path.lastIndexOf('/') > 0 ? leaveToSite(exchange) : answerMissing(exchange)
  const headers = indexHeaders(exchange, view, !index.cut)
  const type = decision.path.endsWith('.md') ? markdownType(exchange) : 'text/plain'
  const { response, outcome } = markdownAnswer(exchange, await markdownText(text), 200, headers, type)
  return { response, outcome: size > 0 || failure === undefined ? outcome : { ...outcome, error: failure } }
}

async function answerFull(exchange: Exchange, view: IndexView): Promise<Answer> {
  const { settings, root } = exchange
  const { textFiles } = view.store
  const index = await view.index()
  // Only 80% of an edge platform's subrequests are counted, because some have been used by now.
  const reads = subrequestBudget(settings) * 0.8
  const maxPages = textFiles > reads ? Math.floor(reads) : index.entries.length
  if (textFiles > 0)
    for (const { path } of index.entries.slice(0, Math.min(maxPages, PAGES_READ_FIRST))) await view.page(path)
  const parts = llmsFullText(index, siteIdentityOf(settings, root), textsOf(view, root), maxPages)
  // A later failure aborts the transfer, so that the client does not mistake the file for complete.
  const nextPart = async (): Promise<Uint8Array | undefined> => {
    const { done, value } = await parts.next().catch((error: unknown) => {
      settings.onError(error)
      throw error
    })
    return done ? undefined : new TextEncoder().encode(value)
  }
  const headers = indexHeaders(exchange, view, !index.cut && maxPages >= index.entries.length)
  labelMarkdown(exchange, headers, 'text/plain')
  const body = streamOf(nextPart)
  return { response: { status: 200, headers, body }, outcome: { isPage: true, format: 'markdown', status: 200 } }
}
