import type { DetectionHeaders } from './headers.ts'

const PAGE_DESTINATIONS = new Set(['document', 'iframe', 'frame', 'fencedframe'])

/** What a browser is loading, by its Fetch Metadata headers; `undefined` for any other client. */
export function browserRequestKind(headers: DetectionHeaders): 'navigation' | 'subresource' | undefined {
  const mode = headers.get('sec-fetch-mode')
  if (mode === 'navigate') return 'navigation'
  const destination = headers.get('sec-fetch-dest')
  if (destination) return PAGE_DESTINATIONS.has(destination) ? 'navigation' : 'subresource'
  // Node's fetch sends `cors` on every request, and never a destination.
  return mode && mode !== 'cors' ? 'subresource' : undefined
}

/** Whether the request has any Fetch Metadata other than what Node's fetch sends. */
export function hasBrowserFingerprint(headers: DetectionHeaders): boolean {
  if (browserRequestKind(headers)) return true
  // Node's fetch also always sends Accept-Language, so a request without it did not come from there.
  return Boolean(headers.get('sec-fetch-mode')) && !headers.get('accept-language')
}

/** Browsers name their user's language even over plain HTTP, where they send no Fetch Metadata. */
export function namesLanguage(headers: DetectionHeaders): boolean {
  const language = headers.get('accept-language')
  return Boolean(language) && language !== '*'
}
