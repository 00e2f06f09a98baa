import type { Node } from '../../html/tree.ts'
import type { PageAnalysis } from './page-analysis.ts'
import { Sign } from './signs.ts'

/** What is clutter on one type of page is the content of another: comments on a forum, cards on a listing. */
export type PageType = 'documentation' | 'forum' | 'product' | 'listing' | 'article' | 'other'

/** What a page says of itself in its head, and where it is. */
export interface PageHead {
  title?: string
  url?: string
  /** The Open Graph type. */
  kind?: string
  generator?: string
  published?: string
}

const DOCUMENTATION_GENERATOR =
  /docusaurus|docutils|sphinx|mkdocs|zensical|vitepress|vuepress|starlight|docbook|asciidoc|antora|rustdoc|doxygen|javadoc|mintlify|gitbook|mediawiki/i
const FORUM_GENERATOR = /discourse|vbulletin|phpbb|mybb|nodebb|flarum/i
const FORUM_URL =
  /^[^/]*\/\/(?:forums?|bbs|boards)\.|\/(?:forums?|threads?|comments|discussions?|issues|pull|(?:view|show)(?:topic|thread)\.php)(?:[/?]|$)/i
const POST_URL = /\/(?:blogs?|news|posts?|articles?|20\d\d\/\d\d)\/(?:[^/?#]+\/){0,3}[^/?#]+-[^/?#]+-/
const HOME_URL = /^https?:\/\/[^/]+\/?$/
/** An article has at least this much in sentences with no teaser's link between them, or much of what it has. */
const MIN_RUNNING_TEXT = 600
const MIN_TEASER_TITLE = 20

/** The schema.org types that tell each type of page. The first row that matches wins. */
const SCHEMA_TYPES: readonly (readonly [type: PageType, pattern: RegExp])[] = [
  ['forum', /\b(?:DiscussionForumPosting|QAPage)\b/],
  ['documentation', /\bAPIReference\b/],
  ['listing', /\b(?:CollectionPage|SearchResultsPage)\b/],
  ['article', /Article\b|\b(?:BlogPosting|Recipe)\b/],
  ['product', /\bProduct(?:Group)?\b/],
]
const TYPE_IN_JSON = /"@type"\s*:\s*("\w+"|\[[^\]]{1,200})/g

/** The schema.org types in a page's JSON-LD and microdata, as one text. */
function schemaTypes(page: PageAnalysis): string {
  const { tree } = page
  const types = new Set(page.withSign(Sign.item).map((node) => tree.attribute(node, 'itemtype')))
  const isJsonLd = (script: Node): boolean =>
    tree.end(script) > script + 1 && tree.attribute(script, 'type') === 'application/ld+json'
  for (const script of page.withSign(Sign.script).filter(isJsonLd)) {
    for (const [, type] of tree.raw(script + 1).matchAll(TYPE_IN_JSON)) types.add(type)
  }
  return [...types].join(' ')
}

/** Several posts, each with its author's panel beside it. */
function hasPosts(page: PageAnalysis): boolean {
  const panels = page.keptWith(Sign.authorPanel).filter((panel) => page.text(panel) > 0)
  const [first = 0, second = 0] = panels.filter(
    (panel, index) => !page.tree.contains(panels[index - 1] ?? page.tree.size - 1, panel),
  )
  // Under an article, the text stands before the first panel. In a thread it stands between the panels.
  return (
    second !== 0 &&
    page.sentences(0, first) < 500 &&
    page.tree.classes(first) === page.tree.classes(second) &&
    page.links(first) > 0
  )
}

/** Many sites call every page an article, also one that only has teasers. */
function hasRunningText(page: PageAnalysis): boolean {
  const { tree } = page
  const enough = Math.min(MIN_RUNNING_TEXT, 0.3 * page.sentences(0))
  let from = 0
  for (const link of page.keptWith(Sign.link)) {
    if (page.text(link) < MIN_TEASER_TITLE || page.prose(tree.parent(link)) > 0) continue
    if (page.sentences(from, link) >= enough) return true
    from = link
  }
  return page.sentences(from, tree.size) >= enough
}

export function findPageType(
  page: PageAnalysis,
  { url = '', kind = '', generator = '', published }: PageHead,
): PageType {
  if (DOCUMENTATION_GENERATOR.test(generator)) return 'documentation'
  if (FORUM_GENERATOR.test(generator)) return 'forum'
  const types = schemaTypes(page)
  const stated = SCHEMA_TYPES.find(([, pattern]) => pattern.test(types))?.[0]
  if (stated === 'forum' || FORUM_URL.test(url) || (!stated && hasPosts(page))) return 'forum'
  if (/^(?:og:)?product$/.test(kind)) return 'product'
  if (stated && stated !== 'article') return stated
  const isArticle = stated || kind === 'article' || published || POST_URL.test(url.slice(0, 300))
  return isArticle && !HOME_URL.test(url) && hasRunningText(page) ? 'article' : 'other'
}
