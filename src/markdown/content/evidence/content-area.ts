import { HEADING } from '../../html/elements.ts'
import { closest, find, nextSibling, previousSibling } from '../../html/search.ts'
import type { Node } from '../../html/tree.ts'
import { holdsDescribedCards, hostOf } from './cards.ts'
import { isStreamedLate } from './folded.ts'
import type { PageAnalysis } from './page-analysis.ts'
import { findPageType, type PageHead, type PageType } from './page-type.ts'
import { FRAME_SIGNS, Sign } from './signs.ts'
import { findTitle, isOwnTitle } from './title.ts'

/** Where a document keeps its own content. Each node is 0 where the page has none. */
export interface ContentArea {
  /** What to convert. */
  roots: Node[]
  /** The first root, and the end of the last. */
  start: Node
  end: Node
  /** Whether the roots are the page's `<main>`, not the whole of it. */
  hasMain: boolean
  title: Node
  /** The part that holds the title or is named as content, and has most of the prose. */
  body: Node
  type: PageType
  /** The site's host name without `www.`, or '' if it is not known. */
  host: string
}

/** With less text than this outside it, a `<main>` is the content however little it holds. */
const MIN_OUTSIDE = 300
const MIN_TEXT_AFTER = 800
/** A `<main>` with more text than this is a whole listing, and not just its top story. */
const MAX_LISTING_START = 1500
const BESIDE_CONTENT = [...FRAME_SIGNS, Sign.overlay, Sign.comments, Sign.related]

/** With `trustsMain` off, the whole body is the content even if the page has a `<main>`. */
export function findContentArea(page: PageAnalysis, head: PageHead, trustsMain: boolean): ContentArea {
  const { tree } = page
  const documentTitle = head.title ?? ''
  const mains = trustsMain ? findMains(page) : []
  const [main = 0] = mains
  let title = findTitle(page, main, documentTitle)
  const roots = main ? [...mains] : [0]
  if (main && tree.name(title) !== 'h1') {
    const outside = findTitle(page, 0, documentTitle)
    if (outside < main && tree.name(outside) === 'h1' && isOwnTitle(page, outside, documentTitle)) {
      roots.unshift(titleBlock(page, outside, main))
      title = outside
    }
  }
  const hero = main ? findHero(page, main) : 0
  if (hero && tree.contains(hero, roots[0] as Node)) roots[0] = hero
  else if (hero && tree.end(hero) <= (roots[0] as Node)) roots.unshift(hero)
  if (main) roots.push(...textsAfter(page, roots.at(-1) as Node))
  const end = tree.end(roots.at(-1) as Node)
  if (main) roots.push(...page.keptWith(Sign.hidden).filter((node) => node >= end && isStreamedLate(page, node)))
  return {
    roots,
    start: roots[0] as Node,
    end: tree.end(roots.at(-1) as Node),
    hasMain: main !== 0,
    title,
    body: findBody(page, main),
    type: findPageType(page, head),
    host: hostOf(head.url ?? ''),
  }
}

/** Whether a node is in the content and still kept, and is not the title or a wrapper of the whole. */
export function mayRemove(page: PageAnalysis, { start, end, title }: ContentArea, node: Node): boolean {
  const { tree } = page
  if (node <= start || node >= end || !page.isKept(node) || tree.contains(node, title)) return false
  return !page.has(node, Sign.main) && tree.name(node) !== 'body' && tree.name(node) !== 'html'
}

/** The outermost removable element around a node that has at most `extra` more characters of text. */
export function withCaption(page: PageAnalysis, area: ContentArea, node: Node, extra: number): Node {
  const { tree } = page
  let box = node
  for (let outer = tree.parent(node); mayRemove(page, area, outer); outer = tree.parent(outer)) {
    if (page.text(outer) > page.text(node) + extra || page.count(outer, Sign.code) > page.count(node, Sign.code)) break
    if (page.count(outer, Sign.image) > page.count(node, Sign.image) + 1 || ['td', 'tr'].includes(tree.name(outer)))
      break
    box = outer
  }
  return box
}

/** A banner with a heading above `<main>`, as on a product's home page. */
function findHero(page: PageAnalysis, main: Node): Node {
  const { tree } = page
  const isHero = (node: Node): boolean =>
    tree.end(node) <= main &&
    page.prose(page.firstInside(node, Sign.heading) || tree.end(node), tree.end(node)) > 0 &&
    !closest(tree, node, (outer) => page.has(outer, Sign.navigation) && !tree.contains(outer, main))
  const before = previousSibling(tree, main)
  const isBanner =
    ['div', 'section'].includes(tree.name(before)) &&
    page.sentences(before) > page.text(before) / 2 &&
    ![Sign.navigation, Sign.prompt, Sign.widget, Sign.overlay, Sign.sidebar, Sign.field].some(
      (sign) => page.has(before, sign) || page.firstInside(before, sign),
    )
  return page.keptWith(Sign.hero).find(isHero) ?? (isBanner && isHero(before) ? before : 0)
}

/** Whether a node has a heading that is a link, as the entries of a listing do. */
function hasLinkedHeading(page: PageAnalysis, node: Node): boolean {
  return page.inside(node, Sign.heading).some((heading) => page.text(heading) > 0 && page.prose(heading) === 0)
}

/**
 * What belongs to the content between `<main>` and the footer: long sections of prose, such as a shop's guide under its
 * products, and the rest of a listing of which `<main>` has only the first entries.
 */
function textsAfter(page: PageAnalysis, main: Node): Node[] {
  const { tree } = page
  const isProse = (node: Node): boolean =>
    page.sentences(node) > Math.max(MIN_TEXT_AFTER, 0.6 * page.text(node)) &&
    page.count(node, Sign.heading) > 0 &&
    page.count(node, Sign.image) + page.count(node, Sign.button) < page.sentences(node) / MIN_TEXT_AFTER
  const holdsOnlyStart = page.text(main) < (hasLinkedHeading(page, main) ? MAX_LISTING_START : MIN_OUTSIDE)
  const isListing = (node: Node): boolean =>
    hasLinkedHeading(page, node) && (page.prose(node) > 0 || holdsDescribedCards(page, node))
  const isText = (node: Node): boolean =>
    (isProse(node) || (holdsOnlyStart && isListing(node))) &&
    !page.hasAny(node, BESIDE_CONTENT) &&
    !BESIDE_CONTENT.some((sign) => page.inside(node, sign).some((part) => page.text(part) > page.text(node) / 3))
  const texts: Node[] = []
  for (let inner = main; inner; inner = tree.parent(inner)) {
    for (let node = nextSibling(tree, inner); node; node = nextSibling(tree, node)) {
      if (page.has(node, Sign.footer) || page.firstInside(node, Sign.footer)) return texts
      if (isText(node)) texts.push(node)
    }
  }
  return texts
}

/** How much text in sentences there is outside the `<main>` elements and outside the site's frame. */
function sentencesOutside(page: PageAnalysis, mains: readonly Node[]): number {
  const { tree } = page
  const parts = [...mains, ...page.keptWith(...BESIDE_CONTENT)]
  let outside = page.sentences(0)
  let end = 0
  for (const part of parts.sort((a, b) => a - b)) {
    const wrapsMain =
      part !== mains[0] && tree.contains(part, mains[0] as Node) && page.sentences(part) > page.sentences(0) / 2
    if (part < end || wrapsMain) continue
    outside -= page.sentences(part)
    end = tree.end(part)
  }
  return outside
}

function findMains(page: PageAnalysis): Node[] {
  const { tree } = page
  const mains: Node[] = []
  for (const node of page.withSign(Sign.main)) {
    if (!page.isKept(node)) continue
    const outer = mains.at(-1)
    if (outer === undefined || !tree.contains(outer, node)) mains.push(node)
    else if (page.prose(node) > 0.8 * page.prose(outer) && !hasHeadingBefore(page, outer, node))
      mains.splice(-1, 1, node)
  }
  // A `<main>` may hold only the top of a page, by design or because a stray end tag closed it early.
  const inside = mains.reduce((sum, main) => sum + page.text(main), 0)
  if (mains.length > 0 && page.sentences(0) > inside && sentencesOutside(page, mains) > Math.max(MIN_OUTSIDE, inside))
    return []
  // A `<main>` with no heading and next to none of the prose is misplaced, or is filled by a script.
  const hasContent = (main: Node): boolean => page.count(main, Sign.heading) + page.count(main, Sign.image) > 0
  return (inside > 0 && (inside > page.prose(0) / 10 || page.prose(0) < 1000)) || mains.some(hasContent) ? mains : []
}

function hasHeadingBefore(page: PageAnalysis, outer: Node, inner: Node): boolean {
  return page.inside(outer, Sign.heading).some((heading) => heading < inner && page.tree.name(heading) === 'h1')
}

/** A title above `<main>` with what belongs to it, such as a lead or a byline. */
function titleBlock(page: PageAnalysis, title: Node, main: Node): Node {
  const { tree } = page
  let block = title
  while (!tree.contains(tree.parent(block), main) && !page.isMostlyLinks(tree.parent(block))) block = tree.parent(block)
  return block
}

function findBody(page: PageAnalysis, main: Node): Node {
  const { tree } = page
  const enough = 0.6 * page.prose(main)
  const holdsMost = (node: Node): boolean => tree.contains(main, node) && page.prose(node) > enough
  const named = page.keptWith(Sign.content).filter(holdsMost)
  const article = named.find((node) => tree.name(node) === 'article')
  if (article ?? named[0]) return article ?? (named.at(-1) as Node)
  if (main) return 0
  // On a page laid out with a table, it is the cell with the first heading, or one in a table of one row.
  const isCell = (node: Node): boolean => tree.name(node) === 'td' && holdsMost(node)
  const heading = find(tree, 0, (node) => tree.is(node, HEADING))
  if (heading) return closest(tree, heading, isCell)
  const isAlone = (row: Node): boolean => !previousSibling(tree, row) && !nextSibling(tree, row)
  return find(tree, 0, (node) => isCell(node) && isAlone(tree.parent(node)))
}
