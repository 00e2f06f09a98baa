import { BLOCK, HEADING } from '../../html/elements.ts'
import { TEXT } from '../../html/names.ts'
import { closest, find, previousSibling, textOf } from '../../html/search.ts'
import type { Node } from '../../html/tree.ts'
import { holdsDescribedCards, isCatalogue } from '../evidence/cards.ts'
import type { ContentArea } from '../evidence/content-area.ts'
import type { PageAnalysis } from '../evidence/page-analysis.ts'
import { FRAME_SIGNS, Sign } from '../evidence/signs.ts'
import { Role } from '../plan.ts'

/** A bar may have this much text besides its links, such as the names of the pages before and after. */
const BAR_PROSE = 250
const MANY_LINKS = 8
const PROMPT_TEXT = 1500
const COPYRIGHT = /©|\(c\) \d{4}|copyright|all rights reserved/i
const CONSENT = /\b(?:we|(?:web)?site) uses? .{0,30}cookies|\baccept\b/i

/** Where an element stands on its page. */
interface Place {
  isBeforeTitle: boolean
  /** Beside the part that has the prose. */
  isOutside: boolean
  /** After the title, in an article or a section, or among paragraphs. */
  isInText: boolean
  /** In a `<main>` or an `<article>`, whose headers, footers and asides are their own. */
  isOwned: boolean
}

type Test = (page: PageAnalysis, node: Node, place: Place) => boolean

const isLandmark = ({ tree }: PageAnalysis, node: Node): boolean =>
  ['nav', 'aside', 'header', 'footer'].includes(tree.name(node)) || tree.hasAttribute(node, 'role')
const isBar = (page: PageAnalysis, node: Node): boolean =>
  page.isMostlyLinks(node) || (page.links(node) > 0 && page.prose(node) < BAR_PROSE)

const isNavigation: Test = (page, node, { isInText, isOwned, isBeforeTitle, isOutside }) => {
  if (isInText && page.has(node, Sign.tableOfContents)) return false
  if (isOwned && !isBeforeTitle && !isOutside && isTheContent(page, node)) return false
  if (isOwned && !isBeforeTitle && !isLandmark(page, node) && isCatalogue(page, node)) return false
  const mayBeContent = !isBeforeTitle && !isOutside && (isOwned || isInText || !isLandmark(page, node))
  if (mayBeContent && holdsDescribedCards(page, node)) return false
  if (isLandmark(page, node)) return !(isInText && page.prose(node) > BAR_PROSE && !page.isMostlyLinks(node))
  return isInText && isOwned
    ? page.isMostlyLinks(node)
    : isBar(page, node) || (isBeforeTitle && page.prose(node) < BAR_PROSE)
}

const isSidebar: Test = (page, node, { isInText, isOwned, isBeforeTitle, isOutside }) => {
  if (isInText || page.hasAny(node, [Sign.callout, Sign.footnote])) return false
  if (isOwned)
    return page.isMostlyLinks(node) && page.links(node) > 2 && (isLandmark(page, node) || !isCatalogue(page, node))
  return isOutside || isBeforeTitle || isLandmark(page, node) || page.isMostlyLinks(node)
}

const isHeader: Test = (page, node, { isOwned, isBeforeTitle, isOutside }) =>
  !isOwned && (isBeforeTitle || (isLandmark(page, node) && (isOutside || isMenu(page, node))))

const isFooter: Test = (page, node, { isOwned, isOutside }) => {
  const { tree } = page
  const isQuoted = closest(tree, node, (outer) => ['article', 'blockquote', 'figure', 'li'].includes(tree.name(outer)))
  if (isQuoted || page.firstInside(node, Sign.footnote)) return false
  if (isOwned) return tree.attribute(node, 'role') === 'contentinfo' || COPYRIGHT.test(textOf(tree, node))
  const isLast = page.prose(tree.end(node), tree.size) < BAR_PROSE
  if (isLandmark(page, node)) return isLast || tree.name(tree.parent(node)) !== 'section'
  const isAfterText = page.sentences(tree.end(node), tree.size) < page.sentences(0, node) / 10
  return isOutside || isLast || (isAfterText && page.links(node) > MANY_LINKS)
}

const isPrompt: Test = (page, node, { isInText }) => {
  const { tree } = page
  if (page.text(node) > PROMPT_TEXT || find(tree, node, (inner) => ['pre', 'table'].includes(tree.name(inner))))
    return false
  if (find(tree, node, (inner) => page.has(inner, Sign.button) || tree.name(inner) === 'input')) return true
  const name = `${tree.attribute(node, 'id')} ${tree.attribute(node, 'class')}`
  return /banner|notice|popup|\bbar\b/i.test(name) || (!isInText && CONSENT.test(textOf(tree, node)))
}

const listsOptions = (page: PageAnalysis, node: Node): boolean =>
  page.tree.attribute(node, 'role') === 'listbox' &&
  (page.has(node, Sign.options) || /size|colou?r|variant/i.test(page.tree.attribute(node, 'aria-label') ?? ''))

/** What it takes, besides the sign, for an element to be left out. */
const TESTS: readonly (readonly [sign: number, test: Test])[] = [
  [Sign.widget, (page, node) => !listsOptions(page, node)],
  [Sign.pageLinks, (page, node) => isBar(page, node) || page.text(node) < 60],
  [Sign.navigation, isNavigation],
  [Sign.menu, (page, node, place) => (place.isBeforeTitle || place.isOutside) && page.isMostlyLinks(node)],
  [Sign.tableOfContents, (page, node, place) => (place.isBeforeTitle || place.isOutside) && leadsWithin(page, node)],
  [Sign.sidebar, isSidebar],
  [Sign.header, isHeader],
  [Sign.footer, isFooter],
  [Sign.prompt, isPrompt],
]

/** Drops the site around a page: menus, sidebars, headers, footers and banners. */
export function dropFrame(page: PageAnalysis, area: ContentArea): void {
  const { tree } = page
  const first = area.roots[0] as Node
  const last = tree.end(area.roots.at(-1) as Node)
  for (const node of page.keptWith(...FRAME_SIGNS)) {
    if (node <= first || node >= last || !page.isKept(node) || !canBeFrame(page, node, area)) continue
    const place = placeOf(page, node, area)
    if (isSectionOfText(page, node, place)) continue
    if (!TESTS.some(([sign, test]) => page.has(node, sign) && test(page, node, place))) continue
    page.drop(node)
  }
}

function canBeFrame(page: PageAnalysis, node: Node, { title, body }: ContentArea): boolean {
  const { tree } = page
  if (page.roles[node] !== Role.none) return false
  if (tree.contains(node, title) || tree.contains(node, body) || page.has(node, Sign.main)) return false
  if (tree.is(node, HEADING) || ['body', 'html', 'dt', 'dd', 'pre'].includes(tree.name(node))) return false
  // In a sentence, a class such as `menu` describes a word.
  const isInline = !tree.is(node, BLOCK) && !tree.name(node).includes('-')
  if (isInline && !page.hasAny(node, [Sign.pageLinks, Sign.widget])) return false
  return page.prose(node) < BAR_PROSE || page.prose(node) < page.prose(0) / 2 || (title !== 0 && isLandmark(page, node))
}

function placeOf(page: PageAnalysis, node: Node, { title, body, hasMain }: ContentArea): Place {
  const { tree } = page
  const article = closest(tree, node, (outer) => tree.name(outer) === 'article')
  const isBeforeTitle = title ? node < title : page.prose(0, node) < 40
  const isOutside = body !== 0 && !tree.contains(body, node) && !article
  const parent = tree.parent(node)
  const isAmongText =
    article !== 0 ||
    tree.name(parent) === 'section' ||
    (tree.name(parent) !== 'body' && (parent === tree.parent(title) || tree.name(previousSibling(tree, node)) === 'p'))
  return {
    isBeforeTitle,
    isOutside,
    isInText: isAmongText && !isBeforeTitle && !isOutside,
    isOwned: hasMain || article !== 0,
  }
}

/** On a page that is an index, the list of links is the content. */
function isTheContent(page: PageAnalysis, node: Node): boolean {
  const owner = closest(page.tree, node, (outer) => page.has(outer, Sign.main) || page.tree.name(outer) === 'article')
  return page.links(node) > 2 && page.text(node) > page.text(owner) / 2
}

function isMenu(page: PageAnalysis, node: Node): boolean {
  return page.isMostlyLinks(node) && !find(page.tree, node, (inner) => page.tree.is(inner, HEADING))
}

/** A section about pagination or footers has a telling id too. It also has a heading and prose. */
function isSectionOfText(page: PageAnalysis, node: Node, { isBeforeTitle, isOutside }: Place): boolean {
  const { tree } = page
  if (isBeforeTitle || isOutside || isLandmark(page, node) || page.hasAny(node, [Sign.prompt, Sign.widget]))
    return false
  const first = find(tree, node, (inner) => tree.type(inner) === TEXT || tree.is(inner, HEADING))
  return tree.is(first, HEADING) && !page.isMostlyLinks(node) && !COPYRIGHT.test(textOf(tree, node))
}

/** Whether a node is a list of links to places on this page. */
function leadsWithin(page: PageAnalysis, node: Node): boolean {
  const { tree } = page
  const leaves = (inner: Node): boolean => tree.name(inner) === 'a' && !tree.attribute(inner, 'href')?.includes('#')
  return (page.isMostlyLinks(node) || page.text(node) < 40) && !find(tree, node, leaves)
}
