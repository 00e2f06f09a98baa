import { Role } from '../content/plan.ts'
import { BLOCK } from '../html/elements.ts'
import { TEXT } from '../html/names.ts'
import { closest, find, firstChild, previousSibling } from '../html/search.ts'
import type { Node, Tree } from '../html/tree.ts'
import { freshMarker } from './lists.ts'
import type { Renderer } from './renderer.ts'

/** Whether a term is one link, as in a table of contents. */
function isEntry(tree: Tree, term: Node): boolean {
  const isText = (node: Node): boolean => tree.type(node) === TEXT
  const text = find(tree, term, isText)
  const link = closest(tree, text, (outer) => outer === term || tree.hasAttribute(outer, 'href'))
  return link > term && !find(tree, term, (node) => isText(node) && !tree.contains(link, node))
}

/** A list with an item for each group of terms, whose definitions are indented under it. */
export function definitionList(out: Renderer, node: Node): void {
  const { tree, blocks } = out
  out.endBlock()
  const continues = blocks.endedList && tree.name(previousSibling(tree, node)) === 'dl'
  const symbol = continues ? blocks.endedList : freshMarker(out, '-', '*')
  const before = blocks.count
  let isOpen = false
  let last: 'term' | 'entry' | 'other' = 'other'

  function endItem(): void {
    out.endBlock()
    if (isOpen) blocks.close()
  }

  function term(child: Node): void {
    const kind = out.plan.roles[child] === Role.none && isEntry(tree, child) ? 'entry' : 'term'
    if (last !== 'term') {
      endItem()
      blocks.isTight ||= last === 'entry' && blocks.count > before
      blocks.open(`${symbol} `, '  ')
      isOpen = true
    }
    if (kind === 'entry') out.block(child)
    else out.node(child)
    last = kind
  }

  function parts(parent: Node): void {
    for (let child = parent + 1, end = tree.end(parent); child < end; child = tree.end(child)) {
      const name = tree.name(child)
      if (out.isDropped(child)) continue
      if (name === 'dt') term(child)
      else if (name === 'div' && tree.name(firstChild(tree, child)) === 'dt') parts(child)
      else {
        if (tree.type(child) === TEXT || tree.is(child, BLOCK)) last = 'other'
        out.node(child)
      }
    }
  }

  parts(node)
  endItem()
  if (blocks.count === before) return
  blocks.isTight = false
  if (isOpen) blocks.endedList = symbol
}
