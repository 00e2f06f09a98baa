import { childElements, findOutermost } from '../html/search.ts'
import type { Node } from '../html/tree.ts'
import { layOut, ROW_END } from './grid.ts'
import { pipeTable } from './pipe-table.ts'
import type { Renderer } from './renderer.ts'

const CELL_ROLE = /^(?:cell|gridcell|columnheader|rowheader)$/
const HEADER_CLASS = /(?:^|\s)(?:table|grid|column)-header(?:$|\s)/

/** A table made of other elements: by ARIA's roles, or as a CSS grid that starts with its column headers. */
export function styledTable(out: Renderer, node: Node): void {
  out.endBlock()
  if (out.blocks.isCell || !(ariaTable(out, node) || cssGrid(out, node))) out.element(node)
}

function ariaTable(out: Renderer, node: Node): boolean {
  const { tree } = out
  const isPart = (inner: Node): boolean =>
    out.isDropped(inner) || tree.name(inner) === '#text' || CELL_ROLE.test(tree.attribute(inner, 'role') ?? '')
  const parts = findOutermost(tree, node, isPart).filter((part) => !out.isDropped(part))
  const [first] = parts
  // Text outside the cells would be lost.
  if (!first || parts.some((part) => tree.isText(part))) return false
  pipeTable(out, layOut(tree, parts), tree.attribute(first, 'role') === 'columnheader')
  return true
}

function cssGrid(out: Renderer, node: Node): boolean {
  const { tree } = out
  const cells = childElements(tree, node)
  const width = cells.findIndex((cell) => !HEADER_CLASS.test(tree.attribute(cell, 'class') ?? ''))
  const isLoose = (inner: Node): boolean => tree.parent(inner) === node && tree.name(inner) === '#text'
  if (width < 2 || cells.length % width !== 0 || findOutermost(tree, node, isLoose).length > 0) return false
  const slots = cells.flatMap((cell, index) => ((index + 1) % width === 0 ? [cell, ROW_END] : [cell]))
  pipeTable(out, { slots, columns: Array.from({ length: width }, () => true), cells: cells.length }, true)
  return true
}
