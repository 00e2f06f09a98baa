import type { ReadableHeaders } from './headers.ts'

/** Headers that CDNs and proxies obey in preference to Cache-Control, such as Akamai's and LiteSpeed's own. */
const SHARED_CACHE_HEADER = /^(?:[\w-]+-cache-control|surrogate-control|edge-control|x-accel-expires)$/
const SHARED_DIRECTIVE = /^(?:public|private|s-maxage|proxy-revalidate)\b/i

export const isSharedCacheHeader = (name: string): boolean => SHARED_CACHE_HEADER.test(name)

export const isPrivate = (headers: ReadableHeaders): boolean =>
  /^private\s*(?:,|$)/.test(headers.get('cache-control') ?? '')

/** Keeps a response out of shared caches. Directives for the client's own cache are kept. */
export function makePrivate(headers: Headers): void {
  const directives = headers.get('cache-control')?.match(/(?:"[^"]*"|[^,"])+/g) ?? []
  const kept = directives.map((each) => each.trim()).filter((each) => each && !SHARED_DIRECTIVE.test(each))
  headers.set('cache-control', ['private', ...kept].join(', '))
  for (const name of [...headers.keys()]) if (isSharedCacheHeader(name)) headers.delete(name)
}

/** Keeps the page's Cache-Control. If it has none and the visitor sent credentials, the response is made private. */
export function inheritPolicy(headers: Headers, request: ReadableHeaders): void {
  if (!headers.has('cache-control') && hasCredentials(request)) makePrivate(headers)
}

/** Besides the standard two: API keys, and what sign-in proxies pass on about their user. */
const CREDENTIAL_HEADERS = [
  'cookie',
  'authorization',
  'api-key',
  'x-api-key',
  'x-access-token',
  'x-auth-token',
  'private-token',
  'remote-user',
  'x-remote-user',
  'x-forwarded-user',
  'x-forwarded-email',
  'x-forwarded-client-cert',
  'x-auth-request-user',
  'x-auth-request-email',
  'cf-access-jwt-assertion',
  'x-goog-iap-jwt-assertion',
  'x-amzn-oidc-identity',
  'x-ms-client-principal',
  'x-pomerium-jwt-assertion',
  'tailscale-user-login',
]

export function hasCredentials(request: ReadableHeaders): boolean {
  return CREDENTIAL_HEADERS.some((name) => request.get(name))
}
