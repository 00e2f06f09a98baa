import { BLOCK, SILENT } from './elements.ts'
import { TEXT } from './names.ts'
import type { Node, Tree } from './tree.ts'

const NOT_ONE_SPACE = /\s{2,}|[^\S ]/g

/** The first descendant that passes `test`, or 0. */
export function find(tree: Tree, root: Node, test: (node: Node) => boolean): Node {
  for (let node = root + 1, end = tree.end(root); node < end; node++) if (test(node)) return node
  return 0
}

/** The first descendant element with this name, or 0. */
export function findNamed(tree: Tree, root: Node, name: string): Node {
  for (let node = root + 1, end = tree.end(root); node < end; node++) if (tree.name(node) === name) return node
  return 0
}

/** The descendants that pass `test` and are not inside another that does. */
export function findOutermost(tree: Tree, root: Node, test: (node: Node) => boolean): Node[] {
  const found: Node[] = []
  for (let node = root + 1, end = tree.end(root); node < end; ) {
    if (test(node)) {
      found.push(node)
      node = tree.end(node)
    } else node++
  }
  return found
}

/** The nearest ancestor that passes `test`, or 0. */
export function closest(tree: Tree, start: Node, test: (node: Node) => boolean): Node {
  let node = tree.parent(start)
  while (node && !test(node)) node = tree.parent(node)
  return node
}

export function childElements(tree: Tree, parent: Node): Node[] {
  return findOutermost(tree, parent, (node) => tree.isElement(node))
}

function firstFilled(tree: Tree, from: Node, to: Node): Node {
  const node = from < to ? tree.skipBlanks(from, 1) : to
  return node < to ? node : 0
}

/** The first child that is not white space, or 0. */
export function firstChild(tree: Tree, parent: Node): Node {
  return firstFilled(tree, parent + 1, tree.end(parent))
}

/** The next sibling that is not white space, or 0. */
export function nextSibling(tree: Tree, node: Node): Node {
  return firstFilled(tree, tree.end(node), tree.end(tree.parent(node)))
}

/** The previous sibling that is not white space, or 0. */
export function previousSibling(tree: Tree, node: Node): Node {
  const parent = tree.parent(node)
  let before = node > 0 ? tree.skipBlanks(node - 1, -1) : 0
  if (before === parent) return 0
  while (tree.parent(before) !== parent) before = tree.parent(before)
  return before
}

/** An element's text on one line, without the elements that `skips` names. Reading stops soon after `limit` characters. */
export function textOf(tree: Tree, root: Node, limit = 2000, skips?: (node: Node) => boolean): string {
  let text = ''
  for (let node = root, end = tree.end(root); node < end && text.length <= limit; node++) {
    if (tree.type(node) === TEXT) text += tree.text(node)
    else if (node > root && (tree.is(node, SILENT) || skips?.(node))) node = tree.end(node) - 1
    else if (tree.isText(node) || tree.is(node, BLOCK) || tree.name(node) === 'br') text += ' '
  }
  return oneLine(text)
}

/** A text without white space at its ends, and with one space for each run of it inside. */
export function oneLine(text: string): string {
  return text.trim().replace(NOT_ONE_SPACE, ' ')
}

/** Gives the first element with an id, or 0. The index is built on first use. */
export function idIndex(tree: Tree): (id: string) => Node {
  let index: Map<string, Node> | undefined
  return (id: string): Node => {
    if (!index) {
      index = new Map()
      for (let node = tree.size - 1; node > 0; node--) {
        const value = tree.attribute(node, 'id') ?? (tree.name(node) === 'a' && tree.attribute(node, 'name'))
        if (value) index.set(value, node)
      }
    }
    return index.get(id) ?? 0
  }
}

/** Remembers what `read` gives for each node, for an element that many others refer to. */
export function oncePerNode<Value>(read: (node: Node) => Value): (node: Node) => Value {
  const known = new Map<Node, Value>()
  return (node) => {
    if (!known.has(node)) known.set(node, read(node))
    return known.get(node) as Value
  }
}
