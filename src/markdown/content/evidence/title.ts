import { TEXT } from '../../html/names.ts'
import { closest, find, findNamed, textOf } from '../../html/search.ts'
import type { Node } from '../../html/tree.ts'
import { Role } from '../plan.ts'
import type { PageAnalysis } from './page-analysis.ts'
import { Sign } from './signs.ts'

/** Only so many headings are looked at. */
const MAX_CANDIDATES = 16
const MAX_LENGTH = 200
/** One link can stand around many headings, and each asks about it. */
const MAX_URL = 2000

/** Whether a node is in the site's frame. A wrapper of the whole page is not, whatever it is called. */
function isFramed(page: PageAnalysis, node: Node, signs: readonly Sign[]): boolean {
  const { tree } = page
  const part = closest(
    tree,
    node,
    (outer) => page.hasAny(outer, signs) && !page.has(outer, Sign.hero) && page.prose(outer) < page.prose(0) / 2,
  )
  const owns = (outer: Node): boolean => page.has(outer, Sign.main) || ['article', 'section'].includes(tree.name(outer))
  return part !== 0 && !(page.has(part, Sign.header) && closest(tree, part, owns))
}

/** Whether a heading is nothing but a link to another page, as a site's name is. */
export function leadsAway(page: PageAnalysis, heading: Node): boolean {
  const { tree } = page
  if (page.prose(heading) > 0) return false
  const link = findNamed(tree, heading, 'a') || closest(tree, heading, (outer) => tree.name(outer) === 'a')
  const isOwn = closest(tree, heading, (outer) => tree.name(outer) === 'article')
  return !isOwn && !tree.attribute(link, 'href')?.slice(0, MAX_URL).includes('#')
}

function firstWords({ tree }: PageAnalysis, node: Node): string {
  const text = find(tree, node, (inner) => tree.type(inner) === TEXT)
  return textOf(tree, text).slice(0, 40)
}

/** Whether a heading is the page's and not the site's. A document's title names the page first. */
export function isOwnTitle(page: PageAnalysis, heading: Node, documentTitle: string): boolean {
  if (leadsAway(page, heading)) return false
  return !isFramed(page, heading, [Sign.header]) || documentTitle.startsWith(firstWords(page, heading))
}

/** The heading that a page's own content starts with, or 0. */
export function findTitle(page: PageAnalysis, root: Node, documentTitle: string): Node {
  const { tree } = page
  const isNamed = (node: Node): boolean => documentTitle.includes(firstWords(page, node))
  const isTop = (node: Node): boolean => tree.name(node) === 'h1'
  const headings: Node[] = []
  let seen = 0
  for (const node of page.inside(root, Sign.heading)) {
    if (page.text(node) === 0) continue
    if (++seen > 8 * MAX_CANDIDATES) break
    if (isFramed(page, node, [Sign.navigation, Sign.sidebar, Sign.footer, Sign.widget])) continue
    if (isTop(node) && isNamed(node) && !isFramed(page, node, [Sign.header]) && !leadsAway(page, node)) return node
    if (headings.push(node) === MAX_CANDIDATES) break
  }
  const own = headings.filter((node) => isOwnTitle(page, node, documentTitle))
  const tops = own.filter(isTop)
  // A heading in the site's header gives way to one that follows it closely.
  const unframed = tops.find(
    (node) => !isFramed(page, node, [Sign.header]) && page.prose(tops[0] as Node, node) < MAX_LENGTH,
  )
  const top = unframed ?? tops[0]
  if (top && isNamed(top)) return top
  const [first] = own
  const styled = styledTitle(page, root, first ?? tree.size, isNamed)
  if (styled) return styled
  if (top) return top
  if (first && documentTitle.startsWith(firstWords(page, first))) return first
  return headings.find((node) => isTop(node) && !leadsAway(page, node)) ?? first ?? 0
}

/** An element that is called a title, and repeats the document's or stands in a header. */
function styledTitle(page: PageAnalysis, root: Node, before: Node, isNamed: (node: Node) => boolean): Node {
  const { tree } = page
  const isCandidate = (node: Node): boolean =>
    node < before && tree.contains(root, node) && tree.name(node) === 'div' && page.prose(node) > 2
  const isTitle = (node: Node): boolean =>
    page.text(node) < MAX_LENGTH &&
    (isNamed(node) || (tree.attribute(node, 'class') === 'title' && isFramed(page, node, [Sign.header]))) &&
    page.isKept(node) &&
    !page.firstInside(node, Sign.heading) &&
    page.prose(root, node) < MAX_LENGTH &&
    !isFramed(page, node, [Sign.navigation, Sign.sidebar])
  const title = page.withSign(Sign.title).filter(isCandidate).slice(0, MAX_CANDIDATES).findLast(isTitle) ?? 0
  if (title) page.assign(title, Role.heading, '1')
  return title
}
