import { isPrivate, isSharedCacheHeader } from '../http/caching.ts'
import { addVary, namesIn } from '../http/headers.ts'
import { editable, type PlainResponse, toResponse } from '../http/messages.ts'

/**
 * Merges in the Vary that earlier middleware has set, such as CORS's `Origin`. That middleware's other headers stay on
 * the response, so the Vary that they need must stay too.
 */
export function withEarlierVary(response: PlainResponse, earlier: unknown): PlainResponse {
  if (!earlier) return response
  const merged = editable(response)
  addVary(merged.headers, namesIn(String(earlier)))
  return merged
}

/** Whether a header that earlier middleware set must give way to a response of ours. */
export function isReplaced(name: string, { headers }: PlainResponse): boolean {
  return headers.has(name) || (isSharedCacheHeader(name) && isPrivate(headers))
}

/** Hono and h3 let the headers of earlier middleware override a response's. This removes those that would conflict. */
export function overEarlier(response: PlainResponse, earlier: Headers): Response {
  const merged = withEarlierVary(response, earlier.get('vary'))
  for (const name of [...earlier.keys()]) if (isReplaced(name, merged)) earlier.delete(name)
  return toResponse(merged)
}
