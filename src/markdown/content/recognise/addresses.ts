import type { PageAnalysis } from '../evidence/page-analysis.ts'
import { Sign } from '../evidence/signs.ts'
import { Role } from '../plan.ts'

const PROTECTED_LINK = /\/cdn-cgi\/l\/email-protection#([\da-f]+)$/i

/** Google Docs sends each link of an export through a redirect. */
const REDIRECT = /^https:\/\/www\.google\.com\/url\?(?=q=https?(?::|%3A))/

/** Cloudflare writes an address as hexadecimal bytes, of which the first is a key to XOR the others with. */
function decode(hex: string | undefined): string | undefined {
  if (!hex || !/^(?:[\da-f]{2}){2,1000}$/i.test(hex)) return undefined
  const [key = 0, ...bytes] = (hex.match(/../g) ?? []).map((byte) => Number.parseInt(byte, 16))
  return new TextDecoder().decode(Uint8Array.from(bytes, (byte) => byte ^ key))
}

/** Restores whatever Cloudflare took for a mail address, which includes `package@1.2.3` in code. */
export function restoreAddresses(page: PageAnalysis): void {
  for (const node of page.keptWith(Sign.obfuscatedAddress)) {
    const address = decode(page.tree.attribute(node, 'data-cfemail'))
    if (address) page.assign(node, Role.replaced, address)
  }
}

/** A link's target, with a `mailto:` URL that Cloudflare has hidden restored, and without an editor's redirect. */
export function restoredHref(href: string): string {
  if (REDIRECT.test(href)) return new URLSearchParams(href.replace(REDIRECT, '')).get('q') as string
  const address = href.includes('/cdn-cgi/') ? decode(PROTECTED_LINK.exec(href)?.[1]) : undefined
  return address ? `mailto:${address}` : href
}
