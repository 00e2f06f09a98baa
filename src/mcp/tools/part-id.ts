// The ids that `search` gives and `fetch` takes: `/guide/install#on-linux`, and `/guide/install#@28000` for the rest
// of a long text. Any path or URL of the site is one too.
import { webUrl } from '../../http/url.ts'
import { decodePath, encodePath, parseTarget, pathAndQuery } from '../../site/paths.ts'

/** A page, or one section of it. */
export interface Part {
  /** The path from the root of the host, with the page's query if it has one. */
  readonly target: string
  readonly section?: string
  /** How many characters of its text to skip. */
  readonly offset?: number
}

export function idOf({ target, section = '', offset }: Part): string {
  const name = section.replace(/[%@#\s]/g, encodeURIComponent)
  return target + (name || offset ? `#${name}` : '') + (offset ? `@${offset}` : '')
}

/** The pages and sections that an id may refer to, in the order to try them. Empty for a URL on none of `hosts`. */
export function partsOfId(id: string, hosts: readonly string[]): Part[] {
  const isUrl = /^(?:[a-z][a-z\d+.-]*:)?\/\//i.test(id)
  const url = isUrl ? webUrl(id, 'https://site.invalid') : parseTarget(id.replace(/^\/?/, '/'))
  if (!url || (isUrl && !hosts.includes(url.host))) return []
  const [, fragment = '', skipped = 0] = /^#?(.*?)(?:@(\d{1,9}))?$/.exec(url.hash) ?? []
  const offset = Number(skipped)
  // A browser's text fragment names no section.
  const anchor = decodePath(fragment.replace(/:~:.*/, '')) || undefined
  const section = url.searchParams.get('section') || anchor
  const pairs = url.search.slice(1).split('&')
  const query = pairs.filter((pair) => !pair.startsWith('section=') && !pair.startsWith('utm_')).join('&')
  const paths = new Set([url.pathname, encodePath(decodePath(url.pathname))])
  return [
    // On a few sites `section` is a page's own parameter.
    { target: pathAndQuery(url), section: anchor, offset },
    ...[...paths].map((path) => ({ target: path + (query && `?${query}`), section, offset })),
  ]
}
