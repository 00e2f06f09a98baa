import type { OutgoingHttpHeader, OutgoingHttpHeaders, ServerResponse } from 'node:http'
import type { HeaderEditor } from '../../http/headers.ts'

export type GivenHeaders = OutgoingHttpHeaders | OutgoingHttpHeader[]

/**
 * Calls `edit` once, just before the headers of `res` go out. Node sends every head through writeHead, an implicit
 * one too, so the body is never touched.
 */
export function beforeHead(res: ServerResponse, edit: (status: number, headers: HeaderEditor) => void): void {
  const writeHead = res.writeHead as (status: number, reason?: string | GivenHeaders, headers?: GivenHeaders) => void
  let edited = false
  const editingWriteHead = (status: number, reason?: string | GivenHeaders, given?: GivenHeaders): ServerResponse => {
    const hasReason = typeof reason === 'string'
    const head = new Head(res, hasReason ? given : (given ?? reason))
    if (!edited) edit(status, head)
    edited = true
    if (hasReason) writeHead.call(res, status, reason, head.given)
    else writeHead.call(res, status, head.given)
    return res
  }
  // The function is named first, because V8 allocates a literal that is assigned straight to a property in its old
  // generation. There it would keep the whole request alive until the next full garbage collection.
  res.writeHead = editingWriteHead
}

/** The headers that a call of writeHead with `given` would send, named in lower case. */
export function headersAtHead(res: ServerResponse, given: GivenHeaders | undefined): OutgoingHttpHeaders {
  const headers = res.getHeaders()
  for (const [name, value] of Object.entries(Array.isArray(given) ? fromList(given) : (given ?? {}))) {
    headers[name.toLowerCase()] = value
  }
  return headers
}

/** Edits the headers passed to writeHead, which override those set earlier. Names must be given in lower case. */
class Head implements HeaderEditor {
  readonly #res: ServerResponse
  /** A copy, as apps share one object between responses. */
  readonly given: OutgoingHttpHeaders | undefined

  constructor(res: ServerResponse, given: GivenHeaders | undefined) {
    this.#res = res
    this.given = Array.isArray(given) ? fromList(given) : given ? Object.assign({}, given) : undefined
  }

  get(name: string): string | undefined {
    const value = this.given?.[spelling(this.given, name)] ?? this.#res.getHeader(name)
    return Array.isArray(value) ? value.join(', ') : value?.toString()
  }

  set(name: string, value: string): void {
    if (this.given) this.given[spelling(this.given, name)] = value
    else this.#res.setHeader(name, value)
  }
}

/** How a lower-case name is written in `headers`. */
function spelling(headers: OutgoingHttpHeaders, name: string): string {
  for (const key in headers) if (key.length === name.length && key.toLowerCase() === name) return key
  return name
}

/** writeHead also takes a flat list of names and values, or a list of pairs, in which a name may come twice. */
function fromList(list: OutgoingHttpHeader[]): OutgoingHttpHeaders {
  const flat = Array.isArray(list[0]) ? list.flat() : list
  const headers: Record<string, string[]> = Object.create(null)
  for (let index = 0; index < flat.length; index += 2) {
    const name = String(flat[index]).toLowerCase()
    headers[name] = (headers[name] ?? []).concat([flat[index + 1]].flat().map(String))
  }
  return headers
}
