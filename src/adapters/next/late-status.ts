// Once a page has begun to stream, notFound() and redirect() can no longer change its status. React then marks the
// Suspense boundary as failed, with Next.js's digest of the error, and the browser acts on that.
import { decodeHTMLAttribute } from 'entities/decode'
import { BODY_TIMEOUT, Body } from '../../http/body.ts'
import { errorResponse, Failure } from '../../http/failure.ts'
import { carryOver, isHtml } from '../../http/headers.ts'
import { toResponse } from '../../http/messages.ts'
import { webUrl } from '../../http/url.ts'

export interface LateStatus {
  readonly status: number
  readonly location?: string
}

/** The opening of a comment or a tag, and a tag's attributes piece by piece. */
const OPENING = /<(?:!--|([a-z][^\s/>]*))/gi
const ATTRIBUTES = /=\s*(?:"[^"]*"|'[^']*')|>/g
const RAW_TEXT = /^(?:script|style|textarea|title|xmp|iframe|noembed|noframes|noscript)$/

/** A boundary that failed before it was sent, and the instruction that fails one afterwards. */
const FAILED_BOUNDARY = /^<template data-dgst="([^"]*)"/
const FAILING_CALL = /(?:^|;)\$RX\("B:[\da-f]+",("(?:[^"\\]|\\.){0,8192}")/

/** The digests that React wrote. The same words in a page's text, attributes, comments or data are passed over. */
function* digests(html: string): Generator<string> {
  const find = (pattern: RegExp, from: number): RegExpExecArray | null => {
    pattern.lastIndex = from
    return pattern.exec(html)
  }
  for (let opening = find(OPENING, 0), at = 0; opening; opening = find(OPENING, at)) {
    const name = opening[1]?.toLowerCase()
    at = opening.index + opening[0].length
    if (name === undefined) {
      at = html.indexOf('-->', opening.index) + 1 || html.length
      continue
    }
    for (let piece = ''; piece !== '>' && at < html.length; ) {
      const found = find(ATTRIBUTES, at)
      piece = found?.[0] ?? ''
      at = found ? found.index + piece.length : html.length
    }
    const sent = html.endsWith('<!--$!-->', opening.index) && FAILED_BOUNDARY.exec(html.slice(opening.index, at))
    if (sent) yield decodeHTMLAttribute(sent[1] ?? '')
    if (!RAW_TEXT.test(name)) continue
    const start = at
    at = find(new RegExp(`</${name}[\\s/>]`, 'gi'), at)?.index ?? html.length
    const call = name === 'script' && html.startsWith('$RX', start) && FAILING_CALL.exec(html.slice(start, at))
    if (call) yield parseString(call[1] ?? '')
  }
}

function parseString(literal: string): string {
  try {
    return JSON.parse(literal)
  } catch {
    return ''
  }
}

/**
 * The status that a page should have had, if it called notFound(), redirect(), forbidden() or unauthorized() too late.
 */
export function findLateStatus(html: string): LateStatus | undefined {
  if (!/NEXT_(?:HTTP_ERROR_FALLBACK|REDIRECT);/.test(html)) return undefined
  for (const digest of digests(html)) {
    const [, status] = /^NEXT_HTTP_ERROR_FALLBACK;(4\d\d)$/.exec(digest) ?? []
    if (status) return { status: Number(status) }
    const [, location, redirect] = /^NEXT_REDIRECT;\w+;(.*);(30[378]);$/s.exec(digest) ?? []
    if (redirect) return { status: Number(redirect), location }
  }
  return undefined
}

/**
 * The page's response with the status that it should have had. A page that is too large to convert is left as it is.
 */
export async function withLateStatus(
  page: Response,
  url: URL,
  { basePath, maxHtmlBytes }: { readonly basePath: string; readonly maxHtmlBytes: number },
): Promise<Response> {
  if (page.status !== 200 || !page.body || !isHtml(page.headers.get('content-type'))) return page
  const body = new Body(page)
  let late: LateStatus | undefined
  try {
    late = findLateStatus(new TextDecoder().decode(await body.read({ maxBytes: maxHtmlBytes, timeout: BODY_TIMEOUT })))
  } catch (error) {
    if (!(error instanceof Failure) || error.status === 406) return toResponse(body.replay())
    body.close()
    return errorResponse(error.status, error.message)
  }
  if (!late) return toResponse(body.replay())
  // The rest of the page is dropped: a late redirect is often a login check.
  body.close()
  const headers = carryOver(page.headers)
  if (late.location !== undefined) {
    const target = webUrl(late.location.replace(/^\/(?![/\\])/, `${basePath}/`), url.href)
    if (!target) return errorResponse(502, 'The page redirects to something that is no web address.')
    const isLocal = target.origin === url.origin && !target.pathname.startsWith('//')
    headers.set('location', isLocal ? target.href.slice(url.origin.length) : target.href)
  }
  return new Response(null, { status: late.status, headers })
}
