import { findOutermost } from '../../html/search.ts'
import type { Node } from '../../html/tree.ts'
import type { PageAnalysis } from '../evidence/page-analysis.ts'
import { Sign } from '../evidence/signs.ts'
import { Role } from '../plan.ts'

/** Lists that steer the site or take the visitor's own details, by their name, id or class. */
const NOT_OPTIONS =
  /sort|order|filter|country|state|region|currency|lang|locale|theme|version|quantity|qty|page|nav|month|year|categor/i
const MAX_OPTIONS = 50

/** Writes out the choices of a `<select>` that says what is on offer, such as a product's sizes. */
export function listOptions(page: PageAnalysis): void {
  const { tree } = page
  for (const select of page.keptWith(Sign.field)) {
    if (tree.name(select) !== 'select') continue
    const names = ['name', 'id', 'class', 'aria-label'].map((name) => tree.attribute(select, name) ?? '')
    if (NOT_OPTIONS.test(names.join(' '))) continue
    const isChoice = (option: Node): boolean => page.isKept(option) && tree.attribute(option, 'value') !== ''
    const options = findOutermost(tree, select, (node) => tree.name(node) === 'option').filter(isChoice)
    if (options.length < 2 || options.length > MAX_OPTIONS) continue
    const texts = options.map((option) => page.keptText(option)).filter(Boolean)
    const isCount = texts.every((text, index) => text === String(index + 1))
    if (!isCount) page.assign(select, Role.replaced, ` ${texts.join(' / ')} `)
  }
}
