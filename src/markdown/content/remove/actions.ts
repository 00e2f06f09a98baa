import { HEADING } from '../../html/elements.ts'
import { TEXT } from '../../html/names.ts'
import { closest } from '../../html/search.ts'
import type { Node } from '../../html/tree.ts'
import { type ContentArea, mayRemove } from '../evidence/content-area.ts'
import type { PageAnalysis } from '../evidence/page-analysis.ts'
import { Sign } from '../evidence/signs.ts'

const ACTION =
  /^\W*(?:add to (?:cart|bag|basket|(?:my )?wish ?list|compare|favou?rites)|quick ?(?:view|shop|add|look|buy)|(?:choose|select|view) options|click to (?:expand|enlarge|zoom)|add a comment|reply with quote|select all)\W*$/i
const MIN_ACTION = 8
const MAX_ACTION = 24

/** Drops links that are buttons in all but name, such as "Add to cart" on every card of a shop. */
export function dropActions(page: PageAnalysis, area: ContentArea): void {
  const { tree } = page
  if (area.type === 'documentation') return
  const isText = (node: Node): boolean => tree.is(node, HEADING) || tree.name(node) === 'td'
  for (const link of page.keptWith(Sign.link)) {
    if (page.text(link) < MIN_ACTION || page.text(link) > MAX_ACTION || !mayRemove(page, area, link)) continue
    if (tree.type(link - 1) === TEXT && tree.parent(link - 1) === tree.parent(link)) continue
    if (page.sentences(tree.parent(link)) > 0 || !ACTION.test(page.keptText(link))) continue
    // In a manual these words name a page about the button.
    const href = tree.attribute(link, 'href') ?? '#'
    const isControl = /^(?:#?$|javascript:)|[?&]/.test(href) || /b(?:tn|utton)|quick/i.test(tree.classes(link))
    if (isControl && !closest(tree, link, isText)) page.drop(link)
  }
}
