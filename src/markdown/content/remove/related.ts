import { BLOCK, HEADING } from '../../html/elements.ts'
import { nextSibling, oncePerNode } from '../../html/search.ts'
import type { Node } from '../../html/tree.ts'
import { countPrices, isTeaser, leadsWithinSite, linksOf, OWN_LIST } from '../evidence/cards.ts'
import { type ContentArea, mayRemove, withCaption } from '../evidence/content-area.ts'
import type { PageAnalysis } from '../evidence/page-analysis.ts'
import { Sign } from '../evidence/signs.ts'

const THINGS = '(?:posts?|articles?|stories|reads|news|blogs?|threads|topics|discussions|products|items|content)'
/** Headings that announce other pages whatever the type of this one. */
const OFFERS = new RegExp(
  `^(?:(?:\\w+ )?(?:related|similar|suggested|recommended|trending) (?:\\w+ )?${THINGS}|you (?:may|might|could) (?:also )?(?:like|enjoy|be interested)|(?:customers|people) (?:also|who|frequently)|frequently bought|recently viewed|recommended for you|(?:more )?from (?:our|the) blog)\\b`,
  'i',
)
/** Headings that do so under an article or a thread, and may be the content of another page. */
const OFFERS_AFTER_TEXT = new RegExp(
  `^(?:(?:\\w+ )?(?:recent|latest|popular|more|other|featured|top) (?:\\w+ )?${THINGS}\\b|(?:related|recommended|popular|trending|latest|archives?|categories)\\W*$|(?:read|explore|discover) (?:more|next)\\b|keep reading|up next|more (?:from|in|on|like)\\b|most (?:read|popular))`,
  'i',
)
const MAX_HEADING = 70
const MAX_CAPTION = 100
/** A teaser has at most this much text for each of its links. */
const MAX_PROSE_PER_LINK = 300
const MIN_CONTENT = 300
const MIN_ARTICLE = 1500
const LONG_LIST = 32
const MAX_ROWS = 3

const isText = ({ type }: ContentArea): boolean => type === 'article' || type === 'forum'

/** Whether a stretch of the page is small beside the content, and comes after some of it. */
function isAside(page: PageAnalysis, area: ContentArea, from: Node, to: Node): boolean {
  const before = page.prose(Math.max(area.start, area.title), from)
  return from > area.title && before >= MIN_CONTENT && page.sentences(from, to) < 2 * before
}

/** Whether a node is a list of other pages of the site, and no part of the text. */
function listsPages(page: PageAnalysis, area: ContentArea, node: Node): boolean {
  if (page.links(node) === 0 || page.firstInside(node, Sign.code)) return false
  const targets = linksOf(page, node).filter((link) => leadsWithinSite(page, link, area.host))
  if (targets.length < page.links(node) / 2 || page.sentences(node) > MAX_PROSE_PER_LINK * targets.length) return false
  const hasCards = page.count(node, Sign.image) + page.count(node, Sign.date) + page.count(node, Sign.heading) > 2
  // A manual's plain list of related pages is its author's advice.
  return hasCards || (isText(area) && page.sentences(node) < page.text(node) / 2)
}

/** Drops what a name or a heading announces as related posts or products. */
export function dropRelated(page: PageAnalysis, area: ContentArea): void {
  const { tree } = page
  if (area.type === 'documentation') return
  for (const node of page.keptWith(Sign.related)) {
    if (!mayRemove(page, area, node) || tree.is(node, HEADING) || !isAside(page, area, node, tree.end(node))) continue
    const isAnnounced = OFFERS.test(page.keptText(node, MAX_HEADING)) && page.count(node, Sign.image) > 1
    if (isAnnounced || (page.links(node) > 1 && listsPages(page, area, node)))
      page.drop(withCaption(page, area, node, 0))
  }

  let weighedEnd = 0
  for (const heading of page.keptWith(Sign.heading, Sign.title)) {
    if (heading < weighedEnd) continue
    if (page.text(heading) > MAX_HEADING || page.text(heading) === 0 || !mayRemove(page, area, heading)) continue
    const text = page.keptText(heading)
    const followsText = isText(area) || (tree.name(area.body) === 'article' && heading >= tree.end(area.body))
    if (!OFFERS.test(text) && !(followsText && OFFERS_AFTER_TEXT.test(text))) continue
    const caption = withCaption(page, area, heading, 30)
    const list = listAfter(page, area, caption)
    if (list.length === 0) continue
    const end = tree.end(list.at(-1) as Node)
    if (isAside(page, area, caption, end)) for (const node of [caption, ...list]) page.drop(node)
    // Each heading in a long list that stays would read the rest of it again.
    else if (list.length > LONG_LIST) weighedEnd = end
  }
}

/** The siblings after a heading that list other pages, up to the first that does not. */
function listAfter(page: PageAnalysis, area: ContentArea, caption: Node): Node[] {
  const { tree } = page
  const list: Node[] = []
  let found = 0
  for (let node = nextSibling(tree, caption), misses = 0; node && misses < 3; node = nextSibling(tree, node)) {
    if (tree.is(node, HEADING) && page.links(node) === 0) break
    list.push(node)
    if (listsPages(page, area, node) || isTeaser(page, node, area.host)) found = list.length
    else if (page.text(node) > MAX_CAPTION) break
    else misses++
  }
  return list.slice(0, found)
}

/** Drops rows of teasers that have no telling name, where they follow a long article or a product. */
export function dropTrailingTeasers(page: PageAnalysis, area: ContentArea): void {
  const { tree } = page
  const isProduct = area.type === 'product'
  if (area.type !== 'article' && !isProduct) return
  const first = Math.max(area.start, area.title)
  const holdsParagraphs = oncePerNode((parent) => {
    let sentences = 0
    for (let node = parent + 1; node < tree.end(parent); node = tree.end(node)) {
      if (tree.name(node) === 'p') sentences += page.sentences(node)
    }
    return sentences > MIN_CONTENT
  })

  const boxes: Node[] = []
  for (let node = first + 1; node < area.end; node++) {
    if (page.has(node, Sign.comments) || page.has(node, Sign.comment)) {
      if (!tree.contains(node, area.body)) node = tree.end(node) - 1
      continue
    }
    const before = page.sentences(first, node)
    if (
      before < (isProduct ? MIN_CONTENT : MIN_ARTICLE) ||
      page.links(node) < 2 ||
      !page.isKept(node) ||
      !tree.is(node, BLOCK)
    )
      continue
    if (page.text(node) > before || page.sentences(tree.end(node), area.end) > before / 2) continue
    if (!isTeaserRow(page, node, area.host) || (isProduct && !isUpsell(page, node))) continue
    const box = withCaption(page, area, node, MAX_CAPTION)
    const isOwn = holdsParagraphs(tree.parent(box)) || OWN_LIST.test(page.keptText(box, MAX_HEADING))
    if (!isOwn && mayRemove(page, area, box)) boxes.push(box)
    node = tree.end(node) - 1
  }
  // A page that is made of such rows is a listing, whatever it calls itself.
  if (isProduct || boxes.length <= MAX_ROWS) for (const box of boxes) page.drop(box)
}

/** Cards without a price tell of the product itself, and cards with a choice to make are its options. */
function isUpsell(page: PageAnalysis, row: Node): boolean {
  const isChoice = (field: Node): boolean => page.tree.attribute(field, 'type') === 'radio'
  return countPrices(page, row, 2) >= 2 && !page.inside(row, Sign.field).some(isChoice)
}

function isTeaserRow(page: PageAnalysis, row: Node, host: string): boolean {
  const { tree } = page
  if (['table', 'tbody', 'tr'].includes(tree.name(row))) return false
  let count = 0
  let text = 0
  for (let child = row + 1; child < tree.end(row); child = tree.end(child)) {
    if (page.text(child) > 0.7 * page.text(row) || !isTeaser(page, child, host)) continue
    count++
    text += page.text(child)
  }
  return count >= 2 && page.text(row) - text < MAX_CAPTION
}
