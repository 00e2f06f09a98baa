// Recognises agentlane's own requests, so that they are not counted as an agent's. They are marked in User-Agent, the
// one header that every log keeps.

import type { HeaderReader } from '../../detect/headers.ts'

/** `crawl` reads a site for its index. `self-fetch` is a platform function that asks its own site for a visitor. */
export type OwnRequest = 'crawl' | 'audit' | 'self-fetch'

export const SELF_FETCH_MARK = ' agentlane-self-fetch'

/** Which part of agentlane sent a request; undefined for a visitor's. */
export function ownRequestOf(headers: HeaderReader): OwnRequest | undefined {
  const userAgent = headers.get('user-agent') ?? ''
  if (userAgent.endsWith(SELF_FETCH_MARK)) return 'self-fetch'
  if (userAgent.endsWith(' agentlane-audit') || headers.get('x-agentlane-audit') === '1') return 'audit'
  return userAgent === 'agentlane' ? 'crawl' : undefined
}

/** Whether a script on one of the site's pages made the request, as the copy button does. */
export function isFromOwnPage(headers: HeaderReader): boolean {
  if (headers.get('sec-fetch-site') === 'same-origin') return true
  // Browsers send no Sec-Fetch-Site over plain HTTP, and most logs leave it out.
  const host = headers.get('host')
  return !!host && headers.get('referer')?.split('/', 3)[2] === host
}
