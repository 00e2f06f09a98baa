// The site index is served to everyone, so its requests carry nothing from the visitor who triggered them.
import type { PlainRequest } from './messages.ts'

/**
 * The client address of anonymous requests. The visitor's is not used, since an address can be a credential. This one
 * is reserved for documentation (RFC 5737), so it is on no allow list.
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

/** True for a request to which an adapter must not attach the visitor's IP address or certificate. */
export const isAnonymous = (request: PlainRequest): boolean => anonymous.has(request)
