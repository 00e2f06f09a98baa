// Extracts all that the index needs from one page. Input and output are plain data, so it can run on a worker thread.
import { webUrl } from '../../http/url.ts'
import { factsOf, type ListingFacts } from '../editor/facts.ts'
import { type Navigation, navigationOf } from '../editor/navigation.ts'
import { pageIdentity, splitQuery } from '../paths.ts'
import { noindexFor, saysNofollow } from '../robots/directives.ts'
import { rootsForLinks } from '../sources/site-roots.ts'
import { clip } from '../text.ts'
import { encodeJson, UNKNOWN_ORIGIN, withoutOrigin } from './page-text.ts'
import { type PageSource, readPage } from './read.ts'

/** The file from which a page was made, when the page is not what the site sends at its own path. */
export interface MadeFrom {
  /** The file's URL path from the site's root. */
  readonly path: string
  /** The `digest` of its bytes. */
  readonly digest: string
}

/** Markdown that needs no more work. */
export interface MarkdownDocument {
  /** With its front matter. A link within the site is `UNKNOWN_ORIGIN` followed by a path from the site's root. */
  readonly markdown: string
  /** The menus that give the page its place among the others. */
  readonly navigation?: Navigation
}

export interface ExtractionJob extends Omit<PageSource, 'url' | 'collectAnchors'> {
  /** The page's path from the site's root. */
  readonly path: string
  /** The path of the site's root as visitors see it: '' or a path without a trailing slash. */
  readonly rootPath: string
  /** The URLs of the site's root, by which its own links are known. */
  readonly roots: readonly string[]
  /** The page's text is not wanted, since it has no Markdown to serve. */
  readonly withoutText?: boolean
  /** If set, it is used in place of both the HTML and authored Markdown. */
  readonly document?: MarkdownDocument
}

/** What an index says of a page, besides its text. */
export interface PageSummary {
  readonly title?: string
  readonly description?: string
  readonly language?: string
  readonly modified?: string
  readonly facts: ListingFacts
  /** The crawlers that may not index it; `*` is all. */
  readonly noindexFor?: readonly string[]
  /** Roughly how many bytes the page adds to llms-full.txt. */
  readonly length: number
  readonly madeFrom?: MadeFrom
  /** The path of the canonical address that the page names, if that is another page of this site. */
  readonly canonical?: string
  /** Its HTML is an empty shell, and nothing else gave it a text. */
  readonly isShell?: true
}

export interface ExtractedPage {
  readonly summary: PageSummary
  /** A `PageText` as JSON. */
  readonly text?: Uint8Array
  /** The page's front matter. Its URLs still contain `UNKNOWN_ORIGIN`. */
  readonly frontMatter: string
  readonly robotsTag?: string
  /** Its menus as JSON, with `collectNavigation`. */
  readonly navigation?: string
  /** The page only forwards to another. `path` is absent when that is off the site. */
  readonly forward?: { readonly path?: string }
  /** With `collectLinks`, the paths on this site that it links to, without queries. */
  readonly links: readonly string[]
}

export function readForIndex({
  path,
  rootPath,
  roots,
  withoutText,
  document,
  ...source
}: ExtractionJob): ExtractedPage {
  const root = UNKNOWN_ORIGIN + rootPath
  const authored = document ? document.markdown.replaceAll(UNKNOWN_ORIGIN, () => root) : source.authored
  const content = readPage({ url: root + path, collectAnchors: !withoutText, ...source, authored })
  const { markdown, frontMatter, robotsTag, forward, converted } = content
  const site = rootsForLinks(roots, rootPath)
  const pathOf = (link: string): string | undefined => {
    const url = webUrl(link)
    return url && site.pathOf(url)
  }
  const navigation = document?.navigation ?? navigationOf(converted?.navigation ?? [], pathOf)
  const text = withoutOrigin(content)
  const clipped = (words: string | undefined, length: number): string | undefined =>
    clip(words ?? '', length) || undefined
  const canonical = pathOf(content.canonical)
  const isCanonical = canonical === undefined || pageIdentity(canonical) === pageIdentity(splitQuery(path).path)
  const bots = noindexFor(robotsTag)
  const { title = content.title, language, siteName, version, alternates } = converted ?? {}
  return {
    summary: {
      title: clipped(content.title, 300),
      description: clipped(content.description, 500),
      language: clipped(content.language, 35),
      modified: clipped(content.modified, 40),
      facts: factsOf({ title, markdown, language, siteName, version, alternates }, path, pathOf),
      noindexFor: bots.length > 0 ? bots : undefined,
      length: withoutText ? 0 : new TextEncoder().encode(markdown).length,
      ...(!isCanonical && { canonical }),
      ...(converted?.isShell && authored === undefined && { isShell: true }),
    },
    text: withoutText ? undefined : encodeJson(text),
    frontMatter,
    robotsTag,
    navigation: navigation && JSON.stringify(navigation),
    forward: forward === undefined ? undefined : { path: pathOf(forward) },
    links: saysNofollow(robotsTag) ? [] : [...new Set(converted?.links.flatMap((link) => pathOf(link) ?? []))],
  }
}
