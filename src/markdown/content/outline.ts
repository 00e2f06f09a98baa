import { HEADING } from '../html/elements.ts'
import { closest, find, findNamed, nextSibling, previousSibling } from '../html/search.ts'
import type { Node } from '../html/tree.ts'
import type { Survey } from './survey.ts'
import { findTitle, isOwnTitle } from './title.ts'
import { CONTENT, MAIN } from './vocabulary.ts'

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
  if (main) return 0
  // On a page laid out with a table, it is the cell with the first heading, or one in a table of one row.
  const isCell = (node: Node): boolean => tree.name(node) === 'td' && holdsMost(node)
  const heading = find(tree, 0, (node) => tree.is(node, HEADING))
  if (heading) return closest(tree, heading, isCell)
  const isAlone = (row: Node): boolean => !previousSibling(tree, row) && !nextSibling(tree, row)
  return find(tree, 0, (node) => isCell(node) && isAlone(tree.parent(node)))
}
