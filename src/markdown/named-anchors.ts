// Older pages mark a place with an empty `<a name>` and no heading. Its section runs to the next such place.
import { closest } from './html/search.ts'
import type { Node, Tree } from './html/tree.ts'
import type { Span } from './render/locating-renderer.ts'

const RULE = '\n\n---'
const ENCLOSING = ['li', 'dd', 'tr', 'blockquote', 'section']

/**
 * The part of the Markdown that each place stands for. `places` are in document order, and `spanOf` gives the block
 * that follows each. A part ends before the next place or heading, and with the item or cell that it is in.
 */
export function spansOfPlaces(
  tree: Tree,
  places: readonly Node[],
  headingStarts: readonly number[],
  markdown: string,
  spanOf: (node: Node) => Span | undefined,
): Map<Node, Span> {
  const firstBlocks = places.flatMap((place) => spanOf(place) ?? [])
  const starts = [...new Set([...headingStarts, ...firstBlocks.map(({ start }) => start)])].sort((a, b) => a - b)
  const nextStart = new Map(starts.map((start, index) => [start, starts[index + 1] ?? markdown.length]))
  const spans = new Map<Node, Span>()
  for (const place of places) {
    const first = spanOf(place)
    if (!first) continue
    const enclosing = closest(tree, place, (outer) => ENCLOSING.includes(tree.name(outer)))
    // An anchor at the very end of an item that was left open belongs to what follows the item.
    const outerEnd = (enclosing && spanOf(enclosing)?.end) || 0
    const end = Math.min(nextStart.get(first.start) as number, outerEnd > first.start ? outerEnd : markdown.length)
    const text = markdown.slice(first.end, Math.max(first.end, end)).trimEnd()
    spans.set(place, { start: first.start, end: first.end + text.length - (text.endsWith(RULE) ? RULE.length : 0) })
  }
  return spans
}
