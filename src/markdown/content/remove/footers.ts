import { TEXT } from '../../html/names.ts'
import type { Node } from '../../html/tree.ts'
import { type ContentArea, mayRemove } from '../evidence/content-area.ts'
import type { PageAnalysis } from '../evidence/page-analysis.ts'
import { Sign } from '../evidence/signs.ts'

const COPYRIGHT = /(?:©|copyright)\W*(?:\(c\) )?(?:19|20)\d\d|(?:19|20)\d\d ?©|all rights reserved/i
const LEGAL_LINK = /^\s*(?:privacy(?: policy)?|terms(?: of (?:use|service))?|imprint|cookie policy)\s*$/i
/** So much text may follow a footer's copyright line. */
const MAX_AFTER = 400
const MAX_SENTENCES = 500
const MIN_LINKS = 3

/** Drops a footer that no landmark or usual name marks, by its place at the end and its many links. */
export function dropUnnamedFooter(page: PageAnalysis, area: ContentArea): void {
  if (area.hasMain && area.type === 'documentation') return
  const footer = (!area.hasMain && looselyNamedFooter(page, area)) || footerWithLegalLine(page, area)
  if (footer) page.drop(footer)
}

/** Any card may have a `card-footer`, but that holds few links and has its like before it. */
function looselyNamedFooter(page: PageAnalysis, area: ContentArea): Node | undefined {
  const { tree } = page
  const footers = page.keptWith(Sign.anyFooter)
  const footer = footers.find(
    (node) =>
      page.links(node) >= MIN_LINKS &&
      page.text(tree.end(node), area.end) <= MAX_AFTER &&
      page.sentences(node) <= page.sentences(area.start, node) / 2 &&
      mayRemove(page, area, node) &&
      !tree.contains(area.body || node + 1, node) &&
      !page.firstInside(node, Sign.footnote),
  )
  const isLike = (node: Node): boolean => node < (footer as Node) && tree.classes(node) === tree.classes(footer as Node)
  return footer && !footers.some(isLike) ? footer : undefined
}

function footerWithLegalLine(page: PageAnalysis, area: ContentArea): Node {
  const { tree } = page
  let line = area.end - 1
  let legalLinks = 0
  function isLegal(node: Node): boolean {
    if (tree.type(node) !== TEXT || page.text(node) === 0) return false
    if (!area.hasMain && page.prose(node) === 0 && LEGAL_LINK.test(tree.text(node))) legalLinks++
    return legalLinks > 1 || COPYRIGHT.test(tree.text(node))
  }
  for (; !isLegal(line); line--) if (line <= area.start || page.text(line, area.end) > MAX_AFTER) return 0

  let footer = 0
  for (let node = tree.parent(line); mayRemove(page, area, node); node = tree.parent(node)) {
    if (
      page.sentences(node) > Math.min(MAX_SENTENCES, page.sentences(area.start, node)) ||
      tree.name(node) === 'article'
    )
      break
    if (page.text(node) > page.text(area.start, node) || page.firstInside(node, Sign.code)) break
    if (page.links(node) >= MIN_LINKS) footer = node
  }
  return footer
}
