import { type Plan, Role } from './content/plan.ts'
import { BLOCK, HEADING } from './html/elements.ts'
import { TEXT } from './html/names.ts'
import { closest, firstChild, nextSibling } from './html/search.ts'
import type { Node, Tree } from './html/tree.ts'
import { spansOfPlaces } from './named-anchors.ts'
import { levelOf } from './render/headings.ts'
import { isPlace, type Span } from './render/locating-renderer.ts'

/** One of a page's own ids, with offsets into its Markdown. */
export interface Anchor {
  /** '' for a term that has none. */
  id: string
  kind: 'heading' | 'definition' | 'block'
  /** The start of the line where the heading, term or block begins. */
  start: number
  /** The end of a definition's or a block's last line. A heading has none. */
  end?: number
}

type SpanOf = (node: Node) => Span | undefined

const MAY_BE_EMPTY_ANCHOR = ['a', 'span', 'div', 'p']
const WHOLE_PAGE = ['main', 'body', 'html', '#root']
const BOLD_TERM = /^\*\*(?:.+\n)*.+\*\n\n/
const MAX_TERM = 400
/** DocBook sets a heading four elements deep in its section. */
const MAX_WRAPPERS = 5
/** How many nodes before a heading, or inside one, are searched for anchors. */
const MAX_NEARBY = 64

/** Lists the anchors by their start. Of those for one heading or term, its own id is first, then its section's. */
export function findAnchors(tree: Tree, plan: Plan, markdown: string, spanOf: SpanOf): Anchor[] {
  const finder = new AnchorFinder(tree, plan, spanOf)
  const anchors = finder.ofHeadingsAndTerms()
  const places = finder.addBlocks(anchors)
  for (const [place, span] of spansOfPlaces(tree, places, finder.headingStarts, markdown, spanOf)) {
    // A place that starts with a line in bold is a term with its definition, in all but its markup.
    const isTerm = BOLD_TERM.test(markdown.slice(span.start, Math.min(span.end, span.start + MAX_TERM)))
    anchors.push({ id: idOf(tree, place), kind: isTerm ? 'definition' : 'block', start: span.start, end: span.end })
  }
  return anchors.sort((a, b) => a.start - b.start)
}

const idOf = (tree: Tree, node: Node): string =>
  tree.attribute(node, 'id') || (tree.name(node) === 'a' && tree.attribute(node, 'name')) || ''

class AnchorFinder {
  readonly headingStarts: number[] = []
  private readonly tree: Tree
  private readonly plan: Plan
  private readonly spanOf: SpanOf
  /** The elements with an id that no anchor has used yet, in document order. */
  private readonly unused = new Map<Node, string>()
  private readonly headingsAndTerms: Node[] = []
  private readonly nextOfRank: Node[] = []
  private readonly definitionEnds = new Map<Node, number>()

  constructor(tree: Tree, plan: Plan, spanOf: SpanOf) {
    this.tree = tree
    this.plan = plan
    this.spanOf = spanOf
    for (let rank = 0; rank <= 6; rank++) this.nextOfRank.push(tree.size)
    this.collect()
  }

  ofHeadingsAndTerms(): Anchor[] {
    const anchors: Anchor[] = []
    // Backwards, so that the next heading of each rank and the end of each term's definition are already known.
    for (const node of this.headingsAndTerms.reverse()) {
      const own = this.isInDefinitionList(node) ? this.ofTerm(node) : this.ofHeading(node)
      for (const anchor of own.reverse()) anchors.push(anchor)
    }
    return anchors.reverse()
  }

  /** Adds the other blocks that have an id, and gives the named places that are left. */
  addBlocks(anchors: Anchor[]): Node[] {
    const places: Node[] = []
    for (const [node, id] of this.unused) {
      if (isPlace(this.tree, node)) places.push(node)
      const span = this.tree.is(node, BLOCK) ? this.spanOf(node) : undefined
      if (span) anchors.push({ id, kind: 'block', start: span.start, end: span.end })
    }
    return places
  }

  private collect(): void {
    const { tree, plan } = this
    for (let node = 1; node < tree.size; node++) {
      if (!tree.isElement(node)) continue
      const id = idOf(tree, node)
      if (id) this.unused.set(node, id)
      if (tree.is(node, HEADING) || plan.roles[node] === Role.heading || this.isInDefinitionList(node))
        this.headingsAndTerms.push(node)
    }
  }

  private isInDefinitionList(node: Node): boolean {
    const name = this.tree.name(node)
    return name === 'dt' || name === 'dd'
  }

  private ofTerm(node: Node): Anchor[] {
    const { tree } = this
    const span = this.spanOf(node)
    const isTerm = tree.name(node) === 'dt'
    const next = nextSibling(tree, node)
    const continues = isTerm || tree.name(next) === 'dd'
    const end = Math.max(span?.end ?? 0, (continues && this.definitionEnds.get(next)) || 0)
    this.definitionEnds.set(node, end)
    if (!isTerm || !span) return []
    const parent = tree.parent(node)
    const ids = new Set<string>()
    this.take(ids, node)
    this.takeInside(ids, node)
    if (tree.name(parent) === 'div' && firstChild(tree, parent) === node) this.take(ids, parent)
    this.takeEmptyBefore(ids, node)
    if (ids.size === 0) ids.add('')
    return [...ids].map((id) => ({ id, kind: 'definition', start: span.start, end }))
  }

  private ofHeading(node: Node): Anchor[] {
    const span = this.spanOf(node)
    if (!span || this.isInTable(node, span)) return []
    const rank = levelOf({ tree: this.tree, plan: this.plan }, node)
    const section = this.sectionOf(node, span.start, this.nextOfRank[rank] as Node)
    this.nextOfRank.fill(node, rank)
    this.headingStarts.push(span.start)
    const ids = new Set<string>()
    this.take(ids, node)
    this.take(ids, section)
    this.takeInside(ids, node)
    this.takeEmptyBefore(ids, node)
    return [...ids].map((id) => ({ id, kind: 'heading', start: span.start }))
  }

  /** Moves a node's id to `ids`, unless another anchor has used it. */
  private take(ids: Set<string>, node: Node): void {
    const id = this.unused.get(node)
    if (id === undefined) return
    ids.add(id)
    this.unused.delete(node)
  }

  private takeInside(ids: Set<string>, root: Node): void {
    const end = Math.min(this.tree.end(root), root + 1 + MAX_NEARBY)
    for (let node = root + 1; node < end; node++) this.take(ids, node)
  }

  /** Takes the ids of the empty elements between a heading or a term and the content before it. */
  private takeEmptyBefore(ids: Set<string>, heading: Node): void {
    const { tree } = this
    for (let node = heading - 1; node > 0 && heading - node < MAX_NEARBY && tree.type(node) !== TEXT; node--) {
      if (tree.contains(node, heading) || !tree.isElement(node)) continue
      if (this.spanOf(node) && !isPlace(tree, node)) break
      if (MAY_BE_EMPTY_ANCHOR.includes(tree.name(node))) this.take(ids, node)
    }
  }

  /** The nearest element with an id that starts with the heading and ends before the next one of its rank. */
  private sectionOf(heading: Node, start: number, nextOfRank: Node): Node {
    const { tree } = this
    let node = tree.parent(heading)
    for (let level = 0; level < MAX_WRAPPERS && this.spanOf(node)?.start === start; level++) {
      if (tree.contains(node, nextOfRank) || WHOLE_PAGE.includes(tree.name(node))) break
      if (idOf(tree, node)) return node
      node = tree.parent(node)
    }
    return 0
  }

  private isInTable(node: Node, { start, end }: Span): boolean {
    const row = closest(this.tree, node, (outer) => this.tree.name(outer) === 'tr')
    const span = row === 0 ? undefined : this.spanOf(row)
    return span?.start === start && span.end === end
  }
}
