// Everyone is served the site index, so its requests carry nothing of the visitor who set them off.
import type { PlainRequest } from './messages.ts'

/**
 * Where they seem to come from, since an address can be a credential. This one is reserved for documentation
 * (RFC 5737): no allow list holds it.
 */
export const STRANGER_ADDRESS = '192.0.2.1'

const anonymous = new WeakSet<PlainRequest>()

export function anonymousRequest(
  url: string,
  accept: string,
  signal: AbortSignal,
  more: Readonly<Record<string, string>> = {},
): Request {
  const headers = { accept, 'accept-encoding': 'identity', 'user-agent': 'agentlane', ...more }
  const request = new Request(url, { headers, redirect: 'manual', signal })
  anonymous.add(request)
  return request
}

/** True for a request to which an adapter must not lend the visitor's address or certificate. */
export const isAnonymous = (request: PlainRequest): boolean => anonymous.has(request)
