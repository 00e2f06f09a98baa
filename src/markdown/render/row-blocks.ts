// Tables that are written as blocks, one row after the other.
import { Role } from '../content/plan.ts'
import { BLOCK } from '../html/elements.ts'
import { find, findOutermost, firstChild, nextSibling, textOf } from '../html/search.ts'
import type { Node } from '../html/tree.ts'
import { BOLD } from '../write/line.ts'
import { rule, title } from './blocks.ts'
import { codeText } from './code-text.ts'
import { type Grid, ROW_END } from './grid.ts'
import { freshMarker } from './lists.ts'
import type { Renderer } from './renderer.ts'

/** A column's header, or a cell that spans rows, is repeated in each row with at most this many characters. */
const MAX_REPEATED = 120

/** Whether a table holds code of several lines, which a pipe table's cell could not keep as code. */
export function holdsCodeBlock(out: Renderer, table: Node): boolean {
  const { tree, plan } = out
  const isCode = (node: Node): boolean => tree.name(node) === 'pre' || plan.roles[node] === Role.codeBlock
  const found = findOutermost(tree, table, (node) => isCode(node) || out.isDropped(node))
  return found.some((node) => !out.isDropped(node) && codeText(out, node).includes('\n'))
}

/** Writes each cell under the header of its column, with a rule between rows. */
export function rowsAsBlocks(out: Renderer, { slots, columns }: Grid, hasHeader: boolean): void {
  const { tree } = out
  const headerEnd = hasHeader ? slots.indexOf(ROW_END) : -1
  const headers = slots.slice(0, Math.max(0, headerEnd))
  const shortTexts = new Map<Node, string>()
  const shortText = (cell: Node): string => {
    if (!shortTexts.has(cell))
      shortTexts.set(cell, textOf(tree, cell, MAX_REPEATED, (node) => out.isDropped(node)).slice(0, MAX_REPEATED))
    return shortTexts.get(cell) as string
  }
  // A header with more than a short text is written whole, once. So is the header of a single column.
  const isOneColumn = columns.filter(Boolean).length === 1
  for (const header of headers) {
    const isRich = (node: Node): boolean => ['a', 'img', 'pre'].includes(tree.name(node))
    if (header > 0 && (isOneColumn || find(tree, header, isRich) || shortText(header).length === MAX_REPEATED))
      title(out, header)
  }

  let column = 0
  let label = ''
  for (let index = headerEnd + 1; index < slots.length; index++) {
    const slot = slots[index] as number
    if (slot === ROW_END) {
      if (index < slots.length - 1) rule(out)
      column = 0
      continue
    }
    // A header that spans columns names each of them.
    const header = headers[column++]
    if (header || column === 1) label = header && !isOneColumn ? shortText(header).replace(/:$/, '') : ''
    if (slot === 0 || out.isDropped(Math.abs(slot)) || tree.end(Math.abs(slot)) === Math.abs(slot) + 1) continue
    if (label) {
      out.line.open(BOLD)
      out.line.text(`${label}:`)
      out.line.close()
      out.line.space()
    }
    if (slot < 0) out.line.text(shortText(-slot))
    else if (tree.name(slot) === 'th' && !label && !find(tree, slot, (node) => tree.is(node, BLOCK))) title(out, slot)
    else out.children(onlyParagraph(out, slot) || slot)
    out.endBlock()
  }
}

/** The paragraph that is all of a cell, or 0. Its text can share a line with the column's name. */
function onlyParagraph({ tree, plan }: Renderer, cell: Node): Node {
  const child = firstChild(tree, cell)
  return tree.name(child) === 'p' && plan.roles[child] === Role.none && !nextSibling(tree, child) ? child : 0
}

/** A table of numbers and their explanations, as a numbered list. */
export function numberedTable(out: Renderer, table: Node): void {
  const { tree, blocks } = out
  out.endBlock()
  const symbol = freshMarker(out, '.', ')')
  findOutermost(tree, table, (node) => tree.name(node) === 'tr').forEach((row, index) => {
    const cells = findOutermost(tree, row, (node) => tree.name(node) === 'td')
    const marker = `${index + 1}${symbol} `
    out.contain(marker, ' '.repeat(marker.length), () => {
      for (const cell of cells.slice(cells.length > 1 ? 1 : 0)) out.block(cell)
    })
  })
  blocks.endedList = symbol
}
