import { BLOCK, HEADING } from '../../html/elements.ts'
import { TEXT } from '../../html/names.ts'
import { find, nextSibling, previousSibling } from '../../html/search.ts'
import type { Node } from '../../html/tree.ts'
import type { PageAnalysis } from '../evidence/page-analysis.ts'
import { Sign } from '../evidence/signs.ts'
import { Role } from '../plan.ts'

const READ_MORE = /^\W*(?:(?:read|learn|see|view) more|continue reading|read (?:the )?(?:article|post|story))\W*$/i
/** How many other links, such as an author's and a category's, may stand between two links of one card. */
const MAX_BETWEEN = 3
const MAX_BEFORE = 6
const MAX_CARD = 600

/** Leaves a card one link, on its title, where its picture, title and price each have one or all stand in one. */
export function linkCardsOnce(page: PageAnalysis): void {
  const { tree } = page
  const links = page.keptWith(Sign.link).filter((link) => page.roles[link] === Role.none)
  const hrefOf = (link: Node): string => tree.attribute(link, 'href') ?? ''
  const isPicture = (link: Node): boolean => page.text(link) === 0 && page.firstInside(link, Sign.image) !== 0
  const isTitle = (link: Node): boolean =>
    tree.is(tree.parent(link), HEADING) || page.firstInside(link, Sign.heading) !== 0

  links.forEach((first, index) => {
    if (page.roles[first] !== Role.none || !page.isKept(first) || !(isPicture(first) || isTitle(first))) return
    const href = hrefOf(first)
    if (!href || href.startsWith('#')) return
    const card = [first]
    // A link that covers the whole card may repeat the title, for screen readers.
    const isCover = (link: Node): boolean => hrefOf(link) === href && readAlike(page, link, first)
    if (isTitle(first)) card.push(...links.slice(Math.max(0, index - MAX_BEFORE), index).filter(isCover))
    for (let next = index + 1, between = 0; next < links.length && between <= MAX_BETWEEN && card.length < 8; next++) {
      const link = links[next] as Node
      if (page.text(first, link) > MAX_CARD) break
      if (hrefOf(link) === href && !isInSentence(page, link)) card.push(link)
      else between++
    }
    const isReadMore = (link: Node): boolean => page.text(link) < 30 && READ_MORE.test(page.keptText(link))
    const best =
      card.find((link) => isTitle(link) && page.text(link) > 0) ??
      card.find((link) => page.text(link) > 2 && !isReadMore(link))
    if (!best) return
    for (const link of card) {
      if (link === best) continue
      if (isReadMore(link) || readAlike(page, link, best)) page.drop(link)
      else page.assign(link, Role.unlinked)
    }
  })

  for (const link of links) if (tree.end(link) > link + 3 && page.roles[link] === Role.none) moveToTitle(page, link)
}

/** Whether a link only repeats a title that is close by, and is no heading, entry of a list or part of a sentence. */
function readAlike(page: PageAnalysis, link: Node, title: Node): boolean {
  const { tree } = page
  if (page.text(link) === 0 || page.text(link) !== page.text(title) || page.firstInside(link, Sign.image)) return false
  if (page.text(Math.min(link, title), Math.max(link, title)) > MAX_CARD || tree.is(tree.parent(link), HEADING))
    return false
  return (
    tree.name(tree.parent(link)) !== 'li' && !isInSentence(page, link) && page.keptText(link) === page.keptText(title)
  )
}

function isInSentence({ tree }: PageAnalysis, link: Node): boolean {
  return tree.type(previousSibling(tree, link)) === TEXT || tree.type(nextSibling(tree, link)) === TEXT
}

/** Markdown has no link around blocks, so the link goes on the card's heading, or else on its first text. */
function moveToTitle(page: PageAnalysis, link: Node): void {
  const { tree } = page
  const href = tree.attribute(link, 'href')
  if (!href || href.startsWith('#') || page.text(link) === 0 || !find(tree, link, (node) => tree.is(node, BLOCK)))
    return
  if (page.firstInside(link, Sign.code) || page.links(link) > 1) return
  const hasText = (node: Node): boolean => page.text(node) > 0 && page.isKept(node)
  let title =
    page.inside(link, Sign.heading).find(hasText) ??
    page.inside(link, Sign.title).find((node) => hasText(node) && /title|heading/i.test(tree.classes(node)))
  title ??= tree.parent(find(tree, link, (node) => tree.type(node) === TEXT && hasText(node)))
  while (title > link && !tree.is(title, BLOCK) && page.text(tree.parent(title)) < page.text(link))
    title = tree.parent(title)
  const canCarry = tree.is(title, HEADING) || ['div', 'p', 'span', 'strong', 'figcaption'].includes(tree.name(title))
  if (title <= link || !canCarry || page.roles[title] !== Role.none) return
  for (let outer = tree.parent(title); outer > link; outer = tree.parent(outer))
    if (page.roles[outer] === Role.math) return
  page.assign(link, Role.unlinked)
  page.assign(title, Role.linked, href)
}
