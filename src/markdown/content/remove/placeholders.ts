import { TEXT } from '../../html/names.ts'
import type { Node } from '../../html/tree.ts'
import type { ContentArea } from '../evidence/content-area.ts'
import type { PageAnalysis } from '../evidence/page-analysis.ts'
import { Sign } from '../evidence/signs.ts'

const ONLY_PLACEHOLDERS = /^[^\p{L}{]*(?:\{\{[^{}]*\}\}[^\p{L}{]*)+$/u
const MAX_LENGTH = 300

/** Drops `{{ name }}` where a script would fill it in. In code, or in a text about templates, it stays. */
export function dropPlaceholders(page: PageAnalysis, area: ContentArea): void {
  const { tree } = page
  let node = 0

  function dropIn(root: Node, isSlot: (holder: Node) => boolean): void {
    for (node = Math.max(node, root); node < tree.end(root); node++) {
      if (tree.type(node) !== TEXT) {
        const isVerbatim = tree.name(node) === 'pre' || tree.name(node) === 'code' || page.has(node, Sign.notTemplate)
        if (isVerbatim || page.text(node) === 0) node = tree.end(node) - 1
      } else if (page.text(node) <= MAX_LENGTH && isSlot(tree.parent(node))) {
        if (ONLY_PLACEHOLDERS.test(tree.raw(node).trim())) page.drop(node)
      }
    }
  }

  for (const template of page.keptWith(Sign.template)) dropIn(template, () => true)
  // With no directive to go by, only a page without code is taken for a template, and only outside its running text.
  if (area.type === 'documentation' || page.withSign(Sign.code).length > 0) return
  const isBox = (holder: Node): boolean =>
    (tree.name(holder) === 'div' || tree.name(holder) === 'span') &&
    page.sentences(tree.parent(holder)) === 0 &&
    tree.name(tree.parent(holder)) !== 'p'
  node = 0
  for (const root of area.roots) dropIn(root, isBox)
}
