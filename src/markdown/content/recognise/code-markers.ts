// The numbers that Asciidoctor and DocBook set in a code block, and the list that explains them.
import { closest, findNamed, nextSibling, textOf } from '../../html/search.ts'
import type { Node } from '../../html/tree.ts'
import type { PageAnalysis } from '../evidence/page-analysis.ts'
import { Sign } from '../evidence/signs.ts'
import { CODE_MARKER, Role } from '../plan.ts'

const NUMBER = /^\(?(\d{1,2})\)?$/

export function findCodeMarkers(page: PageAnalysis): void {
  const { tree } = page
  for (const list of page.keptWith(Sign.markerList)) {
    const table = findNamed(tree, list, 'table')
    if (table) page.assign(table, Role.numberedTable)
  }
  for (const node of page.keptWith(Sign.codeMarker)) markNumber(page, node)
  for (const block of page.withSign(Sign.markerList).length > 0 ? page.keptWith(Sign.code) : []) {
    if (tree.name(block) === 'pre') for (const image of page.inside(block, Sign.image)) markNumber(page, image)
  }
}

function markNumber(page: PageAnalysis, node: Node): void {
  const { tree } = page
  // Pandoc gives comments the class `co`, which DocBook gives to these numbers.
  const shown = tree.attribute(node, 'data-value') ?? tree.attribute(node, 'alt') ?? textOf(tree, node, 10)
  const number = NUMBER.exec(shown)?.[1]
  if (!number || !closest(tree, node, (outer) => tree.name(outer) === 'pre')) return
  page.assign(node, Role.replaced, `${CODE_MARKER}(${number})`)
  // An icon is followed by the same number as text, for readers without the style sheet.
  const next = page.text(node) === 0 ? nextSibling(tree, node) : 0
  if (tree.name(next) === 'b' && textOf(tree, next, 10) === `(${number})`) page.drop(next)
}
