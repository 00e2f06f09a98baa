// What a platform hands to a framework's request has two parts: the site's bindings, and facts about the visitor.
import { STRANGER_ADDRESS } from '../http/anonymous.ts'

/**
 * The values that replace each fact about the visitor. They keep their shape, so that a page that reads them still
 * renders.
 */
const FOR_STRANGER: Record<string, () => unknown> = {
  /** Node's IncomingMessage, on which a server in front may have put the session. */
  req: () => ({ headers: {}, socket: { remoteAddress: STRANGER_ADDRESS } }),
  /** Cloudflare's: the location and the client certificate. */
  cf: () => ({}),
  /** Netlify's. */
  ip: () => STRANGER_ADDRESS,
  geo: () => ({}),
  cookies: () => ({ get: () => undefined, set() {}, delete() {} }),
}

/** A copy of SvelteKit's `platform`, or of an adapter's entry in Astro's `locals`, that says nothing of the visitor. */
export function withoutVisitor(bindings: object): object {
  const copy: Record<string, unknown> = { ...bindings }
  for (const [name, replacement] of Object.entries(FOR_STRANGER)) if (name in copy) copy[name] = replacement()
  // Netlify's context. Cloudflare's of the same name has only methods, which a copy would lose.
  const { context } = copy
  if (context && typeof context === 'object' && 'cookies' in context) copy.context = withoutVisitor(context)
  return copy
}
