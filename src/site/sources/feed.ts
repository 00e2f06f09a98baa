// RSS and Atom feeds, which https://www.sitemaps.org/protocol.html#otherformats allows in place of a sitemap.
import { decodeXML } from 'entities/decode'

export interface FeedEntry {
  readonly location: string
  readonly modified?: string
}

/** Comments and CDATA are matched so that the markup inside them is skipped. */
const TOKEN = /<!--[\s\S]*?(?:-->|$)|<!\[CDATA\[([\s\S]*?)(?:\]\]>|$)|<(\/?)([\w:.-]+)([^<>]*)>|([^<]+)/g
const ATTRIBUTE = /\s([\w:]+)\s*=\s*(?:"([^"]*)"|'([^']*)')/g
const DATES = ['updated', 'pubdate', 'date', 'published']

/** The pages of a feed's entries. Undefined if the text is no feed. */
export function parseFeed(text: string): FeedEntry[] | undefined {
  const entries: FeedEntry[] = []
  const open: string[] = []
  /** The text of each child of the current entry, and how deep the entry is. */
  let entry: { fields: Map<string, string>; depth: number } | undefined
  for (const [, verbatim, closing, tag, attributes = '', escaped] of text.matchAll(TOKEN)) {
    const name = tag?.replace(/^(?:atom|dc|rdf):/, '').toLowerCase()
    if (name === undefined) {
      const field = entry && open.length === entry.depth + 1 && open.at(-1)
      if (field) entry?.fields.set(field, (entry.fields.get(field) ?? '') + (verbatim ?? decodeXML(escaped ?? '')))
    } else if (closing) {
      if (entry && (name === 'item' || name === 'entry')) {
        entries.push(...pageOf(entry.fields))
        // HTML that the entry left open ends with it.
        open.length = entry.depth
        entry = undefined
      }
      if (open.at(-1) === name) open.pop()
    } else {
      if (open.length === 0 && !['rss', 'feed', 'rdf'].includes(name)) return undefined
      const href = name === 'link' && open.length === entry?.depth && alternateOf(attributes)
      if (href && !entry?.fields.has('href')) entry?.fields.set('href', href)
      if (attributes.endsWith('/')) continue
      open.push(name)
      if (name === 'item' || name === 'entry') entry = { fields: new Map(), depth: open.length }
    }
  }
  return entries
}

/** An Atom entry also links to its comments and its media. */
function alternateOf(attributes: string): string | undefined {
  const values = new Map(Array.from(attributes.matchAll(ATTRIBUTE), ([, name, a, b]) => [name, a ?? b ?? '']))
  return (values.get('rel') ?? 'alternate') === 'alternate' ? decodeXML(values.get('href') ?? '') : undefined
}

function pageOf(fields: ReadonlyMap<string, string>): FeedEntry[] {
  const location = fields.get('link')?.trim() || fields.get('href')?.trim()
  const time = DATES.map((name) => Date.parse(fields.get(name)?.trim() ?? '')).find(Number.isFinite)
  return location ? [{ location, modified: time === undefined ? undefined : new Date(time).toISOString() }] : []
}
