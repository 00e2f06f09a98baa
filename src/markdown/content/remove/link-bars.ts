import { BLOCK, HEADING } from '../../html/elements.ts'
import { TEXT } from '../../html/names.ts'
import { closest, find, textOf } from '../../html/search.ts'
import type { Node } from '../../html/tree.ts'
import type { ContentArea } from '../evidence/content-area.ts'
import type { PageAnalysis } from '../evidence/page-analysis.ts'
import { Sign } from '../evidence/signs.ts'
import { leadsAway } from '../evidence/title.ts'

const STEP =
  /^[\W\s]*(?:Prev|Previous|Next)(?: (?:[Pp]age|[Pp]ost|[Aa]rticle|[Cc]hapter|[Ss]ection|[Tt]opic))?(?:\s*:.*|[^\w(]*)$/
const ONLY_STEPS = /^(?:[^\p{L}]|next|previous|prev|up|top|home|page|of|contents|index)*$/iu
const TOOL =
  /^(?:(?:skip|jump) to (?:main )?(?:content|navigation|search)|edit (?:this )?page(?: on \w+)?|edit on git\w+|view source of this page|show source|back to top)$/i
const MAX_BAR = 300
const MIN_PICTURES = 10
const MIN_PHRASE = 18
/** A page's body must have this much prose before lists of links beside it are taken for menus. */
const MIN_BODY = 200

/** Drops navigation that has no landmark and no telling name, by what its links say and where they stand. */
export function dropLinkBars(page: PageAnalysis, area: ContentArea): void {
  const { tree } = page
  const first = area.roots[0] as Node
  const last = tree.end(area.roots.at(-1) as Node)
  for (const link of page.keptWith(Sign.link)) {
    if (link < first || link >= last) continue
    const isAtEdge = link < area.title || page.prose(first, link) < 40 || page.prose(link, last) < MAX_BAR
    const rel = tree.attribute(link, 'rel')
    if (rel && /^(?:prev|next)/i.test(rel)) dropSteps(page, link)
    else if (!isAtEdge || page.text(link) > MAX_BAR / 2) continue
    else if (TOOL.test(nameOf(page, link))) page.drop(link)
    else if (isStep(page, link)) dropSteps(page, link)
    else if (page.prose(link, last) === 0 && isStepCard(page, link)) page.drop(link)
  }
  if (!area.hasMain) dropMenus(page, area, 0)
}

function nameOf({ tree }: PageAnalysis, link: Node): string {
  return textOf(tree, link) || (tree.attribute(link, 'aria-label') ?? tree.attribute(link, 'title') ?? '')
}

function isStep({ tree }: PageAnalysis, link: Node): boolean {
  const text = find(tree, link, (node) => tree.type(node) === TEXT && /\w/.test(tree.text(node)))
  const label = text ? textOf(tree, text) : (tree.attribute(link + 1, 'alt') ?? '')
  return STEP.test(label) && tree.name(tree.parent(text)) !== 'code' && !tree.attribute(link, 'href')?.includes('#')
}

/** Fumadocs ends a page with one or two cards, each an arrow and then the title of the page before or after. */
function isStepCard(page: PageAnalysis, link: Node): boolean {
  const { tree } = page
  const arrow = page.firstInside(link, Sign.drawing)
  const row = tree.parent(link)
  if (!arrow || page.text(link, arrow) > 0 || page.links(row) > 2 || page.prose(row) > 0) return false
  return /\bchevron-(?:left|right)\b/.test(tree.classes(arrow)) && tree.parent(arrow) !== link
}

/** Drops the bar around a link to the previous or next page, unless the link is in a sentence. */
function dropSteps(page: PageAnalysis, link: Node): void {
  const { tree } = page
  let bar = closest(tree, link, (outer) => tree.is(outer, BLOCK))
  if (tree.name(bar) === 'td' || tree.name(bar) === 'li') bar = tree.parent(bar)
  if (tree.is(bar, HEADING)) return
  const isTooBig = page.text(bar) > MAX_BAR || tree.end(bar) - bar > MAX_BAR
  if (!bar || isTooBig || find(tree, bar, (node) => tree.is(node, HEADING))) {
    if (tree.parent(link) === bar && /^(?:body|main|article)$/.test(tree.name(bar))) page.drop(link)
    return
  }
  const isWording = (node: Node): boolean =>
    page.prose(node) > 0 && tree.isText(node) && !ONLY_STEPS.test(tree.text(node))
  if (!find(tree, bar, isWording)) page.drop(bar)
}

/** Drops runs of links above the title, and beside the body on a page that has one. */
function dropMenus(page: PageAnalysis, area: ContentArea, parent: Node): void {
  const { tree } = page
  const { title, body } = area
  const hasBody = body !== 0 && page.prose(body) > MIN_BODY
  const titleLeads = title !== 0 && page.prose(0, title) < page.prose(title, tree.size)
  for (let node = parent + 1; node < tree.end(parent); node = tree.end(node)) {
    if (node < title && tree.name(node) === 'h1' && leadsAway(page, node)) page.drop(node)
    if (page.links(node) === 0 || node === title) continue
    const holdsContent = tree.contains(node, title) || tree.contains(node, body) || tree.name(node) === 'article'
    const isAbove = titleLeads && node < title
    const isBeside = hasBody && !tree.contains(body, node) && (tree.name(node) === 'td' || node < body)
    const isUnderTitle = title !== 0 && node > title && tree.name(node) !== 'td'
    if (holdsContent) {
      if (tree.name(node) !== 'article') dropMenus(page, area, node)
    } else if (!isAbove && !isBeside) continue
    else if (isShowcase(page, node) || (isUnderTitle && page.text(node) > page.prose(body) / 2)) continue
    else if (mayBeListing(page, node, title)) continue
    else if (isAbove && page.has(node, Sign.anyHeader) && page.links(node) > 2 && !page.has(node, Sign.hero))
      page.drop(node)
    else if (page.links(node) > 2 && page.prose(node) <= 0.3 * page.text(node) + 3 * page.links(node)) page.drop(node)
    else dropMenus(page, area, node)
  }
}

/** Without an `<h1>`, what was taken for the title may be a heading under the page's own long list with pictures. */
function mayBeListing(page: PageAnalysis, node: Node, title: Node): boolean {
  const hasPictures = page.count(node, Sign.image) >= MIN_PICTURES
  return page.tree.name(title) !== 'h1' && hasPictures && page.text(node) > page.text(0) / 4
}

/** One titled list whose links are phrases, such as products' names, where a menu has a word or two. */
function isShowcase(page: PageAnalysis, node: Node): boolean {
  const heading = page.firstInside(node, Sign.heading)
  if (!heading || page.text(node, heading) > 0 || page.links(heading) > 0 || page.tree.name(node) === 'td') return false
  return page.text(node) - page.prose(node) > MIN_PHRASE * page.links(node) && !page.firstInside(node, Sign.navigation)
}
