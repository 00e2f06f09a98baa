import { METADATA } from '../html/elements.ts'
import { closest, textOf } from '../html/search.ts'
import type { Node, Tree } from '../html/tree.ts'

/** What a page says of itself. Its URLs are as it spells them. */
export interface Metadata {
  title?: string
  description?: string
  canonical?: string
  base?: string
  modified?: string
  refresh?: string
  noindex: boolean
}

/** The `<meta>` names for each field, the best first. */
const TITLES = ['og:title', 'twitter:title']
const DESCRIPTIONS = ['description', 'og:description', 'twitter:description']
const DATES = ['article:modified_time', 'og:updated_time', 'dcterms.modified', 'datemodified', 'last-modified']

const NOINDEX = /(?:^|[\s,])(?:noindex|none)(?:$|[\s,])/i
const REFRESH = /^[\d.]+ ?[;, ] ?(?:url ?= ?)?(?:"([^"]*)|'([^']*)|(.+))/i

export function readMetadata(tree: Tree): Metadata {
  const found: Metadata = { noindex: false }
  const metas = new Map<string, string>()
  const isForeign = (node: Node): boolean => ['svg', 'template'].includes(tree.name(node))

  for (const node of tree.withTraits(METADATA)) {
    const name = tree.name(node)
    if (name === 'meta') {
      const key = ['name', 'property', 'http-equiv', 'itemprop'].map((key) => tree.attribute(node, key)).find(Boolean)
      const content = tree.attribute(node, 'content')?.replace(/\s+/g, ' ').trim()
      if (!key || !content) continue
      const field = key.toLowerCase()
      if (field === 'robots' && NOINDEX.test(content)) found.noindex = true
      // A refresh in <noscript> is for browsers without scripts, not a move of the page.
      if (field === 'refresh' && tree.name(tree.parent(node)) === 'noscript') continue
      if (!metas.has(field)) metas.set(field, content)
    } else if (name === 'link') {
      if (/\bcanonical\b/i.test(tree.attribute(node, 'rel') ?? '')) found.canonical ||= tree.attribute(node, 'href')
    } else if (name === 'base') found.base ??= tree.attribute(node, 'href')
    else if (name === 'title' && !found.title && !closest(tree, node, isForeign)) found.title = textOf(tree, node)
  }

  const best = (names: readonly string[]): string | undefined => names.map((name) => metas.get(name)).find(Boolean)
  found.title ||= best(TITLES)
  found.description = best(DESCRIPTIONS)
  found.modified = best(DATES)
  const refresh = REFRESH.exec(metas.get('refresh') ?? '')
  found.refresh = refresh?.slice(1).find(Boolean)
  return found
}
