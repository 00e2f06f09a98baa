// The visitor's own request goes to the application once, before we know whether the response is a page. Its Range and
// conditional headers may refer to the Markdown, and would then fetch a part of the HTML or none. So they are withheld
// from the application, and applied here if the response turns out to be a file.

import { Body } from '../../http/body.ts'
import { CONDITIONAL_HEADERS, failedCondition, validatorsOf, wantedRange } from '../../http/conditions.ts'
import { isHtml } from '../../http/headers.ts'
import { discard, editable, isOk, type PlainResponse } from '../../http/messages.ts'
import { mayBePage } from '../../site/paths.ts'
import type { Exchange } from '../exchange.ts'
import { isNegotiated } from '../identify/decision.ts'
import { pageRequest, UNCOMPRESSED } from './page-request.ts'

export const wantsSection = ({ decision, url }: Exchange): boolean =>
  decision.signal === 'md-suffix' && url.searchParams.has('section')

/** The visitor's headers that the application is not shown. */
function heldBack({ decision, limits }: Exchange): string[] {
  const { path, headers } = decision
  const isDownload = !mayBePage(path) && !path.endsWith('.md')
  // A range that starts beyond the size limit cannot be about Markdown, so it goes to the application unchanged.
  const startsFarIn = Number(/^bytes=(\d+)/i.exec(headers.get('range') ?? '')?.[1]) > limits.maxBytes
  if (isNegotiated(decision) && (isDownload || startsFarIn)) return []
  return CONDITIONAL_HEADERS.filter((name) => headers.get(name))
}

/** The application's response to the visitor's own request, with `accept` in place of their Accept. */
export async function ownResponse(exchange: Exchange, accept: string): Promise<PlainResponse> {
  const { decision, request, resume, next } = exchange
  const changes: Record<string, string | null> = { ...UNCOMPRESSED, accept }
  for (const name of heldBack(exchange)) changes[name] = null
  const response = await resume(changes)
  // A HEAD is passed on as a HEAD, since a GET could use up a one-time download. A GET follows only for a page that is
  // converted, because the Markdown's headers depend on the body.
  const lacksBody = decision.method === 'HEAD' && !response.body && isOk(response)
  const isConverted = lacksBody && (isHtml(response.headers.get('content-type')) || wantsSection(exchange))
  return isConverted ? next(pageRequest(exchange, request.url, accept)) : response
}

/** Applies the withheld Range and conditional headers to a file's response. */
export function applyConditions(exchange: Exchange, file: PlainResponse): PlainResponse {
  const { decision, limits } = exchange
  if (file.status !== 200 || heldBack(exchange).length === 0) return file
  const validators = validatorsOf(file.headers)
  // An application that sends no validator, as for a one-time download, would not have looked at conditions.
  const hasValidator = validators.etag !== undefined || !Number.isNaN(validators.modified)
  const failed = hasValidator ? failedCondition(decision.headers, validators) : undefined
  if (failed) return withoutContent(file, failed)

  const size = Number(file.headers.get('content-length') ?? Number.NaN)
  const takesRanges = file.headers.get('accept-ranges') === 'bytes' && !file.headers.has('content-encoding')
  const range = takesRanges && size >= 0 && decision.method === 'GET' && wantedRange(decision.headers, size, validators)
  if (range === 'unsatisfiable') {
    const refusal = withoutContent(file, 416)
    refusal.headers.set('content-range', `bytes */${size}`)
    return refusal
  }
  if (!range || range.start > limits.maxBytes) return file
  const headers = new Headers(file.headers)
  headers.set('content-range', `bytes ${range.start}-${range.end}/${size}`)
  headers.set('content-length', String(range.end - range.start + 1))
  headers.delete('content-digest')
  return { status: 206, headers, body: new Body(file).slice(range) }
}

function withoutContent(file: PlainResponse, status: number): PlainResponse {
  const { headers } = editable(file, null)
  discard(file)
  headers.delete('content-encoding')
  if (status === 304) headers.delete('content-length')
  else headers.set('content-length', '0')
  return { status, headers, body: null }
}
