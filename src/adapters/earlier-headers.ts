import { addVary } from '../serve/headers.ts'

/**
 * Merges in the Vary that middleware before ours has set, such as CORS's `Origin`. That middleware's other headers
 * stay on the response, so what they depend on must stay too.
 */
export function withEarlierVary(response: Response, earlier: unknown): Response {
  if (!earlier) return response
  const merged = new Response(response.body, response)
  addVary(merged.headers, String(earlier).match(/[^\s,]+/g) ?? [])
  return merged
}

/** Hono and h3 lay the headers of earlier middleware over a response. After this, those only fill its gaps. */
export function overEarlier(response: Response, earlier: Headers): Response {
  const merged = withEarlierVary(response, earlier.get('vary'))
  for (const name of merged.headers.keys()) earlier.delete(name)
  return merged
}
