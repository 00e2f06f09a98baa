import { BLOCK } from '../../html/elements.ts'
import { find, nextSibling } from '../../html/search.ts'
import type { Node } from '../../html/tree.ts'
import { OWN_LIST } from '../evidence/cards.ts'
import { type ContentArea, mayRemove } from '../evidence/content-area.ts'
import type { PageAnalysis } from '../evidence/page-analysis.ts'
import { Sign } from '../evidence/signs.ts'
import { Role } from '../plan.ts'

/** A shorter text may be only the introduction to what follows it. */
const MIN_ARTICLE = 1500
/** With more than this in sentences, for each link, a block is a text of its own. */
const MAX_SENTENCES_PER_LINK = 250
const MAX_BIOGRAPHY = 2000
const MAX_HEADING = 70
const TEXT_SIGNS = [Sign.footnote, Sign.code, Sign.callout, Sign.comments, Sign.comment, Sign.math]

/** Drops the boxes of links that follow the element which holds a long article. Prose, notes and data stay. */
export function dropAfterArticle(page: PageAnalysis, area: ContentArea): void {
  const { tree } = page
  const { body, title } = area
  if (area.type !== 'article' || !body || tree.end(body) < title || page.sentences(body) < MIN_ARTICLE) return

  function weigh(node: Node): void {
    if (page.text(node) === 0 || !mayRemove(page, area, node) || page.roles[node] !== Role.none) return
    if (!tree.is(node, BLOCK) && !tree.name(node).includes('-')) return
    const controls = page.links(node) + page.count(node, Sign.button) + page.count(node, Sign.field)
    if (controls === 0 || isPartOfText(page, node, body)) return
    const isMixed = TEXT_SIGNS.some((sign) => page.firstInside(node, sign)) || holdsData(page, node)
    if (!isMixed && page.sentences(node) <= MAX_SENTENCES_PER_LINK * Math.min(controls, 8)) page.drop(node)
    else if (isMixed || controls > 8)
      for (let child = node + 1; child < tree.end(node); child = tree.end(child)) weigh(child)
  }

  for (let inner = body; inner > area.start; inner = tree.parent(inner)) {
    for (let node = nextSibling(tree, inner); node; node = nextSibling(tree, node)) {
      if (page.has(node, Sign.heading) && OWN_LIST.test(page.keptText(node, MAX_HEADING))) break
      weigh(node)
    }
  }
}

function isPartOfText(page: PageAnalysis, node: Node, body: Node): boolean {
  const { tree } = page
  if (page.hasAny(node, TEXT_SIGNS) || ['p', 'table', 'details', 'dl', 'figure'].includes(tree.name(node))) return true
  if (tree.type(node) === tree.type(body) && tree.classes(node) === tree.classes(body)) return true
  // Who wrote it and when is not said anywhere else on some pages.
  if (page.count(node, Sign.date) > 0 && page.text(node) < 2 * MAX_HEADING) return true
  return OWN_LIST.test(page.keptText(node, MAX_HEADING))
}

function holdsData({ tree }: PageAnalysis, node: Node): boolean {
  return find(tree, node, (inner) => ['table', 'details', 'dl'].includes(tree.name(inner))) !== 0
}

/** Drops the paragraphs about an article's author, which each of their articles repeats. The name stays. */
export function dropBiographies(page: PageAnalysis, area: ContentArea): void {
  const { tree } = page
  if (area.type !== 'article') return
  for (const box of page.keptWith(Sign.biography)) {
    if (!mayRemove(page, area, box) || page.text(box) > MAX_BIOGRAPHY) continue
    if (page.sentences(area.start, area.end) < 4 * page.sentences(box)) continue
    for (let node = box; node < tree.end(box); node++) {
      const isParagraph = tree.is(node, BLOCK) && page.sentences(node) > 0
      if (isParagraph && !find(tree, node, (inner) => tree.is(inner, BLOCK))) page.drop(node)
    }
  }
}
