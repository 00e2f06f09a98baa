import { METADATA } from '../html/elements.ts'
import { closest, findNamed, oneLine, textOf } from '../html/search.ts'
import type { Node, Tree } from '../html/tree.ts'

/** What a page says of itself. Its URLs are as it spells them. */
export interface Metadata {
  title?: string
  description?: string
  canonical?: string
  base?: string
  modified?: string
  refresh?: string
  language?: string
  siteName?: string
  version?: string
  /** The Open Graph type. */
  kind?: string
  generator?: string
  published?: string
  alternates: Alternate[]
  metaTags: MetaTag[]
}

/** The same page in another language. */
export interface Alternate {
  language: string
  url: string
}

export interface MetaTag {
  /** In lower case. */
  name: string
  content: string
}

/** The `<meta>` names for each field, the best first. */
const TITLES = ['og:title', 'twitter:title']
const DESCRIPTIONS = ['description', 'og:description', 'twitter:description']
const DATES = ['article:modified_time', 'og:updated_time', 'dcterms.modified', 'datemodified', 'last-modified']
const SITE_NAMES = ['og:site_name', 'application-name']
const VERSIONS = ['docsearch:version', 'docusaurus_version', 'readthedocs-version-slug']

const MAX_TAGS = 1000
const MAX_NAME = 100
const MAX_CONTENT = 2000

const REFRESH = /^[\d.]+ ?[;, ] ?(?:url ?= ?)?(?:"([^"]*)|'([^']*)|(.+))/i

export function readMetadata(tree: Tree): Metadata {
  const found: Metadata = { alternates: [], metaTags: [] }
  const metas = new Map<string, string>()
  const isForeign = (node: Node): boolean => ['svg', 'template'].includes(tree.name(node))

  for (const node of tree.withTraits(METADATA)) {
    const name = tree.name(node)
    if (name === 'meta') {
      const key =
        tree.attribute(node, 'name') ||
        tree.attribute(node, 'property') ||
        tree.attribute(node, 'http-equiv') ||
        tree.attribute(node, 'itemprop')
      const content = oneLine(tree.attribute(node, 'content') ?? '')
      // rustdoc ends every title in "Rust", and names the crate only here.
      if (key === 'rustdoc-vars') found.siteName = tree.attribute(node, 'data-current-crate')
      if (!key || !content) continue
      const field = key.toLowerCase()
      if (found.metaTags.length < MAX_TAGS && field.length <= MAX_NAME && tree.attribute(node, 'name')) {
        found.metaTags.push({ name: field.trim(), content: content.slice(0, MAX_CONTENT) })
      }
      // A refresh in <noscript> is for browsers without scripts, not a move of the page.
      if (field === 'refresh' && tree.name(tree.parent(node)) === 'noscript') continue
      if (!metas.has(field)) metas.set(field, content)
    } else if (name === 'link') {
      const rel = tree.attribute(node, 'rel') ?? ''
      if (/\bcanonical\b/i.test(rel)) found.canonical ||= tree.attribute(node, 'href')
      if (!/\balternate\b/i.test(rel) || found.alternates.length === MAX_TAGS) continue
      const language = tree.attribute(node, 'hreflang')?.trim()
      const url = tree.attribute(node, 'href')
      if (language && url) found.alternates.push({ language, url })
    } else if (name === 'base') found.base ??= tree.attribute(node, 'href')
    else if (name === 'title' && !found.title && !closest(tree, node, isForeign)) found.title = textOf(tree, node)
  }

  const best = (names: readonly string[]): string | undefined => names.map((name) => metas.get(name)).find(Boolean)
  found.title ||= best(TITLES)
  found.description = best(DESCRIPTIONS)
  found.modified = best(DATES)
  found.kind = metas.get('og:type')
  found.published = metas.get('article:published_time')
  found.generator = metas.get('generator')
  found.siteName = best(SITE_NAMES) ?? found.siteName
  found.version = best(VERSIONS)
  const html = findNamed(tree, 0, 'html')
  found.language = (tree.attribute(html, 'lang') ?? tree.attribute(html, 'xml:lang'))?.trim() || undefined
  const refresh = REFRESH.exec(metas.get('refresh') ?? '')
  found.refresh = refresh?.slice(1).find(Boolean)
  return found
}
