import { TEXT } from '../../html/names.ts'
import { find } from '../../html/search.ts'
import type { Node } from '../../html/tree.ts'
import type { PageAnalysis } from './page-analysis.ts'
import { Sign } from './signs.ts'

const HOST = /^(?:https?:)?\/\/(?:www\.)?([^/?#:]+)/i
const PRICE = /\p{Sc}\s?\d|\d\s?\p{Sc}/u
/** Headings under which an author lists what belongs to the text. */
export const OWN_LIST =
  /^(?:next steps|what.s next|see also|further reading|references|(?:article )?sources|(?:foot)?notes|downloads?|attachments|faqs?\b|frequently asked)/i
const MIN_CARD = 15
const MIN_DESCRIPTION = 25
const MAX_CARD = 700
const MAX_CARD_LINKS = 12

/** A URL's host without `www.`, or '' for a relative one. */
export const hostOf = (url: string): string => HOST.exec(url)?.[1]?.toLowerCase() ?? ''

/** Whether a link leads to another page of the site. Where the site's host is not known, only a relative one does. */
export function leadsWithinSite(page: PageAnalysis, link: Node, host: string): boolean {
  const href = page.tree.attribute(link, 'href')
  if (!href || /^(?:#|mailto:|tel:|javascript:)/.test(href)) return false
  const target = hostOf(href)
  return target === '' || target === host
}

/** The links in a node, with itself if it is one. */
export function linksOf(page: PageAnalysis, node: Node): Node[] {
  return page.has(node, Sign.link) ? [node] : page.inside(node, Sign.link)
}

/** A small block that presents another page of the site, with a picture or a date. */
export function isTeaser(page: PageAnalysis, node: Node, host: string): boolean {
  const links = page.links(node)
  if (links === 0 || links > MAX_CARD_LINKS || page.text(node) < MIN_CARD || page.text(node) > MAX_CARD) return false
  if (page.count(node, Sign.image) + page.count(node, Sign.date) === 0 || page.firstInside(node, Sign.code))
    return false
  return linksOf(page, node).some((link) => leadsWithinSite(page, link, host))
}

/** Whether a list of links shows goods: most have a price, or many have a picture. A menu has neither. */
export function isCatalogue(page: PageAnalysis, node: Node): boolean {
  const links = page.links(node)
  const images = page.count(node, Sign.image)
  if (images >= 6 && images >= links / 3) return true
  const prices = countPrices(page, node, links + 1)
  return prices >= 3 && prices >= links / 4
}

/** Whether a node holds cards that each have a title and a description. A menu's links have only names. */
export function holdsDescribedCards(page: PageAnalysis, node: Node): boolean {
  const { tree } = page
  const isDescribed = (link: Node): boolean => {
    // A card is the link itself, or the widest element around it that has no other link.
    let card = link
    while (tree.parent(card) > node && page.links(tree.parent(card)) === 1) card = tree.parent(card)
    const title = find(tree, card, (inner) => tree.type(inner) === TEXT && page.text(inner) > 0)
    const isDescription = (inner: Node): boolean =>
      inner > title && tree.type(inner) === TEXT && page.text(inner) >= MIN_DESCRIPTION
    return find(tree, card, isDescription) !== 0
  }
  const links = page.inside(node, Sign.link).filter((link) => page.links(link) === 1)
  // Two cards are often the pages before and after, under the labels "Previous" and "Next".
  const enough = page.count(node, Sign.heading) > 1 ? 2 : 3
  return links.filter(isDescribed).length >= Math.max(enough, links.length / 2)
}

/** How many texts in a node have a price, counted up to `limit`. */
export function countPrices({ tree }: PageAnalysis, node: Node, limit: number): number {
  let prices = 0
  find(tree, node, (inner) => tree.type(inner) === TEXT && PRICE.test(tree.text(inner)) && ++prices >= limit)
  return prices
}
