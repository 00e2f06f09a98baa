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

const BOLD_TERM = /^\*\*(?:.+\n)*.+\*\n\n/
const MAX_TERM = 400
/** DocBook sets a heading four elements deep in its section. */
const MAX_WRAPPERS = 5
/** How many nodes before a heading, or inside one, are searched for anchors. */
const MAX_NEARBY = 64

/** Lists the anchors by their start. Of those for one heading or term, its own id is first, then its section's. */
export function findAnchors(
  tree: Tree,
  plan: Plan,
  markdown: string,
  spanOf: (node: Node) => Span | undefined,
): Anchor[] {
  const anchors: Anchor[] = []
  const used = new Set<Node>()
  const idOf = (node: Node): string =>
    tree.attribute(node, 'id') || (tree.name(node) === 'a' && tree.attribute(node, 'name')) || ''

  /** The distinct ids of those nodes that no other anchor has used. */
  function takeIds(nodes: readonly Node[]): string[] {
    const free = nodes.filter((node) => node && !used.has(node) && idOf(node))
    for (const node of free) used.add(node)
    return [...new Set(free.map(idOf))]
  }

  function inside(root: Node): Node[] {
    return Array.from({ length: Math.min(tree.end(root) - root - 1, MAX_NEARBY) }, (_, index) => root + 1 + index)
  }

  /** The empty elements between a heading or a term and the content before it. */
  function emptyBefore(heading: Node): Node[] {
    const found: Node[] = []
    for (let node = heading - 1; node > 0 && heading - node < MAX_NEARBY && tree.type(node) !== TEXT; node--) {
      if (tree.contains(node, heading) || !tree.isElement(node)) continue
      if (spanOf(node) && !isPlace(tree, node)) break
      if (['a', 'span', 'div', 'p'].includes(tree.name(node))) found.push(node)
    }
    return found
  }

  /** The nearest element with an id that starts with the heading and ends before the next one of its rank. */
  function sectionOf(heading: Node, start: number, nextOfRank: Node): Node {
    let node = tree.parent(heading)
    for (let level = 0; level < MAX_WRAPPERS && spanOf(node)?.start === start; level++, node = tree.parent(node)) {
      if (tree.contains(node, nextOfRank) || ['main', 'body', 'html', '#root'].includes(tree.name(node))) break
      if (idOf(node)) return node
    }
    return 0
  }

  const isHeading = (node: Node): boolean => tree.is(node, HEADING) || plan.roles[node] === Role.heading
  const isInTable = (node: Node): boolean => {
    const row = closest(tree, node, (outer) => tree.name(outer) === 'tr')
    return row !== 0 && spanOf(row)?.start === spanOf(node)?.start && spanOf(row)?.end === spanOf(node)?.end
  }

  // Backwards, so that the next heading of each rank and the end of each term's definition are already known.
  const nextOfRank: Node[] = Array.from({ length: 7 }, () => tree.size)
  const definitionEnds = new Map<Node, number>()
  const headingStarts: number[] = []
  const groups: Anchor[][] = []
  for (let node = tree.size - 1; node > 0; node--) {
    const name = tree.name(node)
    if (name !== 'dt' && name !== 'dd' && !isHeading(node)) continue
    const span = spanOf(node)
    if (name === 'dt' || name === 'dd') {
      const next = nextSibling(tree, node)
      const continues = name === 'dt' || tree.name(next) === 'dd'
      const end = Math.max(span?.end ?? 0, (continues && definitionEnds.get(next)) || 0)
      definitionEnds.set(node, end)
      if (name === 'dd' || !span) continue
      const parent = tree.parent(node)
      const wrapper = tree.name(parent) === 'div' && firstChild(tree, parent) === node ? parent : 0
      const ids = takeIds([node, ...inside(node), wrapper, ...emptyBefore(node)])
      groups.push((ids.length > 0 ? ids : ['']).map((id) => ({ id, kind: 'definition', start: span.start, end })))
    } else if (span && !isInTable(node)) {
      const rank = levelOf({ tree, plan }, node)
      const section = sectionOf(node, span.start, nextOfRank[rank] as Node)
      nextOfRank.fill(node, rank)
      headingStarts.push(span.start)
      const ids = takeIds([node, section, ...inside(node), ...emptyBefore(node)])
      groups.push(ids.map((id) => ({ id, kind: 'heading', start: span.start })))
    }
  }
  for (const group of groups.reverse()) anchors.push(...group)

  const places: Node[] = []
  for (let node = 1; node < tree.size; node++) {
    if (isPlace(tree, node) && !used.has(node) && idOf(node)) places.push(node)
    const span = tree.is(node, BLOCK) && !used.has(node) && idOf(node) ? spanOf(node) : undefined
    if (span) anchors.push({ id: idOf(node), kind: 'block', ...span })
  }
  for (const [place, span] of spansOfPlaces(tree, places, headingStarts, markdown, spanOf)) {
    // A place that starts with a line in bold is a term with its definition, in all but its markup.
    const isTerm = BOLD_TERM.test(markdown.slice(span.start, Math.min(span.end, span.start + MAX_TERM)))
    anchors.push({ id: idOf(place), kind: isTerm ? 'definition' : 'block', ...span })
  }
  return anchors.sort((a, b) => a.start - b.start)
}
