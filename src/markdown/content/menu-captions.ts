// Finds the groups of a menu that is made of `div`s, where no nested list shows them.
import { HEADING } from '../html/elements.ts'
import { findNamed } from '../html/search.ts'
import type { Node, Tree } from '../html/tree.ts'

/** A caption is small. This bounds the search for one in deeply nested menus. */
const MAX_NODES = 30

const isToggle = (tree: Tree, node: Node): boolean =>
  tree.name(node) === 'button' && tree.hasAttribute(node, 'aria-expanded')

/** The button of a closed group, whose links may be missing from the HTML. */
export const isClosedGroup = (tree: Tree, node: Node): boolean =>
  isToggle(tree, node) && tree.attribute(node, 'aria-expanded') === 'false'

/** Whether an element names the links that follow it in its parent. */
export function captionsSiblings(tree: Tree, node: Node): boolean {
  const end = tree.end(node)
  if (end - node > MAX_NODES) return false
  const name = tree.name(node)
  // The link that opens a collapsible panel.
  if (name === 'a') return node === tree.parent(node) + 1 && isPanel(tree, end, tree.parent(node))
  if (name === 'p') return !findNamed(tree, node, 'a')
  if (tree.is(node, HEADING)) return true
  if (isToggle(tree, node)) return node === tree.parent(node) + 1
  if (name !== 'div') return false
  // A row that holds just the heading, perhaps as a link.
  const inner = Array.from({ length: end - node - 1 }, (_, at) => node + 1 + at)
  const heading = inner.find((each) => tree.is(each, HEADING))
  if (heading === undefined) return false
  const link = tree.name(tree.parent(heading)) === 'a' ? tree.parent(heading) : undefined
  return tree.parent(link ?? heading) === node && inner.every((each) => tree.name(each) !== 'a' || each === link)
}

function isPanel(tree: Tree, node: Node, parent: Node): boolean {
  if (node >= tree.end(parent) || !tree.hasAttribute(parent, 'data-state')) return false
  return tree.hasAttribute(node, 'data-state') && tree.hasAttribute(node, 'id')
}
