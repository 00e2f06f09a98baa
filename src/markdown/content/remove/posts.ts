import { BLOCK } from '../../html/elements.ts'
import { TEXT } from '../../html/names.ts'
import { closest, find } from '../../html/search.ts'
import type { Node } from '../../html/tree.ts'
import { type ContentArea, mayRemove } from '../evidence/content-area.ts'
import type { PageAnalysis } from '../evidence/page-analysis.ts'
import { Sign } from '../evidence/signs.ts'

const ACTION =
  /^\W*(?:reply|quote|multi-?quote|report|like|share|save|flag|permalink|follow|edit|improve this \w+|you must log in or register to reply here)\W*$/i
const REPLY = /^Re: /i
const MAX_ACTION = 60
const MAX_ACTIONS = 200
const MAX_NAME = 40

/** Drops what a forum repeats around each post: the author's statistics and signature, the subject and the buttons. */
export function dropPostDetails(page: PageAnalysis, area: ContentArea): void {
  const { tree } = page
  if (area.type !== 'forum') return
  const removable = (sign: Sign): Node[] => page.keptWith(sign).filter((node) => mayRemove(page, area, node))

  for (const panel of removable(Sign.authorPanel)) if (page.isKept(panel)) keepOnlyName(page, panel)
  for (const node of removable(Sign.authorSignature)) {
    // Stack Exchange calls the author's own card a signature.
    if (
      tree.is(node, BLOCK) &&
      !page.firstInside(node, Sign.authorPanel) &&
      !closest(tree, node, (outer) => page.has(outer, Sign.code))
    )
      page.drop(node)
  }
  for (const bar of removable(Sign.postActions)) {
    if (page.text(bar) < MAX_ACTIONS && page.sentences(bar) === 0 && !page.firstInside(bar, Sign.date)) page.drop(bar)
  }
  for (const link of removable(Sign.link)) {
    const isAlone = page.prose(tree.parent(link)) < 10
    if (isAlone && page.text(link) < MAX_ACTION && ACTION.test(page.keptText(link))) page.drop(link)
  }
  for (const box of removable(Sign.replyForm)) if (page.text(box) < MAX_ACTIONS) page.drop(box)
  const subject = page.keptText(area.title, MAX_ACTIONS).replace(REPLY, '')
  for (const heading of area.title ? removable(Sign.heading) : []) {
    const text = page.keptText(heading, MAX_ACTIONS)
    if (REPLY.test(text) && text.replace(REPLY, '') === subject) page.drop(heading)
  }
}

/** Keeps the author's name, which is the panel's first link with a text, and the post's date. */
function keepOnlyName(page: PageAnalysis, panel: Node): void {
  const { tree } = page
  if (page.sentences(panel) > page.text(panel) / 2 && page.text(panel) > MAX_ACTIONS) return
  // An avatar can be one letter.
  const isName = (node: Node): boolean => page.text(node) > 1 && page.text(node) <= MAX_NAME && page.isKept(node)
  const firstText = find(tree, panel, (node) => tree.type(node) === TEXT && isName(node))
  const link = page.inside(panel, Sign.link).find(isName)
  const name = link && page.text(firstText, link) <= MAX_NAME ? link : firstText
  if (!name) return
  const date = page.firstInside(panel, Sign.date)
  const kept = [firstText, name, date && date < name ? date : name]
  for (let node = panel + 1; node < tree.end(panel); ) {
    if (kept.includes(node)) node = tree.end(node)
    else if (kept.some((part) => tree.contains(node, part)) || tree.name(node) === '#space') node++
    else {
      page.drop(node)
      node = tree.end(node)
    }
  }
}
