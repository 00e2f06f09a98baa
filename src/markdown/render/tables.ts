import { HEADING } from '../html/elements.ts'
import { TEXT } from '../html/names.ts'
import { find } from '../html/search.ts'
import type { Node, Tree } from '../html/tree.ts'
import { Blocks } from '../write/blocks.ts'
import { TextBuffer } from '../write/buffer.ts'
import { type Grid, isCell, layOut, ROW_END } from './grid.ts'
import type { Renderer } from './renderer.ts'

/** A cell that spans rows is repeated in each, so that every row reads on its own, unless it is longer than this. */
const MAX_REPEATED = 120
const DELIMITERS: Record<string, string> = { left: ':---', center: ':---:', right: '---:' }

/** A table's cells, and what else it holds: its caption, and strays that a browser also shows above it. */
function partsOf(out: Renderer, table: Node): { cells: Node[]; others: Node[] } {
  const { tree } = out
  const cells: Node[] = []
  const others: Node[] = []
  const isRowPart = (node: Node): boolean => isCell(tree, node) || tree.name(node) === 'tr'
  for (let node = table + 1, end = tree.end(table); node < end; ) {
    let next = tree.end(node)
    const name = tree.name(node)
    if (isCell(tree, node)) cells.push(node)
    else if (!out.isDropped(node)) {
      const holdsCells = name !== 'table' && name !== 'caption' && name !== 'template' && find(tree, node, isRowPart)
      if (name === 'tr' || holdsCells) next = node + 1
      else if (tree.isElement(node) || tree.type(node) === TEXT) others.push(node)
    }
    node = next
  }
  return { cells, others }
}

function hasHeaderRow(tree: Tree, cells: readonly Node[]): boolean {
  const row = tree.parent(cells[0] as Node)
  if (tree.name(tree.parent(row)) === 'thead') return true
  const first = cells.filter((cell) => tree.parent(cell) === row)
  // The corner above a column of row headers is often an empty `td`.
  const isBlank = (cell: Node): boolean => !find(tree, cell, (node) => tree.type(node) === TEXT)
  return tree.name(first.at(-1) as Node) === 'th' && first.every((cell) => tree.name(cell) === 'th' || isBlank(cell))
}

/** Whether a table only arranges things on the page. */
function isLayout(tree: Tree, table: Node, cells: readonly Node[]): boolean {
  const role = tree.attribute(table, 'role')
  if (role === 'presentation' || role === 'none' || cells.length <= 1) return true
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
  if (isLayout(tree, node, cells)) {
    out.block(node)
    return
  }
  out.endBlock()
  for (const other of others) out.node(other)
  out.endBlock()
  if (out.blocks.isCell) nestedTable(out, cells)
  else pipeTable(out, layOut(tree, cells), hasHeaderRow(tree, cells))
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

function cellText(out: Renderer, cell: Node): string {
  const { blocks } = out
  out.blocks = new Blocks(true)
  out.node(cell)
  const text = out.blocks.take()
  out.blocks = blocks
  return text.includes('|') ? text.replaceAll('|', '\\|') : text
}

function delimiter(tree: Tree, cell: Node): string {
  const side = tree.attribute(cell, 'align') ?? /text-align:\s*(\w+)/i.exec(tree.attribute(cell, 'style') ?? '')?.[1]
  return (side && Object.hasOwn(DELIMITERS, side.toLowerCase()) && DELIMITERS[side.toLowerCase()]) || '---'
}

function pipeTable(out: Renderer, { slots, columns, cells }: Grid, hasHeader: boolean): void {
  const { tree } = out
  const width = columns.filter(Boolean).length
  // Markdown fills short rows by itself, which keeps one very wide row from widening all the others.
  const fillsRows = width * slots.filter((slot) => slot === ROW_END).length <= 4 * cells + 1000
  const firstRow = slots.slice(0, slots.indexOf(ROW_END))
  const delimiters = columns.flatMap((isUsed, at) => (isUsed ? [` ${delimiter(tree, firstRow[at] ?? 0)} |`] : []))
  const rule = `\n|${delimiters.join('')}`
  const text = new TextBuffer()
  const lastInColumn: string[] = []
  let isHeader = hasHeader
  let hasContent = false
  let column = 0
  let filled = 0

  if (!hasHeader) text.add(`|${' |'.repeat(width)}${rule}\n`)
  slots.forEach((slot, index) => {
    if (column === 0) text.add(index === 0 ? '|' : '\n|')
    if (slot === ROW_END) {
      if (isHeader || fillsRows) text.add(' |'.repeat(width - filled))
      if (isHeader) text.add(rule)
      isHeader = false
      column = 0
      filled = 0
    } else if (columns[column++]) {
      const content = slot > 0 ? cellText(out, slot) : slot < 0 ? (lastInColumn[column] ?? '') : ''
      if (slot > 0) lastInColumn[column] = content.length <= MAX_REPEATED ? content : ''
      text.add(content ? ` ${content} |` : ' |')
      hasContent ||= content !== ''
      filled++
    }
  })
  if (hasContent) out.write(text.take())
}
