// A page goes through the folders here in this order:
//   html/               parses it into a tree, and matches selectors.
//   content/evidence/   measures its text, and finds its title, its content and its type. A new class name is a row in
//                       vocabulary.ts, under the generator or convention that it comes from.
//   content/remove/     leaves out clutter. content/passes.ts gives each rule its name, reason and order.
//   content/recognise/  gives elements a role, such as callout, tab panel or signature.
//   render/             has a rule for each element and role, listed in rules.ts.
//   write/              spells the Markdown: white space, escapes, delimiters and indentation.
import { type Anchor, findAnchors } from './anchors.ts'
import { analyse } from './content/analyse.ts'
import { crawlLinks } from './content/crawl-links.ts'
import { listRemovals, type Removal } from './content/explain.ts'
import { type Alternate, type MetaTag, readMetadata } from './content/metadata.ts'
import { type NavigationLink, readNavigation } from './content/navigation.ts'
import { escapeDestination, escapeInline } from './escape.ts'
import { parse } from './html/parse.ts'
import { findNamed } from './html/search.ts'
import { LocatingRenderer } from './render/locating-renderer.ts'
import { Renderer } from './render/renderer.ts'
import { RULES } from './render/rules.ts'
import { compileSelectors, type Selectors } from './selectors.ts'
import { type UrlResolver, urlResolvers, withBareFragments } from './urls.ts'

export type { Anchor, MetaTag, NavigationLink, Removal }

export interface PageOptions {
  /** The page's own URL, against which links and images become absolute. */
  url?: string
  /** CSS selectors for the content. Where none matches, the content is found as usual. */
  select?: Selectors
  /** CSS selectors for what to leave out. */
  remove?: Selectors
  /** Writes a link to a place on the page itself as its bare fragment. */
  samePageFragments?: boolean
  /** Keeps readers' comments under an article. By default one line says that they are left out. */
  comments?: boolean
  /** Lists what was left out, in `removals`. */
  explain?: boolean
  collectLinks?: boolean
  collectAnchors?: boolean
  collectNavigation?: boolean
}

export interface Page {
  /** Without front matter. Ends in a line break unless it is empty. */
  markdown: string
  title?: string
  description?: string
  canonical?: string
  /** As a meta tag states it. */
  modified?: string
  /** The target of a meta refresh. */
  refresh?: string
  /** With `collectLinks`, each distinct link that a crawl may follow, navigation too. */
  links: string[]
  /** The `lang` of `<html>`. */
  language?: string
  siteName?: string
  /** The version of the documentation, as its generator states it. */
  version?: string
  /** The page's `hreflang` links. */
  alternates: Alternate[]
  /** Each `<meta>` that has a name and content. */
  metaTags: MetaTag[]
  /** With `collectAnchors`, the page's own ids in the order of the Markdown. */
  anchors: Anchor[]
  /** With `collectNavigation`, the links of the site's menus. */
  navigation: NavigationLink[]
  /** With `explain`, what was left out and why. */
  removals?: Removal[]
  /** The HTML is an empty shell: it has no content, and scripts draw the page. */
  isShell?: boolean
}

/** The last line of an empty shell's Markdown. */
export const SHELL_NOTICE = 'This page is rendered in the browser by JavaScript, so its HTML has no content to convert.'

const PLACEHOLDER = /^\W*(?:loading|please wait)[^\n]{0,24}$|^[^\n]*(?:enable|requires?|turn on) javascript[^\n]*$/i
const REDIRECTING = /^\W*redirecting\W*$/i
const MAX_PLACEHOLDER = 200

/** Converts a page, and reads what it says of itself. */
export function convertPage(html: string, options: PageOptions = {}): Page {
  const select = options.select === undefined ? undefined : compileSelectors('select', options.select)
  const remove = options.remove === undefined ? undefined : compileSelectors('remove', options.remove)
  const tree = parse(html)
  const metadata = readMetadata(tree)
  const { title, base, canonical, refresh, alternates, kind, generator, published } = metadata
  // Each use has its own resolver, so that one cannot spend another's allowance for a very long base.
  const newResolver = urlResolvers({ url: options.url, base, size: html.length })
  let headResolver: UrlResolver | undefined
  const resolveUrl: UrlResolver = (reference) => {
    headResolver ??= newResolver()
    return headResolver(reference)
  }
  const plan = analyse(
    tree,
    { title, url: options.url ?? canonical, kind, generator, published },
    { select: select?.(tree), remove: remove?.(tree), comments: options.comments, explain: options.explain },
  )
  const resolveLink = options.samePageFragments ? withBareFragments(newResolver(), options.url) : newResolver()
  const out = new (options.collectAnchors ? LocatingRenderer : Renderer)(tree, plan, resolveLink, RULES)
  const markdown = out.page()
  const page: Page = {
    markdown,
    title,
    description: metadata.description,
    modified: metadata.modified,
    language: metadata.language,
    siteName: metadata.siteName,
    version: metadata.version,
    metaTags: metadata.metaTags,
    canonical: canonical ? resolveUrl(canonical) : undefined,
    refresh: refresh ? resolveUrl(refresh) : undefined,
    links: options.collectLinks ? crawlLinks(tree, newResolver()) : [],
    alternates: alternates.flatMap(({ language, url: spelled }) => {
      const url = resolveUrl(spelled)
      return url ? [{ language, url }] : []
    }),
    anchors: [],
    removals: options.explain ? listRemovals(tree, plan) : undefined,
    navigation: options.collectNavigation ? readNavigation(tree, newResolver()) : [],
  }
  if (tree.isDocument && page.markdown.length < MAX_PLACEHOLDER) {
    const hasScripts = findNamed(tree, 0, 'script') !== 0
    const isPlaceholder =
      (hasScripts && PLACEHOLDER.test(page.markdown)) || (page.refresh && REDIRECTING.test(page.markdown))
    if (!page.markdown || isPlaceholder) {
      page.isShell = hasScripts && !page.refresh
      page.markdown = describeEmpty(page, hasScripts)
    }
  }
  if (out instanceof LocatingRenderer && page.markdown === markdown)
    page.anchors = findAnchors(tree, plan, markdown, out.spans(markdown))
  if (tree.isDocument && !plan.isSelection && !out.hasWrittenHeading && page.markdown === markdown) addTitle(page)
  if (page.markdown) page.markdown += '\n'
  tree.release()
  return page
}

/** Starts a page that has no heading with its `<title>`. A first line that says the same becomes that heading. */
function addTitle(page: Page): void {
  if (!page.title) return
  const title = escapeInline(page.title)
  const added = `${page.markdown}\n\n`.startsWith(`${title}\n\n`) ? '# ' : `# ${title}\n\n`
  page.markdown = added + page.markdown
  for (const anchor of page.anchors) {
    if (anchor.start > 0 || added !== '# ') anchor.start += added.length
    if (anchor.end !== undefined) anchor.end += added.length
  }
}

/** What there is to say of a page that shows nothing. */
function describeEmpty({ title, description, refresh }: Page, hasScripts: boolean): string {
  const moved = refresh && `This page redirects to [${escapeInline(refresh)}](${escapeDestination(refresh)}).`
  const lines = [title && `# ${escapeInline(title)}`, description && escapeInline(description)]
  return [...lines, moved || (hasScripts && SHELL_NOTICE)].filter(Boolean).join('\n\n')
}
