import { inheritPolicy, makePrivate } from '../../http/caching.ts'
import { addVary, carryOver, isHtml, isJson, isMarkdown, isRedirect, namesHost, namesIn } from '../../http/headers.ts'
import { discard, editable, isOk, type PlainResponse } from '../../http/messages.ts'
import { mayBePage, pageCandidates } from '../../site/paths.ts'
import type { Answer, Exchange } from '../exchange.ts'
import { isMarkdownUrl, isNegotiated } from '../identify/decision.ts'
import { answerMissing } from '../route/answer-missing.ts'
import { answerPage } from './answer-page.ts'
import { type FoundPage, findPage, redirectTarget } from './find-page.ts'
import { renderMadePage } from './made-page.ts'
import { labelMarkdown, markdownAnswer, markdownType } from './markdown-response.ts'
import { applyConditions, ownResponse, wantsSection } from './own-request.ts'
import { existingSpelling, redirectToPage, withFormat } from './own-url.ts'
import { pageQuery } from './page-query.ts'
import { ACCEPT_PAGE, acceptsJson, negotiatedAccept, pageRequest } from './page-request.ts'
import { passOn } from './pass-on.ts'

const isPage = ({ status, headers }: PlainResponse): boolean =>
  status >= 200 && status <= 203 && isHtml(headers.get('content-type'))

const isOwnMarkdown = ({ headers }: PlainResponse): boolean => isMarkdown(headers.get('content-type'))

/** Answers a request that the rules gave Markdown at the page's own URL. */
export async function answerNegotiated(exchange: Exchange): Promise<Answer> {
  const { decision, discovery } = exchange
  const response = await ownResponse(exchange, negotiatedAccept(decision))
  if (isPage(response)) {
    return (await answerPage(exchange, { response, path: decision.path })) ?? passOn(discovery, decision, response)
  }
  const isApiError = isJson(response.headers.get('content-type')) && acceptsJson(decision)
  const isMissing = response.status === 404 && !isApiError && !isOwnMarkdown(response)
  return isMissing ? answerMadeOrMissing(exchange, response) : passFile(exchange, response)
}

/** Answers a `.md` URL. */
export async function answerMarkdownUrl(exchange: Exchange): Promise<Answer> {
  const found = await findPage(exchange)
  if (!found) return answerMissing(exchange)
  if (!found.needsOwnUrl) return answerFound(exchange, found)
  discard(found.response)
  const cookies = found.response.headers.getSetCookie()
  return redirectToPage(exchange, pageCandidates(exchange.decision.path)[0] as string, cookies)
}

/** Answers `?format=md` at a page's own URL, from the visitor's own request. */
export async function answerFormatUrl(exchange: Exchange): Promise<Answer> {
  const { decision, discovery, url, next } = exchange
  let response = await ownResponse(exchange, ACCEPT_PAGE)
  // Rails and Django REST framework read `format` themselves, and refuse one that they do not know.
  if ([400, 404, 406].includes(response.status)) {
    discard(response)
    response = await next(pageRequest(exchange, url.origin + url.pathname + pageQuery(url.search), ACCEPT_PAGE))
  }
  const isOwn = isOwnMarkdown(response)
  if (isOk(response) && !isOwn && !isPage(response))
    return passOn(discovery, decision, applyConditions(exchange, response))
  const spelling = response.status === 404 && !isOwn ? await existingSpelling(exchange, response) : undefined
  if (spelling) return redirectToPage(exchange, spelling, response.headers.getSetCookie())
  return answerFound(exchange, { response, path: decision.path, isFile: isOk(response) && isOwn })
}

async function answerFound(exchange: Exchange, found: FoundPage): Promise<Answer> {
  const { response } = found
  if (found.isFile && !wantsSection(exchange)) return passFile(exchange, response)
  if (isRedirect(response.status)) return answerRedirect(exchange, found)
  if (response.status === 404 && isOwnMarkdown(response)) return passFile(exchange, response)
  if (!isOk(response) && response.status !== 404) return passWithPolicy(exchange, editable(response))
  const answer = found.isFile || isPage(response) ? await answerPage(exchange, found) : undefined
  return answer ?? answerMadeOrMissing(exchange, response)
}

/** The site has no page here. Answers with a page generated from another file, such as an API operation, or a 404. */
async function answerMadeOrMissing(exchange: Exchange, response: PlainResponse): Promise<Answer> {
  const { decision } = exchange
  const mayBeMade = decision.signal === 'md-suffix' || mayBePage(decision.path)
  const made = mayBeMade ? await renderMadePage(exchange) : undefined
  if (!made) return answerMissing(exchange, response)
  discard(response)
  // Access to this page depends on another file, so shared caches must not store it.
  const headers = new Headers({ 'cache-control': 'private, no-cache' })
  if (made.page.robotsTag) headers.set('x-robots-tag', made.page.robotsTag)
  return markdownAnswer(exchange, made, made.missing ? 404 : 200, headers)
}

/**
 * Passes on a response that is not an HTML page. The site's own Markdown keeps its bytes, but gets a Content-Type that
 * the agent accepts.
 */
export async function passFile(exchange: Exchange, file: PlainResponse): Promise<Answer> {
  const { decision, discovery, settings, vary } = exchange
  const isText = isOwnMarkdown(file)
  const original = applyConditions(exchange, file)
  // The application saw a rewritten Accept header, and not the one that a cache in front of it saw.
  const followsAccept = isNegotiated(decision) && namesIn(file.headers.get('vary')?.toLowerCase()).includes('accept')
  if (!isText && !followsAccept) return passOn(discovery, decision, original)
  const response = editable(original)
  if (isText && markdownType(exchange) === 'text/plain') labelMarkdown(exchange, response.headers, 'text/plain')
  addVary(response.headers, vary)
  // The site may have chosen this for the agent, at a URL where people get HTML.
  if (isNegotiated(decision) && !settings.sharedCache) makePrivate(response.headers)
  else inheritPolicy(response.headers, decision.headers)
  if (!isText) return passOn(discovery, decision, response)
  return { response, outcome: { isPage: true, format: 'markdown', status: response.status } }
}

function passWithPolicy({ decision, discovery }: Exchange, response: PlainResponse): Answer {
  inheritPolicy(response.headers, decision.headers)
  return passOn(discovery, decision, response)
}

function answerRedirect(exchange: Exchange, found: FoundPage): Answer {
  const { settings, url, root } = exchange
  const headers = carryOver(found.response.headers)
  headers.delete('content-type')
  headers.delete('refresh')
  headers.set('content-length', '0')
  const target = redirectTarget(exchange, found)
  if (target) {
    const stays = !mayBePage(target.path) || settings.isExcluded(target.path)
    const keepsPath = stays || !isMarkdownUrl(exchange.decision)
    const path = keepsPath ? target.path : (settings.markdownPathOf(target.path) ?? target.path)
    const section = stays && !target.path.endsWith('.md') ? null : url.searchParams.get('section')
    const pageSearch =
      section === null
        ? target.url.search
        : `${pageQuery(target.url.search)}&section=${encodeURIComponent(section)}`.replace(/^&/, '?')
    const query = keepsPath && !stays ? withFormat(pageSearch) : pageSearch
    // A relative Location stays relative, because the request's own origin may be that of a server behind a TLS proxy.
    const isAbsolute = namesHost(headers.get('location') ?? '')
    const base = new URL(`${root}/`)
    const origin = isAbsolute ? (settings.publicRoot ? base.origin : target.url.origin) : ''
    headers.set('location', origin + base.pathname.slice(0, -1) + path + query + target.url.hash)
  }
  discard(found.response)
  return passWithPolicy(exchange, { status: found.response.status, headers, body: null })
}
