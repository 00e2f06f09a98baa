import { MAX_DEPTH } from './builder.ts'
import { COMMENT, NAMES } from './names.ts'
import { closest, find, findNamed, nextSibling, textOf } from './search.ts'
import type { Node, Tree } from './tree.ts'

const PLACEHOLDER_ID = /[BP](:[0-9a-f]+)$/
const SEGMENT_ID = /S:[0-9a-f]+$/

/**
 * Does what React's inline scripts do in a browser. React sends late content at the end of the page as a hidden element
 * `S:n`, which belongs at `<template id="P:n">`, or at `<template id="B:n">` in place of the fallback that follows it.
 */
export function placeStreamedContent(tree: Tree): void {
  const segments = findSegments(tree)
  if (segments.size === 0) return
  const placed = new Set<Node>()

  function takeSegment(node: Node): Node {
    const id = tree.name(node) === 'template' ? tree.attribute(node, 'id') : undefined
    const segment = (id && segments.get(id.replace(PLACEHOLDER_ID, 'S$1'))) || 0
    if (!segment || placed.has(segment) || tree.contains(segment, node)) return 0
    placed.add(segment)
    return segment
  }

  function copyChildren(source: Node, target: Node, depth: number): void {
    const end = tree.end(source)
    for (let child = source + 1; child < end; child = tree.end(child)) {
      if (placed.has(child)) continue
      if (depth >= MAX_DEPTH) {
        for (let node = child; node < tree.end(child); node++) if (tree.isText(node)) tree.copy(node, target)
        continue
      }
      const segment = takeSegment(child)
      const copy = segment ? target : tree.copy(child, target)
      copyChildren(segment || child, copy, depth + 1)
      if (!segment) tree.close(copy)
      else if (tree.type(child - 1) === COMMENT && tree.raw(child - 1) === '$?') child = endOfFallback(tree, child)
    }
  }

  const root = tree.copy(0, 0)
  copyChildren(0, root, 0)
  tree.close(root)
  tree.reroot(root)
}

/** Shows a `<template>` that has the page's only `<h1>`, if the script after it names it and so puts it in place. */
export function openStreamedTemplate(tree: Tree): void {
  const title = findNamed(tree, 0, 'h1')
  const template = title && closest(tree, title, (outer) => tree.name(outer) === 'template')
  const id = template ? tree.attribute(template, 'id') : undefined
  const script = id ? nextSibling(tree, template) : 0
  if (!id || tree.name(script) !== 'script' || tree.end(script) === script + 1) return
  const hasOtherTitle = find(tree, 0, (node) => node >= script && tree.name(node) === 'h1') !== 0
  if (!hasOtherTitle && tree.raw(script + 1).includes(id) && !textOf(tree, title).includes('{{'))
    tree.setType(template, NAMES.indexOf('div'))
}

function findSegments(tree: Tree): Map<string, Node> {
  const segments = new Map<string, Node>()
  for (let node = 1; node < tree.size; node++) {
    const id = tree.attribute(node, 'id')
    if (id && SEGMENT_ID.test(id)) segments.set(id, node)
  }
  return segments
}

/** The `<!--/$-->` that closes a template's boundary, past any boundaries nested in its fallback. */
function endOfFallback(tree: Tree, template: Node): Node {
  const end = tree.end(tree.parent(template))
  let open = 1
  let last = template
  for (let node = tree.end(template); node < end && open > 0; node = tree.end(node)) {
    if (tree.type(node) === COMMENT) open += tree.raw(node) === '/$' ? -1 : 1
    last = node
  }
  return last
}
