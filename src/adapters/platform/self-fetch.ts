// On Netlify and Vercel, a function can read the site's files only by requesting them from the site's public address.
import { isHopByHop } from '../../http/headers.ts'
import { markSelfFetch } from '../../serve/observe/visitor.ts'

/** Marks the function's own requests, which it must let pass. The function that a build writes for Netlify names it. */
export const SELF_FETCH_HEADER = 'x-agentlane-self-fetch'

/** Removes hop-by-hop headers, which apply to one connection only. Node's `fetch` refuses them. */
function withoutConnectionHeaders(headers: Headers): Headers {
  return new Headers([...headers].filter(([name]) => !isHopByHop(name) && name !== 'expect'))
}

export async function fetchSelf(request: Request): Promise<Response> {
  const headers = withoutConnectionHeaders(request.headers)
  headers.set(SELF_FETCH_HEADER, '1')
  markSelfFetch(headers)
  const response = await fetch(new Request(request, { headers, redirect: 'manual' }))
  const { body, status, statusText } = response
  const copy = new Response(body, { status, statusText, headers: withoutConnectionHeaders(response.headers) })
  // `fetch` has decoded the body, but keeps the headers of the encoded one.
  if (copy.headers.has('content-encoding')) {
    copy.headers.delete('content-encoding')
    copy.headers.delete('content-length')
  }
  return copy
}
