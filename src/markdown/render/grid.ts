import type { Node, Tree } from '../html/tree.ts'

/** Ends each row in `Grid.slots`. */
export const ROW_END = -1

/**
 * A table with its spans laid out. A slot holds the cell that starts there, the negated cell that reaches down into it,
 * or 0. Rows stop at their last cell.
 */
export interface Grid {
  slots: number[]
  /** Whether any cell starts in each column. The others exist only through a colspan. */
  columns: boolean[]
  cells: number
}

/** HTML's own limit. */
const MAX_COLSPAN = 1000
/** Spans that need more slots than this for each cell are ignored, so that they cannot multiply the output. */
const SLOTS_PER_CELL = 16
const FREE_SLOTS = 4096
/** More rows than a page can have. */
const ALL_ROWS = 1_000_000_000

/** `-node` could be -0, after which the engine would treat every node as a float, and convert all later pages slower. */
const negated = (node: Node): number => 0 - node

export const isCell = (tree: Tree, node: Node): boolean => tree.name(node) === 'td' || tree.name(node) === 'th'

function span(tree: Tree, cell: Node, name: string): number {
  const value = tree.attribute(cell, name)
  if (value === undefined) return 1
  const count = Number.parseInt(value, 10)
  return count === 0 && name === 'rowspan' ? ALL_ROWS : Math.min(Math.max(count || 1, 1), ALL_ROWS)
}

/** Lays out cells that are given row by row. Cells with the same parent are a row. */
export function layOut(tree: Tree, cells: readonly Node[]): Grid {
  return place(tree, cells, true) ?? (place(tree, cells, false) as Grid)
}

function place(tree: Tree, cells: readonly Node[], withSpans: boolean): Grid | undefined {
  const slots: number[] = []
  const columns: boolean[] = []
  let budget = FREE_SLOTS + SLOTS_PER_CELL * cells.length
  // By column: the cell that reaches down, and the last row that it reaches.
  const above: Node[] = []
  let reach: number[] = []
  let group = 0

  for (let index = 0, row = 0; index < cells.length; row++) {
    const parent = tree.parent(cells[index] as Node)
    if (tree.parent(parent) !== group) reach = []
    group = tree.parent(parent)
    const isTaken = (column: number): boolean => column < reach.length && (reach[column] as number) >= row
    const start = slots.length
    let column = 0
    for (; index < cells.length && tree.parent(cells[index] as Node) === parent; index++) {
      const cell = cells[index] as Node
      while (slots.length - start < column) slots.push(0)
      for (; isTaken(column); column++) slots.push(negated(above[column] as Node))
      slots.push(cell)
      while (columns.length <= column) columns.push(false)
      columns[column] = true
      const width = withSpans ? Math.min(span(tree, cell, 'colspan'), MAX_COLSPAN) : 1
      const height = withSpans ? span(tree, cell, 'rowspan') : 1
      if (height > 1) {
        while (reach.length < column) reach.push(-1)
        for (let offset = 0; offset < width; offset++) {
          above[column + offset] = offset === 0 ? cell : 0
          reach[column + offset] = row + height - 1
        }
        budget -= width
      }
      column += width
      if (withSpans && slots.length > budget) return undefined
    }
    while (reach.length > 0 && !isTaken(reach.length - 1)) reach.pop()
    for (let rest = slots.length - start; rest < reach.length; rest++) {
      slots.push(rest >= column && isTaken(rest) ? negated(above[rest] as Node) : 0)
    }
    slots.push(ROW_END)
  }
  return { slots, columns, cells: cells.length }
}
