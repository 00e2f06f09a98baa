import { webUrl } from '../../http/url.ts'

const UNSPOOFABLE_HOST = /^(?:(?:.+\.)?localhost|[\d.]+|\[.+\])$/

/**
 * Whether a request comes from a client that is not a browser, or from a page of the site itself. It is not enough that
 * Origin and Host agree: in DNS rebinding, both have the attacker's name. That attack cannot use an IP address,
 * `localhost` or HTTPS, so any other origin must be the one in `site.baseUrl`.
 */
export function isOwnOrigin(origin: string | null, url: URL, publicRoot?: string): boolean {
  if (origin === null) return true
  const page = webUrl(origin)
  if (!page) return false
  if (publicRoot && page.origin === new URL(publicRoot).origin) return true
  return page.host === url.host && (page.protocol === 'https:' || UNSPOOFABLE_HOST.test(page.hostname))
}
