import { TEXT } from '../../html/names.ts'
import { findOutermost, oneLine } from '../../html/search.ts'
import type { Node } from '../../html/tree.ts'
import type { ContentArea } from '../evidence/content-area.ts'
import type { PageAnalysis } from '../evidence/page-analysis.ts'

/** So much of a quotation stays, to show whom and what the reply answers. */
const OPENING = 100
const MIN_REST = 100
const NOTICE = 'The rest of this quotation is above.'

/** Shortens a reply's long quotation of an earlier post, where all that is cut stands above in the same words. */
export function shortenQuotes(page: PageAnalysis, area: ContentArea): void {
  const { tree } = page
  if (area.type !== 'forum') return
  const isText = (node: Node): boolean => tree.type(node) === TEXT && page.text(node) > 0 && page.isKept(node)
  const wordsOf = (text: Node): string => oneLine(tree.raw(text))
  const above = new Set<string>()

  function shorten(quote: Node): void {
    const isPastOpening = (node: Node): boolean => page.text(quote, node) >= OPENING
    const rest = findOutermost(tree, quote, isPastOpening).filter((node) => page.isKept(node))
    const texts = findOutermost(tree, quote, isText).filter(isPastOpening)
    const first = rest.find((node) => page.text(node) > 0)
    if (!first || page.text(first, tree.end(quote)) < MIN_REST) return
    // Inside code or a table, no line can say what was cut.
    for (let outer = tree.parent(first); outer > quote; outer = tree.parent(outer)) {
      if (!['div', 'p', 'blockquote'].includes(tree.name(outer))) return
    }
    if (!texts.every((text) => above.has(wordsOf(text)))) return
    for (const node of rest) if (page.text(node) > 0) page.drop(node, node === first ? NOTICE : undefined)
  }

  let quoteEnd = 0
  for (const root of area.roots) {
    for (let node = root; node < tree.end(root); node++) {
      if (isText(node)) above.add(wordsOf(node))
      else if (node >= quoteEnd && tree.name(node) === 'blockquote' && page.isKept(node)) {
        shorten(node)
        quoteEnd = tree.end(node)
      }
    }
  }
}
