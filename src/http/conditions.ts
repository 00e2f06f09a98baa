// Conditional and range requests, in the order of RFC 9110, section 13.2.2.
import { matchesEtag, type ReadableHeaders } from './headers.ts'

export const CONDITIONAL_HEADERS: readonly string[] = [
  'range',
  'if-range',
  'if-match',
  'if-none-match',
  'if-modified-since',
  'if-unmodified-since',
]

export interface ParsedValidators {
  readonly etag?: string
  /** In milliseconds, rounded down to the second as Last-Modified is. NaN when it is unknown. */
  readonly modified: number
}

export interface ByteRange {
  readonly start: number
  /** The last byte that is included. */
  readonly end: number
}

const timeIn = (headers: ReadableHeaders, name: string): number => {
  const date = headers.get(name)
  return date ? Date.parse(date) : Number.NaN
}

export function validatorsOf(response: ReadableHeaders): ParsedValidators {
  return { etag: response.get('etag') ?? undefined, modified: timeIn(response, 'last-modified') }
}

/** Whether the client's copy is current, so that a 304 answers it. */
export function isUnchanged(request: ReadableHeaders, { etag = '*', modified }: ParsedValidators): boolean {
  const ifNoneMatch = request.get('if-none-match')
  return ifNoneMatch ? matchesEtag(ifNoneMatch, etag) : modified <= timeIn(request, 'if-modified-since')
}

/** 304 or 412 when a condition stops the request. */
export function failedCondition(request: ReadableHeaders, validators: ParsedValidators): 304 | 412 | undefined {
  const ifMatch = request.get('if-match')
  const changed = ifMatch
    ? !ifMatch.split(',').some((tag) => tag.trim() === '*' || tag.trim() === validators.etag)
    : validators.modified > timeIn(request, 'if-unmodified-since')
  if (changed) return 412
  return isUnchanged(request, validators) ? 304 : undefined
}

/** The requested byte range. Returns undefined, meaning the whole body, for several ranges or a malformed one. */
export function wantedRange(
  request: ReadableHeaders,
  size: number,
  { etag, modified }: ParsedValidators,
): ByteRange | 'unsatisfiable' | undefined {
  const [, first = '', last = ''] = /^bytes=(\d*)-(\d*)$/i.exec(request.get('range') ?? '') ?? []
  const ifRange = request.get('if-range')
  if (first + last === '' || (first && last && Number(last) < Number(first))) return undefined
  if (ifRange && ifRange !== etag && Date.parse(ifRange) !== modified) return undefined
  const start = first ? Number(first) : Math.max(0, size - Number(last))
  const end = first && last ? Math.min(Number(last), size - 1) : size - 1
  return start > end ? 'unsatisfiable' : { start, end }
}
