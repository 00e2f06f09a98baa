import { SILENT } from '../../html/elements.ts'
import { idIndex, textOf } from '../../html/search.ts'
import type { Node, Tree } from '../../html/tree.ts'
import { Role } from '../plan.ts'
import type { Signs } from './read-signs.ts'
import { Sign } from './signs.ts'
import { TextTotals } from './text-totals.ts'

/** The index of the first of some sorted nodes that is not before `node`. */
function indexFrom(nodes: readonly Node[], node: Node): number {
  let low = 0
  let high = nodes.length
  while (low < high) {
    const middle = (low + high) >> 1
    if ((nodes[middle] as Node) < node) low = middle + 1
    else high = middle
  }
  return low
}

/** The evidence about a page's elements, and the roles given to them so far. */
export class PageAnalysis extends TextTotals {
  readonly roles: Uint8Array
  readonly labels = new Map<Node, string>()
  /** For a heading, the flags that are written after it. */
  readonly headingFlags = new Map<Node, Node[]>()
  /** 1 for each inline element that only styles keep apart from the one before it. */
  readonly apart: Uint8Array
  readonly byId: (id: string) => Node
  /** The name of the pass that is running. */
  pass = ''
  /** If set, it is told which pass left out each node. */
  removedBy: Map<Node, string> | undefined
  private readonly signs: Signs
  /** 1 for each node that is dropped or inside one that is. */
  private readonly gone: Uint8Array
  private readonly spared = new Set<Node>()
  /** 1 for each node that is or holds text for agents. Undefined on a page without any. */
  private forAgents: Uint8Array | undefined
  /** The first node that was dropped since the text was counted. */
  private firstChanged: Node = 0

  constructor(tree: Tree, signs: Signs) {
    super(tree)
    this.signs = signs
    this.roles = new Uint8Array(tree.size)
    this.apart = new Uint8Array(tree.size)
    this.gone = new Uint8Array(tree.size)
    this.byId = idIndex(tree)
    this.measure()
  }

  /** Counts the text again, without what has been dropped since. */
  measure(): void {
    this.countText(this.gone, this.firstChanged)
    this.firstChanged = this.tree.size
  }

  has(node: Node, sign: Sign): boolean {
    return this.signs.has(node, sign)
  }

  hasAny(node: Node, signs: readonly Sign[]): boolean {
    for (const sign of signs) if (this.signs.has(node, sign)) return true
    return false
  }

  /** The elements with a sign, in document order. */
  withSign(sign: Sign): readonly Node[] {
    return this.signs.nodes[sign] as Node[]
  }

  /** The elements with any of these signs that are still kept, in document order. */
  keptWith(...signs: Sign[]): Node[] {
    let found: Node[] = []
    for (const sign of signs) if (this.withSign(sign).length > 0) found = this.mergeKept(found, this.withSign(sign))
    return found
  }

  private mergeKept(kept: readonly Node[], others: readonly Node[]): Node[] {
    const merged: Node[] = []
    let index = 0
    for (const node of others) {
      if (this.gone[node]) continue
      while (index < kept.length && (kept[index] as Node) < node) merged.push(kept[index++] as Node)
      if (index === kept.length || kept[index] !== node) merged.push(node)
    }
    while (index < kept.length) merged.push(kept[index++] as Node)
    return merged
  }

  /** The elements with a sign that are inside `root`. */
  inside(root: Node, sign: Sign): Node[] {
    const nodes = this.withSign(sign)
    return nodes.slice(indexFrom(nodes, root + 1), indexFrom(nodes, this.tree.end(root)))
  }

  /** The first element with a sign that is inside `root`, or 0. */
  firstInside(root: Node, sign: Sign): Node {
    const nodes = this.withSign(sign)
    const node = nodes[indexFrom(nodes, root + 1)] ?? 0
    return node < this.tree.end(root) ? node : 0
  }

  /** How many elements with a sign there are inside `from`, or after it and before `to`. */
  count(from: Node, sign: Sign, to: Node = this.tree.end(from)): number {
    const nodes = this.withSign(sign)
    return Math.max(0, indexFrom(nodes, to) - indexFrom(nodes, from + 1))
  }

  /** Leaves a node out. With a notice, that line is written in its place. */
  drop(node: Node, notice?: string): void {
    if (this.spared.has(node)) return
    if (this.forAgents?.[node]) {
      this.dropAroundAgentText(node)
      return
    }
    if (!this.gone[node]) {
      this.gone.fill(1, node, this.tree.end(node))
      this.firstChanged = Math.min(this.firstChanged, node)
      this.removedBy?.set(node, this.pass)
    }
    this.roles[node] = notice ? Role.notice : Role.dropped
    if (notice) this.labels.set(node, notice)
  }

  /** From now on, `drop` leaves out only what is around these elements. */
  keepForAgents(elements: readonly Node[]): void {
    if (elements.length === 0) return
    const marks = new Uint8Array(this.tree.size)
    for (const element of elements) {
      for (let node = element; node && !marks[node]; node = this.tree.parent(node)) marks[node] = 1
    }
    this.forAgents = marks
  }

  private dropAroundAgentText(node: Node): void {
    const { tree } = this
    if (this.has(node, Sign.forAgents)) return
    for (let child = node + 1; child < tree.end(node); child = tree.end(child)) this.drop(child)
  }

  /** Counts all that is outside these elements, which are in document order, as left out. */
  keepOnly(roots: readonly Node[]): void {
    let from = 0
    for (const root of roots) {
      this.gone.fill(1, from, root)
      from = this.tree.end(root)
    }
    this.gone.fill(1, from)
  }

  /** Keeps a node from being dropped, and also its ancestors below `limit`. */
  spare(start: Node, limit: Node = 0): void {
    for (let node = start; node !== limit && !this.spared.has(node); node = this.tree.parent(node))
      this.spared.add(node)
  }

  /** An element's text on one line, without what has been dropped inside it. */
  keptText(node: Node, limit?: number): string {
    return textOf(this.tree, node, limit, (inner) => this.roles[inner] === Role.dropped)
  }

  /** Gives a role to an element that has none. */
  assign(node: Node, role: number, label?: string): void {
    if (this.roles[node] !== Role.none) return
    this.roles[node] = role
    if (label) this.labels.set(node, label)
  }

  separate(node: Node): void {
    this.apart[node] = 1
  }

  /** Whether neither the node nor anything around it is left out. */
  isKept(node: Node): boolean {
    return this.gone[node] === 0
  }

  /** The first node from `from` on and before `to` that is not in a dropped or silent element, or `to`. */
  nextShown(from: Node, to: Node): Node {
    let node = from
    while (node < to && (this.gone[node] || this.tree.is(node, SILENT))) node = this.tree.end(node)
    return Math.min(node, to)
  }
}
