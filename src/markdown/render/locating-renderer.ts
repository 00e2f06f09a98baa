import { BLOCK } from '../html/elements.ts'
import type { Node, Tree } from '../html/tree.ts'
import { Renderer } from './renderer.ts'

/** Where an element stands in the Markdown: from the start of its first line to the end of its last. */
export interface Span {
  start: number
  end: number
}

/** Whether a node is an `<a>` that names a place and is no link. */
export const isPlace = (tree: Tree, node: Node): boolean =>
  tree.name(node) === 'a' &&
  !tree.hasAttribute(node, 'href') &&
  (tree.hasAttribute(node, 'name') || tree.hasAttribute(node, 'id'))

/** A renderer that also notes which blocks each element wrote. It is a subclass so that the usual one pays nothing. */
export class LocatingRenderer extends Renderer {
  private readonly pageBlocks = this.blocks
  /** The start and the end of each block, in turn. */
  private readonly offsets = this.blocks.recordOffsets()
  /** For each element, the numbers of its first and last block, counted from 1. 0 if it wrote nothing. */
  private readonly firstBlock = new Int32Array(this.tree.size)
  private readonly lastBlock = new Int32Array(this.tree.size)
  private readonly tables: { block: number; lines: readonly Node[] }[] = []
  /** The named places that no content has followed yet, each with the line's count of writes at that time. */
  private readonly places: { node: Node; writes: number }[] = []

  override node(node: Node): void {
    if (!this.tree.isElement(node)) {
      super.node(node)
      return
    }
    const { line, pageBlocks } = this
    if (isPlace(this.tree, node) && this.blocks === pageBlocks && !this.isDropped(node))
      this.places.push({ node, writes: line.writes })
    const { writes, isEmpty } = line
    const { count } = pageBlocks
    super.node(node)
    this.locate(node, writes, count, isEmpty)
  }

  /** Some rules write a child's content without `node`, as a list does for its items. */
  override children(parent: Node): void {
    const { writes, isEmpty } = this.line
    const { count } = this.pageBlocks
    super.children(parent)
    this.locate(parent, writes, count, isEmpty)
  }

  override endBlock(): void {
    const { count } = this.pageBlocks
    super.endBlock()
    if (this.places.length > 0 && this.pageBlocks.count > count) this.settlePlaces(this.line.writes)
  }

  override write(block: string): void {
    super.write(block)
    if (this.blocks === this.pageBlocks) this.settlePlaces(Number.POSITIVE_INFINITY)
  }

  /** Gives the last block to the places that stood before some of its content. */
  private settlePlaces(writes: number): void {
    const settled = this.places.findLastIndex((place) => place.writes < writes) + 1
    for (const { node } of this.places.splice(0, settled)) {
      this.firstBlock[node] = this.pageBlocks.count
      this.lastBlock[node] = this.pageBlocks.count
    }
  }

  override writeTable(table: string, lines: readonly Node[]): void {
    super.writeTable(table, lines)
    if (this.blocks === this.pageBlocks) this.tables.push({ block: this.blocks.count, lines })
  }

  /** Gives each element's place in the finished Markdown. What is in a table's row has the place of that row. */
  spans(markdown: string): (node: Node) => Span | undefined {
    const { tree, offsets, firstBlock, lastBlock } = this
    const rows = this.rowSpans(markdown)
    const rowOf = new Int32Array(tree.size)
    for (const row of [...rows.keys()].sort((a, b) => a - b)) rowOf.fill(row, row, tree.end(row))
    return (node) => {
      if (rowOf[node]) return rows.get(rowOf[node])
      if (!firstBlock[node]) return undefined
      return { start: offsets[2 * firstBlock[node] - 2] ?? 0, end: offsets[2 * (lastBlock[node] as number) - 1] ?? 0 }
    }
  }

  private rowSpans(markdown: string): Map<Node, Span> {
    const rows = new Map<Node, Span>()
    for (const { block, lines } of this.tables) {
      let start = this.offsets[2 * block - 2] as number
      for (const row of lines) {
        const lineEnd = markdown.indexOf('\n', start)
        const end = lineEnd === -1 ? markdown.length : lineEnd
        if (row) rows.set(row, { start: rows.get(row)?.start ?? start, end })
        start = end + 1
      }
    }
    return rows
  }

  /** Notes the blocks of an element that has just been written. The other arguments are the state before it. */
  private locate(node: Node, writes: number, count: number, wasLineEmpty: boolean): void {
    const { line, pageBlocks } = this
    // Text that is waiting in the line becomes a block of its own before a block element starts.
    const waiting = wasLineEmpty ? 0 : 1
    if (this.blocks !== pageBlocks || (line.writes === writes && pageBlocks.count <= count + waiting)) return
    const last = pageBlocks.count + (line.isEmpty ? 0 : 1)
    this.firstBlock[node] = Math.min(last, count + 1 + (this.tree.is(node, BLOCK) ? waiting : 0))
    this.lastBlock[node] = last
  }
}
