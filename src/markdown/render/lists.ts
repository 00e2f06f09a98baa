import { Role } from '../content/plan.ts'
import { HEADING } from '../html/elements.ts'
import { TEXT } from '../html/names.ts'
import { find, previousSibling } from '../html/search.ts'
import type { Node, Tree } from '../html/tree.ts'
import { keepsEmpty } from './blocks.ts'
import type { Renderer } from './renderer.ts'

const NESTS_LISTS = new Set(['li', 'ul', 'ol'])
const EXPORTED_LEVEL = /\blst-kix_\w+-(\d)\b/
const MAX_NUMBER = 999_999_999
const INDENTS = Array.from({ length: 12 }, (_, width) => ' '.repeat(width))

function integer(tree: Tree, node: Node, name: string): number | undefined {
  const value = Number.parseInt(tree.attribute(node, name) ?? '', 10)
  return Number.isNaN(value) ? undefined : value
}

function countChildren(tree: Tree, parent: Node, test: (child: Node) => boolean): number {
  let count = 0
  for (let child = parent + 1; child < tree.end(parent); child = tree.end(child)) if (test(child)) count++
  return count
}

function isLoose(tree: Tree, list: Node): boolean {
  const isParagraph = (node: Node): boolean => tree.name(node) === 'p'
  return countChildren(tree, list, (item) => countChildren(tree, item, isParagraph) > 0) > 0
}

/** The first of two markers, unless a list with it has just ended: Markdown would join the two lists. */
export function freshMarker(out: Renderer, usual: string, other: string): string {
  return out.blocks.endedList === usual ? other : usual
}

/** Whether every item starts with a heading or a signature, so that the list only arranges the sections of a page. */
function holdsSections({ tree, plan }: Renderer, list: Node): boolean {
  const startsSection = (node: Node): boolean =>
    tree.is(node, HEADING) || (plan.roles[node] === Role.signature && tree.name(node) === 'div')
  const lacksHeading = (item: Node): boolean => {
    if (!tree.isElement(item)) return false
    const first = find(tree, item, (node) => tree.type(node) === TEXT || startsSection(node))
    return !startsSection(first)
  }
  return (
    tree.isDocument &&
    tree.name(list) === 'ul' &&
    !find(tree, list, (node) => tree.parent(node) === list && lacksHeading(node))
  )
}

export function list(out: Renderer, node: Node): void {
  const { tree } = out
  if (!holdsSections(out, node)) {
    const indent = exportedIndent(out, node)
    out.blocks.isTight ||= indent !== undefined
    if (indent) out.contain(indent, indent, () => items(out, node))
    else items(out, node)
    return
  }
  for (let item = node + 1; item < tree.end(node); item = tree.end(item)) {
    if (tree.name(item) === 'li' && out.plan.roles[item] === Role.none) out.block(item)
    else out.node(item)
  }
}

/**
 * Google Docs exports a nested list as a row of lists, each with its level in a class. Gives the indentation of one
 * that goes on from the list before it.
 */
function exportedIndent(out: Renderer, list: Node): string | undefined {
  const { tree, exportedList: last } = out
  const stated = EXPORTED_LEVEL.exec(tree.classes(list))?.[1]
  if (stated === undefined) return undefined
  const follows =
    last !== undefined && last.list === previousSibling(tree, list) && out.blocks.count > last.blocksBefore
  const level = follows ? Math.min(Number(stated), last.level + 1) : 0
  out.endBlock()
  out.exportedList = { list, level, blocksBefore: out.blocks.count }
  if (!follows || level + last.level === 0) return undefined
  out.blocks.endedList = ''
  return '    '.repeat(level)
}

/** Notion exports each item as a list of its own. */
function continuesList(tree: Tree, list: Node): boolean {
  const classes = tree.classes(list)
  if (!/^(?:bulleted|numbered|to-do)-list$/.test(classes) || tree.classes(previousSibling(tree, list)) !== classes)
    return false
  return tree.name(list) === 'ul' || (integer(tree, list, 'start') ?? 1) > 1
}

function items(out: Renderer, node: Node): void {
  const { tree, blocks } = out
  const isItem = (child: Node): boolean => tree.name(child) === 'li'
  const isOrdered = tree.name(node) === 'ol'
  const step = isOrdered && tree.attribute(node, 'reversed') !== undefined ? -1 : 1
  let number = integer(tree, node, 'start') ?? (step < 0 ? countChildren(tree, node, isItem) : 1)
  let isTight = !isLoose(tree, node)
  const followsText = !out.line.isEmpty && blocks.depth > 0 && NESTS_LISTS.has(tree.name(tree.parent(node)))
  out.endBlock()
  const continues = blocks.endedList !== '' && continuesList(tree, node)
  const symbol = continues ? blocks.endedList : isOrdered ? freshMarker(out, '.', ')') : freshMarker(out, '-', '*')
  blocks.isTight ||= continues && isTight
  const before = blocks.count
  const wasTight = blocks.isTight

  for (let item = node + 1, end = tree.end(node); item < end; ) {
    // What is between items, most often a nested list, belongs to the item before it.
    let next = tree.end(item)
    while (next < end && !isItem(next)) next = tree.end(next)
    if (isItem(item) && out.plan.roles[item] !== Role.note) {
      if (isOrdered) number = integer(tree, item, 'value') ?? number
      const marker = isOrdered ? `${Math.min(Math.max(number, 0), MAX_NUMBER)}${symbol} ` : `${symbol} `
      const isEmpty = keepsEmpty(out, item)
      // Only a list that starts with 1 or a bullet, and with some content, can interrupt a paragraph.
      const interrupts = followsText && !isEmpty && (!isOrdered || number === 1)
      blocks.isTight = blocks.count > before ? isTight : interrupts || wasTight
      const gaps = blocks.gaps + (blocks.isTight || blocks.count === 0 ? 0 : 1)
      out.contain(marker, INDENTS[marker.length] as string, () => {
        if (isEmpty) out.write('')
        else if (out.plan.roles[item] === Role.none) out.children(item)
        else out.node(item)
        siblings(out, tree.end(item), next)
      })
      // One blank line in an item makes the whole list loose.
      if (blocks.gaps > gaps) isTight = false
      blocks.isTight = blocks.count === before && wasTight
      if (!out.isDropped(item)) number += step
    } else {
      siblings(out, item, next)
      out.endBlock()
    }
    item = next
  }
  if (blocks.count > before) blocks.endedList = symbol
}

function siblings(out: Renderer, from: Node, to: Node): void {
  for (let node = from; node < to; node = out.tree.end(node)) out.node(node)
}

/** An item that is not the child of a list, as when a wrapper stands between them. */
export function strayItem(out: Renderer, node: Node): void {
  const { blocks } = out
  out.endBlock()
  const wasTight = blocks.isTight
  blocks.isTight ||= blocks.endedList === '-'
  if (out.contain('- ', '  ', () => out.children(node))) blocks.endedList = '-'
  else blocks.isTight = wasTight
}

export function note(out: Renderer, node: Node): void {
  const marker = `[^${out.plan.labels.get(node)}]: `
  if (!out.contain(marker, '    ', () => out.children(node))) out.write(marker.trimEnd())
}
