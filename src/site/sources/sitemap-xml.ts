// The format is https://www.sitemaps.org/protocol.html. Whatever cannot be read is skipped.
import { decodeXML } from 'entities/decode'
import { parseFeed } from './feed.ts'

export interface SitemapUrl {
  readonly location: string
  readonly modified?: string
}

export interface Sitemap {
  readonly pages: SitemapUrl[]
  /** The further sitemaps that a sitemap index names. */
  readonly sitemaps: string[]
  /** True for RSS and Atom, which list only a site's latest pages. */
  readonly isFeed?: boolean
}

const TOKEN = /<!--[\s\S]*?(?:-->|$)|<(\/?)(?:([\w-]{1,20}):)?(url|sitemap|loc|lastmod)(?:\s[^<>]{0,500})?>/gi
const VALUE = /\s*(?:<!\[CDATA\[([^<>]{0,4096})\]\]>\s*|([^<\s][^<]{0,4096}))</y

/** Reads a sitemap or a sitemap index, in XML, as a feed, or as plain text with a URL on each line. */
export function parseSitemap(text: string): Sitemap {
  const sitemap: Sitemap = { pages: [], sitemaps: [] }
  if (!text.trimStart().startsWith('<')) {
    for (const [location] of text.matchAll(/^https?:\/\/\S+/gm)) sitemap.pages.push({ location })
    return sitemap
  }
  const entries = parseFeed(text)
  if (entries?.length) return { pages: entries, sitemaps: [], isFeed: true }
  let record: { kind: string; prefix?: string; loc?: string; lastmod?: string } | undefined
  const finish = (): void => {
    if (record?.loc && record.kind === 'sitemap') sitemap.sitemaps.push(record.loc)
    else if (record?.loc) sitemap.pages.push({ location: record.loc, modified: record.lastmod })
    record = undefined
  }
  for (const { 0: tag, 1: closing, 2: prefix, 3: element, index } of text.matchAll(TOKEN)) {
    const name = element?.toLowerCase()
    if (name === 'url' || name === 'sitemap') {
      finish()
      if (!closing) record = { kind: name, prefix }
    } else if ((name === 'loc' || name === 'lastmod') && !closing && record && record.prefix === prefix) {
      // Another prefix is an extension's, such as image:loc.
      VALUE.lastIndex = index + tag.length
      const [, verbatim, escaped = ''] = VALUE.exec(text) ?? []
      record[name] ??= (verbatim ?? decodeXML(escaped)).trim()
    }
  }
  finish()
  return sitemap
}
