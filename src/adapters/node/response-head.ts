import type { OutgoingHttpHeader, OutgoingHttpHeaders, ServerResponse } from 'node:http'
import type { HeaderEditor } from '../../serve/headers.ts'

type GivenHeaders = OutgoingHttpHeaders | OutgoingHttpHeader[]

/**
 * Calls `edit` once, just before the headers of `res` go out. Node sends every head through writeHead, an implicit
 * one too, so the body is never touched.
 */
export function beforeHead(res: ServerResponse, edit: (status: number, headers: HeaderEditor) => void): void {
  const writeHead = res.writeHead as (status: number, reason?: string | GivenHeaders, headers?: GivenHeaders) => void
  let edited = false
  res.writeHead = (status: number, reason?: string | GivenHeaders, given?: GivenHeaders): ServerResponse => {
    const hasReason = typeof reason === 'string'
    let headers = hasReason ? given : (given ?? reason)
    if (!edited && !res.headersSent) {
      edited = true
      const head = new Head(res, headers)
      edit(status, head)
      headers = head.given
    }
    if (hasReason) writeHead.call(res, status, reason, headers)
    else writeHead.call(res, status, headers)
    return res
  }
}

/** The headers given to writeHead, over those set earlier. Names are asked for in lower case. */
class Head implements HeaderEditor {
  readonly #res: ServerResponse
  /** A copy, as apps share one object between responses. */
  readonly given: OutgoingHttpHeaders | undefined

  constructor(res: ServerResponse, given: GivenHeaders | undefined) {
    this.#res = res
    this.given = given ? byLowerCaseName(given) : undefined
  }

  get(name: string): string | undefined {
    const value = this.given?.[name] ?? this.#res.getHeader(name)
    return Array.isArray(value) ? value.join(', ') : value?.toString()
  }

  set(name: string, value: string): void {
    if (this.given) this.given[name] = value
    else this.#res.setHeader(name, value)
  }
}

/** writeHead takes an object, a flat list of names and values, or a list of pairs; a name may come twice. */
function byLowerCaseName(given: GivenHeaders): OutgoingHttpHeaders {
  const headers: OutgoingHttpHeaders = {}
  const add = (name: string, value: OutgoingHttpHeader | undefined): void => {
    const key = name.toLowerCase()
    headers[key] = Object.hasOwn(headers, key) ? [headers[key], value].flat().map(String) : value
  }
  if (!Array.isArray(given)) for (const name of Object.keys(given)) add(name, given[name])
  else if (Array.isArray(given[0])) for (const [name, value] of given as string[][]) add(String(name), value)
  else for (let index = 0; index < given.length; index += 2) add(String(given[index]), given[index + 1])
  return headers
}
