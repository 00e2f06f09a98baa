import { Role } from '../content/plan.ts'
import { BLOCK, HEADING } from '../html/elements.ts'
import { TEXT } from '../html/names.ts'
import { find, findNamed } from '../html/search.ts'
import type { Node, Tree } from '../html/tree.ts'
import { isCell, layOut } from './grid.ts'
import { pipeTable } from './pipe-table.ts'
import type { Renderer } from './renderer.ts'
import { holdsCodeBlock, rowsAsBlocks } from './row-blocks.ts'

const MAX_INLINE_NODES = 64

/** A table's cells, and what else it holds: its caption, and strays that a browser also shows above it. */
function partsOf(out: Renderer, table: Node): { cells: Node[]; others: Node[] } {
  const { tree } = out
  const cells: Node[] = []
  // HTML 4 put the footer's rows before the body's.
  const footer: Node[] = []
  const others: Node[] = []
  const isRowPart = (node: Node): boolean => isCell(tree, node) || tree.name(node) === 'tr'
  for (let node = table + 1, end = tree.end(table); node < end; ) {
    let next = tree.end(node)
    const name = tree.name(node)
    if (isCell(tree, node)) (tree.name(tree.parent(tree.parent(node))) === 'tfoot' ? footer : cells).push(node)
    else if (!out.isDropped(node)) {
      const holdsCells = name !== 'table' && name !== 'caption' && name !== 'template' && find(tree, node, isRowPart)
      if (name === 'tr' || holdsCells) next = node + 1
      else if (tree.isElement(node) || tree.type(node) === TEXT) others.push(node)
    }
    node = next
  }
  return { cells: footer.length > 0 ? cells.concat(footer) : cells, others }
}

const isBlank = (tree: Tree, cell: Node): boolean => !find(tree, cell, (node) => tree.type(node) === TEXT)

function hasHeaderRow(tree: Tree, cells: readonly Node[]): boolean {
  const row = tree.parent(cells[0] as Node)
  if (tree.name(tree.parent(row)) === 'thead') return true
  const last = cells.findLast((cell) => tree.parent(cell) === row) as Node
  // The corner above a column of row headers is often an empty `td`.
  return (
    tree.name(last) === 'th' &&
    cells.every((cell) => tree.parent(cell) !== row || tree.name(cell) === 'th' || isBlank(tree, cell))
  )
}

/** Whether a table only arranges things on the page. */
function isLayout({ tree, plan }: Renderer, table: Node, cells: readonly Node[]): boolean {
  const role = tree.attribute(table, 'role')
  if (role === 'presentation' || role === 'none' || cells.length <= 1) return true
  // A highlighter sets line numbers beside code, perhaps under a file's name.
  if (cells.length <= 3 && plan.roles[cells.at(-2) as Node] === Role.dropped && findNamed(tree, table, 'pre'))
    return true
  // DocBook sets a callout's icon and text side by side.
  if (plan.roles[tree.parent(table)] === Role.callout && isBlank(tree, cells[0] as Node) && cells.length <= 3)
    return true
  if (cells.some((cell) => tree.name(cell) === 'th') || hasHeaderRow(tree, cells)) return false
  if (cells.every((cell, index) => index === 0 || tree.parent(cell) !== tree.parent(cells[index - 1] as Node)))
    return true
  const isOneRow = tree.parent(cells[0] as Node) === tree.parent(cells.at(-1) as Node)
  const isTooBig = (node: Node): boolean => {
    const name = tree.name(node)
    if (name === 'table' || name === 'pre' || tree.is(node, HEADING)) return true
    return isOneRow && (name === 'p' || name === 'div' || name === 'ul' || name === 'ol')
  }
  return find(tree, table, isTooBig) !== 0
}

export function table(out: Renderer, node: Node): void {
  const { tree } = out
  const { cells, others } = partsOf(out, node)
  if (isLayout(out, node, cells)) {
    out.block(node)
    return
  }
  out.endBlock()
  for (const other of others) out.node(other)
  out.endBlock()
  if (out.blocks.isCell) nestedTable(out, cells)
  else if (!out.isOneLine && holdsCodeBlock(out, node))
    rowsAsBlocks(out, layOut(tree, cells), hasHeaderRow(tree, cells))
  else pipeTable(out, layOut(tree, cells), hasHeaderRow(tree, cells))
}

/** A cell of a layout table. Those that hold a few words share their row's line. */
export function layoutCell(out: Renderer, node: Node): void {
  const { tree } = out
  const isBig = (inner: Node): boolean =>
    inner > node + MAX_INLINE_NODES || tree.is(inner, BLOCK) || tree.name(inner) === 'br'
  if (out.blocks.isCell || tree.name(node) === 'th' || find(tree, node, isBig)) out.block(node)
  else {
    out.line.space()
    out.children(node)
    out.line.space()
  }
}

/** A table in a cell: a line for each row. */
function nestedTable(out: Renderer, cells: readonly Node[]): void {
  let row = 0
  for (const cell of cells) {
    if (out.tree.parent(cell) !== row) out.endBlock()
    else if (!out.line.isEmpty) out.line.text('; ')
    row = out.tree.parent(cell)
    if (!out.isDropped(cell)) out.children(cell)
  }
  out.endBlock()
}
