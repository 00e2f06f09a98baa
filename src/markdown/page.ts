import { analyse } from './content/analyse.ts'
import { readMetadata } from './content/metadata.ts'
import { escapeDestination, escapeInline } from './escape.ts'
import { parse } from './html/parse.ts'
import { findNamed } from './html/search.ts'
import type { Tree } from './html/tree.ts'
import { Renderer } from './render/renderer.ts'
import { RULES } from './render/rules.ts'
import { compileSelectors, type Selectors } from './selectors.ts'
import { type UrlResolver, urlResolver } from './urls.ts'

export interface PageOptions {
  /** The page's own URL, against which links and images become absolute. */
  url?: string
  /** CSS selectors for the content. Where none matches, the content is found as usual. */
  select?: Selectors
  /** CSS selectors for what to leave out. */
  remove?: Selectors
  collectLinks?: boolean
}

export interface Page {
  /** Without front matter. Ends in a line break unless it is empty. */
  markdown: string
  title?: string
  description?: string
  canonical?: string
  noindex: boolean
  /** As a meta tag states it. */
  modified?: string
  /** The target of a meta refresh. */
  refresh?: string
  /** With `collectLinks`, each distinct link of the whole document, navigation too. */
  links: string[]
}

const SHELL_NOTICE = 'This page is rendered in the browser by JavaScript, so its HTML has no content to convert.'

const PLACEHOLDER = /^\W*(?:loading|please wait)[^\n]{0,24}$|^[^\n]*(?:enable|requires?|turn on) javascript[^\n]*$/i
const REDIRECTING = /^\W*redirecting\W*$/i
const MAX_PLACEHOLDER = 200

/** Converts a page, and reads what it says of itself. */
export function convertPage(html: string, options: PageOptions = {}): Page {
  const select = options.select === undefined ? undefined : compileSelectors('select', options.select)
  const remove = options.remove === undefined ? undefined : compileSelectors('remove', options.remove)
  const tree = parse(html)
  const { base, canonical, refresh, ...metadata } = readMetadata(tree)
  const resolveUrl = urlResolver(options.url, base)
  const plan = analyse(tree, metadata.title ?? '', { select: select?.(tree), remove: remove?.(tree) })
  const out = new Renderer(tree, plan, resolveUrl, RULES)
  for (const root of plan.roots) {
    out.node(root)
    out.endBlock()
  }
  const page: Page = {
    ...metadata,
    markdown: out.blocks.take(),
    canonical: canonical ? resolveUrl(canonical) : undefined,
    refresh: refresh ? resolveUrl(refresh) : undefined,
    links: options.collectLinks ? collectLinks(tree, resolveUrl) : [],
  }
  if (tree.isDocument && page.markdown.length < MAX_PLACEHOLDER) {
    const hasScripts = findNamed(tree, 0, 'script') !== 0
    const isPlaceholder =
      (hasScripts && PLACEHOLDER.test(page.markdown)) || (page.refresh && REDIRECTING.test(page.markdown))
    if (!page.markdown || isPlaceholder) page.markdown = describeEmpty(page, hasScripts)
  }
  if (page.markdown) page.markdown += '\n'
  return page
}

/** What there is to say of a page that shows nothing. */
function describeEmpty({ title, description, refresh }: Page, hasScripts: boolean): string {
  const moved = refresh && `This page redirects to [${escapeInline(refresh)}](${escapeDestination(refresh)}).`
  const lines = [title && `# ${escapeInline(title)}`, description && escapeInline(description)]
  return [...lines, moved || (hasScripts && SHELL_NOTICE)].filter(Boolean).join('\n\n')
}

function collectLinks(tree: Tree, resolveUrl: UrlResolver): string[] {
  const links = new Set<string>()
  for (let node = 1; node < tree.size; node++) {
    const href = tree.name(node) === 'a' ? tree.attribute(node, 'href') : undefined
    const url = href === undefined ? undefined : resolveUrl(href)
    if (url) links.add(url)
  }
  return [...links]
}
