import { BLOCK } from '../../html/elements.ts'
import { closest } from '../../html/search.ts'
import type { Node } from '../../html/tree.ts'
import { type ContentArea, mayRemove, withCaption } from '../evidence/content-area.ts'
import type { PageAnalysis } from '../evidence/page-analysis.ts'
import { Sign } from '../evidence/signs.ts'

const NOTICE = 'Readers’ comments are left out.'
const COUNT = /^[1-9]\d* (?:comments?|responses?|repl(?:y|ies)|thoughts?)(?:$| (?:on|to) )|^comments \([1-9]\d*\)$/i
/** With less text than this above them, the comments are what the page is for. */
const MIN_ARTICLE = 300
const LONG_POST = 3000
const MIN_DISCUSSION = 1500
const MIN_COMMENT = 15
const MAX_CAPTION = 60

/** The parts of a page that hold readers' comments on its article. */
function findComments(page: PageAnalysis, area: ContentArea): Node[] {
  if (area.type === 'forum' || area.type === 'product') return []
  const found: Node[] = []
  for (const node of page.keptWith(Sign.comments)) {
    const last = found.at(-1)
    if ((last && page.tree.contains(last, node)) || !mayRemove(page, area, node)) continue
    const above = page.sentences(Math.max(area.start, area.title), node)
    const below = page.sentences(page.tree.end(node), area.end)
    if (!holdsComment(page, node)) continue
    if (found.length === 0 && isDiscussion(page, area, node, above)) return []
    if (above >= MIN_ARTICLE && above > below / 2) found.push(node)
  }
  return found
}

/** On a site for links and short posts, people come for the replies. */
function isDiscussion(page: PageAnalysis, { type }: ContentArea, comments: Node, above: number): boolean {
  const replies = page.sentences(comments)
  if (above < MIN_ARTICLE) return replies > MIN_ARTICLE
  return type !== 'article' && above < LONG_POST && replies > Math.max(MIN_DISCUSSION, 0.7 * above)
}

/** A manual's section on comments in code has the same name, but no block in it is called a comment. */
function holdsComment(page: PageAnalysis, section: Node): boolean {
  const { tree } = page
  const isComment = (node: Node): boolean =>
    tree.is(node, BLOCK) &&
    page.prose(node) >= MIN_COMMENT &&
    (tree.name(node) === 'li' ||
      page.count(node, Sign.link) + page.count(node, Sign.date) + page.count(node, Sign.image) > 0) &&
    !page.has(node, Sign.replyForm) &&
    !closest(
      tree,
      node,
      (outer) => [Sign.code, Sign.replyForm, Sign.form].some((sign) => page.has(outer, sign)) && outer > section,
    )
  const heading = page.firstInside(section, Sign.heading)
  return (
    (heading !== 0 && COUNT.test(page.keptText(heading, MAX_CAPTION))) ||
    page.inside(section, Sign.comment).some(isComment)
  )
}

/** Leaves one line in place of readers' comments. */
export function dropComments(page: PageAnalysis, area: ContentArea): void {
  findComments(page, area).forEach((node, index) => {
    page.drop(withCaption(page, area, node, MAX_CAPTION), index === 0 ? NOTICE : undefined)
  })
}
