import { HEADING } from '../html/elements.ts'
import { closest, find, findNamed, textOf } from '../html/search.ts'
import type { Node } from '../html/tree.ts'
import { Role } from './plan.ts'
import type { Survey } from './survey.ts'
import { CONTENT, FOOTER, HEADER, MAIN, NAVIGATION, SIDEBAR, TITLE, WIDGET } from './vocabulary.ts'

/** Where a document keeps its own content. Each node is 0 where the page has none. */
export interface Outline {
  /** What to convert. */
  roots: Node[]
  /** Whether the roots are the page's `<main>`, not the whole of it. */
  hasMain: boolean
  title: Node
  /** The part that holds the title or is named as content, and has most of the prose. */
  body: Node
}

/** Only so many headings are looked at for the title. */
const MAX_CANDIDATES = 16

export function findOutline(page: Survey, documentTitle: string): Outline {
  const { tree } = page
  const mains = findMains(page)
  const [main = 0] = mains
  let title = findTitle(page, main, documentTitle)
  const roots = main ? mains : [0]
  if (main && tree.name(title) !== 'h1') {
    const outside = findTitle(page, 0, documentTitle)
    if (outside < main && tree.name(outside) === 'h1' && isOwnTitle(page, outside, documentTitle)) {
      roots.unshift(titleBlock(page, outside, main))
      title = outside
    }
  }
  return { roots, hasMain: main !== 0, title, body: findBody(page, main) }
}

function findMains(page: Survey): Node[] {
  const { tree } = page
  const mains: Node[] = []
  for (const node of page.withSign(MAIN)) {
    if (!page.isKept(node)) continue
    const outer = mains.at(-1)
    if (outer === undefined || !tree.contains(outer, node)) mains.push(node)
    else if (page.prose(node) > 0.8 * page.prose(outer) && !hasHeadingBefore(page, outer, node))
      mains.splice(-1, 1, node)
  }
  // A `<main>` with no heading and next to none of the prose is misplaced, or is filled by a script.
  const text = mains.reduce((sum, main) => sum + page.text(main), 0)
  const hasContent = (main: Node): boolean =>
    find(tree, main, (node) => tree.is(node, HEADING) || tree.name(node) === 'img') !== 0
  return (text > 0 && (text > page.prose(0) / 10 || page.prose(0) < 1000)) || mains.some(hasContent) ? mains : []
}

function hasHeadingBefore({ tree }: Survey, outer: Node, inner: Node): boolean {
  const heading = findNamed(tree, outer, 'h1')
  return heading !== 0 && heading < inner
}

/** Whether a node is in the site's frame. A wrapper of the whole page is not, whatever it is called. */
function isFramed(page: Survey, node: Node, signs: number): boolean {
  const { tree } = page
  const isPart = (outer: Node): boolean => page.has(outer, signs) && page.prose(outer) < page.prose(0) / 2
  const part = closest(tree, node, isPart)
  return part !== 0 && !closest(tree, part, (outer) => page.has(outer, MAIN) || tree.name(outer) === 'article')
}

/** A site's name is a link to its home page, or stands in its header and does not start the document's title. */
function isOwnTitle(page: Survey, heading: Node, documentTitle: string): boolean {
  const { tree } = page
  if (!isFramed(page, heading, HEADER | NAVIGATION | SIDEBAR)) return true
  const link = findNamed(tree, heading, 'a') || closest(tree, heading, (outer) => tree.name(outer) === 'a')
  const leavesPage = /^[^#]/.test(tree.attribute(link, 'href') ?? '')
  return !(leavesPage && page.prose(heading) === 0) && documentTitle.startsWith(textOf(tree, heading).slice(0, 24))
}

function findTitle(page: Survey, root: Node, documentTitle: string): Node {
  const { tree } = page
  const headings: Node[] = []
  for (let node = root + 1, end = tree.end(root); node < end && headings.length < MAX_CANDIDATES; node++) {
    if (!tree.is(node, HEADING) || page.text(node) === 0 || !page.isKept(node)) continue
    if (isFramed(page, node, FOOTER | WIDGET)) continue
    if (tree.name(node) === 'h1' && !isFramed(page, node, HEADER | NAVIGATION | SIDEBAR)) return node
    headings.push(node)
  }
  const tops = headings.filter((node) => tree.name(node) === 'h1' && !isFramed(page, node, NAVIGATION | SIDEBAR))
  const first = headings.find((node) => !isFramed(page, node, HEADER | NAVIGATION | SIDEBAR))
  const top = tops.find((node) => isOwnTitle(page, node, documentTitle)) ?? tops.find((node) => page.prose(node) > 0)
  return top ?? (styledTitle(page, root, first ?? tree.size, documentTitle) || (first ?? 0))
}

/** An element that is called a title and repeats the document's, on a page with no `<h1>`. */
function styledTitle(page: Survey, root: Node, before: Node, documentTitle: string): Node {
  const { tree } = page
  const isCandidate = (node: Node): boolean => node < before && tree.contains(root, node) && tree.name(node) === 'div'
  const title = page
    .withSign(TITLE)
    .filter(isCandidate)
    .slice(0, MAX_CANDIDATES)
    .findLast((node) => page.prose(node) > 2 && documentTitle.includes(textOf(tree, firstText(page, node))))
  if (!title || page.text(title) > 200 || !page.isKept(title) || isFramed(page, title, NAVIGATION | SIDEBAR)) return 0
  page.assign(title, Role.heading, '1')
  return title
}

function firstText(page: Survey, node: Node): Node {
  return find(page.tree, node, (inner) => page.tree.isText(inner) && page.text(inner) > 0)
}

/** A title above `<main>` with what belongs to it, such as a lead or a byline. */
function titleBlock(page: Survey, title: Node, main: Node): Node {
  const { tree } = page
  let block = title
  while (!tree.contains(tree.parent(block), main) && !page.isMostlyLinks(tree.parent(block))) block = tree.parent(block)
  return block
}

function findBody(page: Survey, main: Node): Node {
  const { tree } = page
  const enough = 0.6 * page.prose(main)
  const holdsMost = (node: Node): boolean => tree.contains(main, node) && page.prose(node) > enough
  const named = page.withSign(CONTENT).filter(holdsMost)
  const article = named.find((node) => tree.name(node) === 'article')
  if (article ?? named[0]) return article ?? (named.at(-1) as Node)
  // On a page laid out with a table, it is the cell with the title.
  const isCell = (node: Node): boolean => tree.name(node) === 'td' && holdsMost(node)
  const heading = main ? 0 : find(tree, 0, (node) => tree.is(node, HEADING))
  return heading ? closest(tree, heading, isCell) : 0
}
