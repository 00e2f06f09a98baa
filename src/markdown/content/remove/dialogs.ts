import { BLOCK } from '../../html/elements.ts'
import { firstChild } from '../../html/search.ts'
import type { Node } from '../../html/tree.ts'
import { type ContentArea, mayRemove } from '../evidence/content-area.ts'
import type { PageAnalysis } from '../evidence/page-analysis.ts'
import { Sign } from '../evidence/signs.ts'

const OPENER = /trigger|toggle|button|btn|link|open|gallery/i
const MAX_ADVERTISEMENT = 300

/** Drops dialogs and drop-down menus that have no role to say what they are, and are closed by a style sheet. */
export function dropOverlays(page: PageAnalysis, area: ContentArea): void {
  const { tree } = page
  for (const node of page.keptWith(Sign.overlay)) {
    if (!mayRemove(page, area, node) || tree.contains(node, area.body) || page.text(node) === 0) continue
    if (!tree.is(node, BLOCK) && !tree.name(node).includes('-')) continue
    if (page.text(node) > page.text(area.start, area.end) / 2 && page.sentences(node) > page.sentences(0) / 2) continue
    if (page.firstInside(node, Sign.code) || OPENER.test(tree.classes(node)) || isSectionAboutIt(page, node)) continue
    const controls = page.count(node, Sign.button) + page.count(node, Sign.field)
    if (controls > 0 || page.isMostlyLinks(node) || /modal|popup/i.test(tree.classes(node))) page.drop(node)
  }
}

/** A manual's section on dialogs has a heading whose slug is the section's id. */
function isSectionAboutIt(page: PageAnalysis, node: Node): boolean {
  const { tree } = page
  return page.has(firstChild(tree, node), Sign.heading) && !/modal|popup|drawer|menu|flyout/i.test(tree.classes(node))
}

/** Drops the slots that scripts fill with advertisements, and their labels. */
export function dropAdvertisements(page: PageAnalysis, area: ContentArea): void {
  for (const node of page.keptWith(Sign.advertisement)) {
    const isSlot = page.tree.is(node, BLOCK) && page.text(node) < MAX_ADVERTISEMENT && page.sentences(node) === 0
    // A classified advertisement is content, and has a heading or a link with a text.
    const isBare = page.count(node, Sign.heading) === 0 && page.prose(node) === page.text(node)
    if (
      isSlot &&
      isBare &&
      mayRemove(page, area, node) &&
      /^(?:|ads?|advert\w*|sponsored)\W*$/i.test(page.keptText(node))
    )
      page.drop(node)
  }
}
