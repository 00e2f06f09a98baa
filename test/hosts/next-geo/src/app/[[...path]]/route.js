import { respond } from '../../../site.mjs'

// A route is given its URL without the base path.
export function GET(request) {
  const { url, method, headers } = request
  const { origin, pathname, search } = new URL(url)
  return respond({ url: `${origin}/site${pathname}${search}`, method, headers }, '/site')
}
export const POST = GET
