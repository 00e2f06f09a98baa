// What the application is asked for when a visitor wants Markdown.
import Negotiator from 'negotiator'
import { MAX_HEADER_LENGTH } from '../../detect/headers.ts'
import { memoize } from '../../detect/memoize.ts'
import { CONDITIONAL_HEADERS } from '../../http/conditions.ts'
import { isHtml, isJson, isMarkdown } from '../../http/headers.ts'
import { changeHeaders, type HeaderChanges, type PlainRequest } from '../../http/messages.ts'
import type { Decision } from '../identify/decision.ts'

export const ACCEPT_HTML = 'text/html,application/xhtml+xml;q=0.9,*/*;q=0.8'
const MARKDOWN_THEN_HTML = 'text/markdown, text/x-markdown, text/html;q=0.9, application/xhtml+xml;q=0.9'
/** The Accept header for the page behind a `.md` URL, whatever the visitor accepts. */
export const ACCEPT_PAGE = `${MARKDOWN_THEN_HTML}, */*;q=0.8`

export const UNCOMPRESSED: HeaderChanges = { 'accept-encoding': 'identity' }
export const WITHOUT_BODY: HeaderChanges = { 'content-length': null, 'transfer-encoding': null }
const UNCONDITIONAL: HeaderChanges = Object.fromEntries(CONDITIONAL_HEADERS.map((name) => [name, null]))

const acceptedTypes = memoize((accept: string): string[] =>
  new Negotiator({ headers: { accept: accept.slice(0, MAX_HEADER_LENGTH) } }).mediaTypes(),
)

const withHtmlSecond = memoize((accept: string): string => {
  const others = acceptedTypes(accept).filter((type) => !isMarkdown(type) && !isHtml(type))
  return [MARKDOWN_THEN_HTML, ...others.map((type) => `${type};q=0.8`)].join(', ')
})

/** Whether the visitor names a JSON type. A wildcard does not count: nearly every agent sends one. */
export const acceptsJson = ({ headers }: Decision): boolean => acceptedTypes(headers.get('accept') ?? '').some(isJson)

/** The Accept of a negotiated request. Markdown comes first, so that a site that has its own sends that. */
export function negotiatedAccept(decision: Decision): string {
  const accept = decision.headers.get('accept') || '*/*'
  // A detected agent did not ask for Markdown, so its own preferences stay in force.
  if (decision.signal === 'user-agent') return acceptsJson(decision) ? accept : `text/markdown, ${accept}`
  return withHtmlSecond(accept)
}

/** A Request's path and query, without the cost of parsing its URL. */
export function targetOf({ url }: PlainRequest): string {
  return url.slice(url.indexOf('/', 'https://'.length))
}

/**
 * A new GET for a whole page, with the visitor's own credentials. Their Accept header is kept unless `accept` is given.
 */
export function pageRequest({ request }: { request: PlainRequest }, url: string, accept?: string): PlainRequest {
  const changes = { ...UNCOMPRESSED, ...WITHOUT_BODY, ...UNCONDITIONAL, ...(accept && { accept }) }
  return { url, method: 'GET', headers: changeHeaders(new Headers(request.headers), changes) }
}
