import { webUrl } from '../http/url.ts'
import { mainHost } from '../site/paths.ts'
import { parseRobots, type Robots } from '../site/robots/robots-txt.ts'
import { parseSitemap } from '../site/sources/sitemap-xml.ts'
import { BROWSER } from './clients.ts'
import type { Fetcher } from './fetcher.ts'

const MAX_SITEMAPS = 20
/** No further sitemap is read once there are this many paths. */
const MAX_PATHS = 50_000

/** A site's robots.txt rules and the paths in its sitemaps. */
export interface Listing {
  readonly robots: Robots
  /** The paths in its sitemaps. */
  readonly paths: readonly string[]
}

/** The folders above a page, starting at the root. They are all searched, because a site can live under /docs/. */
export function siteFoldersOf({ pathname }: URL): string[] {
  const segments = pathname
    .replace(/\/[^/]*\.[^/]*$/, '')
    .split('/')
    .filter(Boolean)
    .slice(0, 3)
  return ['/', ...segments.map((_, at) => `/${segments.slice(0, at + 1).join('/')}/`)]
}

/** Reads robots.txt and the sitemaps. They are requested from the audited origin, whichever host they name. */
export async function readListing(fetcher: Fetcher, start: URL): Promise<Listing> {
  const rules = await fetcher.get(fetcher.local({ pathname: '/robots.txt' }), BROWSER)
  const robots = parseRobots(rules.format === 'html' ? '' : rules.text)
  const usual = ['/sitemap-index.xml', ...siteFoldersOf(start).map((folder) => `${folder}sitemap.xml`)]
  const locate = (reference: string): URL | never[] => webUrl(reference, start.href) ?? []
  const localHrefs = (references: readonly string[]): string[] =>
    references.flatMap(locate).map((url) => fetcher.local(url).href)
  // The loop also visits entries that are added while it runs. The Set stops a sitemap that lists itself.
  const sitemaps = new Set(localHrefs(robots.sitemaps.length > 0 ? robots.sitemaps : usual))
  const paths: string[] = []
  let read = 0
  for (const href of sitemaps) {
    if (read++ === MAX_SITEMAPS || paths.length >= MAX_PATHS) break
    const reply = await fetcher.get(new URL(href), BROWSER)
    const sitemap = parseSitemap(reply.format === 'html' ? '' : reply.text)
    for (const each of localHrefs(sitemap.sitemaps)) sitemaps.add(each)
    const urls = sitemap.pages.flatMap(({ location }) => locate(location))
    const hosts = [start.host, mainHost(urls)]
    for (const { host, pathname } of urls) if (hosts.includes(host)) paths.push(pathname)
  }
  return { robots, paths }
}
