import { webUrl } from '../../http/url.ts'
import { decodeHtml } from '../../markdown/decode.ts'
import { frontMatter } from '../../markdown/front-matter.ts'
import { type Anchor, convertPage, type Page, type PageOptions } from '../../markdown/page.ts'
import { firstIndex } from '../../search/bisect.ts'
import { headingsOf, mainHeadingOf } from '../../search/outline.ts'
import { robotsTagOf } from '../robots/directives.ts'
import { splitFrontMatter } from './authored.ts'
import type { AnchoredMarkdown } from './page-text.ts'

/** What a page's Markdown is made from. It is plain data, so that a worker thread can be given it. */
export interface PageSource
  extends Pick<
    PageOptions,
    'select' | 'remove' | 'comments' | 'collectLinks' | 'collectAnchors' | 'collectNavigation'
  > {
  /** The page's public URL. */
  readonly url: string
  readonly html?: Uint8Array
  readonly contentType?: string | null
  /** Authored Markdown, which wins over the HTML. */
  readonly authored?: string
}

export interface PageContent extends AnchoredMarkdown {
  readonly frontMatter: string
  readonly canonical: string
  readonly title?: string
  readonly description?: string
  readonly modified?: string
  readonly language?: string
  /** The page's robots meta tags, as the value of X-Robots-Tag. */
  readonly robotsTag?: string
  /** The URL of another page, to which this one only forwards. */
  readonly forward?: string
  /** What the converter made of the HTML, even where authored Markdown wins. */
  readonly converted?: Page
}

/** Gives a page's Markdown and its metadata. */
export function readPage({ html, contentType, authored, ...options }: PageSource): PageContent {
  const { url } = options
  const page = html && convertPage(decodeHtml(html, contentType), { samePageFragments: true, ...options })
  const own = authored === undefined ? undefined : splitFrontMatter(authored)
  const target = page?.refresh ? webUrl(page.refresh, url)?.href : undefined
  const markdown = own?.body ?? page?.markdown ?? ''
  const canonical = (page?.canonical && webUrl(page.canonical, url)?.href) || url
  const heading = (): string | undefined => mainHeadingOf(markdown.slice(0, 20_000))
  return {
    frontMatter:
      own?.frontMatter ?? frontMatter({ title: page?.title, description: page?.description, canonical_url: canonical }),
    markdown,
    anchors: own ? namedAnchors(options.collectAnchors ? markdown : '') : (page?.anchors ?? []),
    canonical,
    title: own ? own.fields.get('title') || heading() || page?.title : page?.title || heading(),
    description: own?.fields.get('description') || page?.description,
    modified: own?.fields.get('updated') ?? own?.fields.get('date') ?? page?.modified,
    language: page?.language ?? own?.fields.get('lang'),
    robotsTag: page ? robotsTagOf(page.metaTags) : own?.fields.get('robots'),
    forward: target === url ? undefined : target,
    converted: page,
  }
}

/** Authored Markdown as the index reads it: without comments and components' tags, and with its links resolved. */
export async function tidied(authored: string | undefined, url: string): Promise<string | undefined> {
  return authored === undefined ? undefined : (await import('../authored/tidy.ts')).tidyAuthored(authored, url)
}

/** Each `<a id="…"></a>` names the text from its line to the next such anchor or heading. */
function namedAnchors(markdown: string): Anchor[] {
  const marks = [...markdown.matchAll(/<a (?:id|name)=["']([^"'\s<>]+)["'] ?(?:\/>|><\/a>)/g)]
  if (marks.length === 0) return []
  const starts = marks.map(({ index }) => markdown.lastIndexOf('\n', index) + 1)
  const stops = [...starts, ...headingsOf(markdown).map(({ start }) => start)].sort((a, b) => a - b)
  return marks.map(([, id = ''], at) => {
    const start = starts[at] as number
    const stop = stops[firstIndex(stops.length, (each) => (stops[each] as number) > start)]
    return { id, kind: 'block', start, end: start + markdown.slice(start, stop).trimEnd().length }
  })
}
