import { SILENT } from '../html/elements.ts'
import { TEXT } from '../html/names.ts'
import { idIndex } from '../html/search.ts'
import type { Node, Tree } from '../html/tree.ts'
import { Role } from './plan.ts'
import { readSigns, type Signs } from './signs.ts'

/** The evidence about a page's elements, and the roles given to them so far. */
export class Survey {
  readonly tree: Tree
  readonly roles: Uint8Array
  readonly labels = new Map<Node, string>()
  readonly byId: (id: string) => Node
  private readonly signs: Signs
  // Running totals in document order, so that any element's share is one subtraction.
  private readonly textBefore: Int32Array
  private readonly linkedBefore: Int32Array
  private readonly linksBefore: Int32Array

  constructor(tree: Tree) {
    this.tree = tree
    this.roles = new Uint8Array(tree.size)
    this.byId = idIndex(tree)
    this.signs = readSigns(tree)
    const length = tree.size + 1
    const totals = new Int32Array(3 * length)
    this.textBefore = totals.subarray(0, length)
    this.linkedBefore = totals.subarray(length, 2 * length)
    this.linksBefore = totals.subarray(2 * length)
    this.measure()
  }

  has(node: Node, signs: number): boolean {
    return ((this.signs.of[node] as number) & signs) !== 0
  }

  /** The elements with any of these signs, in document order. */
  withSign(signs: number): Node[] {
    const { of, nodes, all } = this.signs
    return all & signs ? nodes.filter((node) => (of[node] as number) & signs) : []
  }

  drop(node: Node): void {
    this.roles[node] = Role.dropped
  }

  /** Gives a role to an element that has none. */
  assign(node: Node, role: number, label?: string): void {
    if (this.roles[node] !== Role.none) return
    this.roles[node] = role
    if (label) this.labels.set(node, label)
  }

  /** Whether neither the node nor anything around it is left out. */
  isKept(start: Node): boolean {
    for (let node = start; node; node = this.tree.parent(node)) {
      if (this.roles[node] === Role.dropped || this.tree.is(node, SILENT)) return false
    }
    return true
  }

  /** Roughly how many characters of text there are in a node, or from it up to another. */
  text(from: Node, to: Node = this.tree.end(from)): number {
    return (this.textBefore[to] as number) - (this.textBefore[from] as number)
  }

  /** The same for text outside links. */
  prose(from: Node, to: Node = this.tree.end(from)): number {
    return this.text(from, to) - ((this.linkedBefore[to] as number) - (this.linkedBefore[from] as number))
  }

  links(node: Node): number {
    return (this.linksBefore[this.tree.end(node)] as number) - (this.linksBefore[node] as number)
  }

  isMostlyLinks(node: Node): boolean {
    return this.links(node) > 0 && this.prose(node) <= this.text(node) / 2
  }

  private measure(): void {
    const { tree } = this
    let text = 0
    let linked = 0
    let links = 0
    let linkEnd = 0
    let silenceEnd = 0
    for (let node = 0; node < tree.size; node++) {
      if (node < silenceEnd) {
        // Scripts and styles are not text.
      } else if (tree.type(node) === TEXT) {
        const length = tree.to(node) - tree.from(node)
        text += length
        if (node < linkEnd) linked += length
      } else if (tree.is(node, SILENT)) silenceEnd = tree.end(node)
      else if (tree.name(node) === 'a' && tree.hasAttribute(node, 'href')) {
        linkEnd = tree.end(node)
        links++
      }
      this.textBefore[node + 1] = text
      this.linkedBefore[node + 1] = linked
      this.linksBefore[node + 1] = links
    }
  }
}
