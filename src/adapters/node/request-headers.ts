import type { IncomingMessage } from 'node:http'
import { changeHeaders, type HeaderChanges } from '../../http/messages.ts'

/**
 * Changes a request's headers in every form that an app may read, and gives the function that changes them back.
 * `copy` is a framework's own Headers.
 */
export function changeRequestHeaders(req: IncomingMessage, changes: HeaderChanges, copy?: Headers): () => void {
  const names = Object.keys(changes)
  const before = Object.fromEntries(names.map((name) => [name, req.headers[name]?.toString() ?? null]))
  const raw = req.rawHeaders ?? []
  const rawBefore = [...raw]
  const changed = rawBefore.filter((_, at) => !names.includes((rawBefore[at - (at % 2)] as string).toLowerCase()))
  for (const [name, value] of Object.entries(changes)) if (value !== null) changed.push(name, value)
  // Node builds `headersDistinct` on first use from the original number of raw headers, so build it before any are
  // removed.
  const distinct = changed.length < raw.length ? req.headersDistinct : undefined

  const apply = (values: HeaderChanges, list: string[]): void => {
    if (copy) changeHeaders(copy, values)
    raw.splice(0, raw.length, ...list)
    for (const [name, value] of Object.entries(values)) {
      if (value === null) delete req.headers[name]
      else req.headers[name] = value
      if (distinct) distinct[name] = value === null ? undefined : [value]
    }
  }
  apply(changes, changed)
  return () => apply(before, rawBefore)
}
