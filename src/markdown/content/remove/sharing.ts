import { TEXT } from '../../html/names.ts'
import { nextSibling, previousSibling, textOf } from '../../html/search.ts'
import type { Node } from '../../html/tree.ts'
import { type ContentArea, mayRemove } from '../evidence/content-area.ts'
import type { PageAnalysis } from '../evidence/page-analysis.ts'
import { Sign } from '../evidence/signs.ts'

/** How social networks and mail programs are handed a page's address. */
const SHARE_URL =
  /^[^?]*(?:\/(?:sharer?(?:\.php|Article|-offsite)?|intent\/\w+|pin\/create\/\w+|submit(?:link)?|send)\/?)\?(?:.*[&;])?(?:u|url|text|body)=|^[^?]*\/\?text=|^mailto:\?|[?&]share=\w+(?:&|$)/
const INVITES = /\b(?:share|tweet|follow|pin it|copy link)\b/i
const NETWORKS = /facebook|twitter|linkedin|whatsapp|pinterest|reddit/i
const MAX_NAME = 60
const MAX_CAPTION = 30
const MAX_BAR = 400

/** Drops links that pass the page on, with the few words around them. */
export function dropSharing(page: PageAnalysis, area: ContentArea): void {
  const { tree } = page
  for (const node of page.keptWith(Sign.sharing)) {
    if (page.text(node) > MAX_BAR || page.sentences(node) > 0 || !mayRemove(page, area, node)) continue
    if (page.count(node, Sign.date) > 0 || isInSentence(page, node) || page.firstInside(node, Sign.code)) continue
    const controls = page.links(node) + page.count(node, Sign.button)
    if (controls === 0 || page.prose(node) >= MAX_CAPTION) continue
    // Under a class such as `social`, the networks' names lead to the site's own profiles.
    const namesNetworks = /shar/i.test(tree.classes(node)) && NETWORKS.test(textOf(tree, node))
    if (namesNetworks || INVITES.test(page.keptText(node))) page.drop(node)
  }

  const isShareLink = (link: Node): boolean => {
    if (link < area.start || link >= area.end || page.text(link) >= MAX_NAME) return false
    const href = tree.attribute(link, 'href') ?? ''
    return href.includes('?') && SHARE_URL.test(href.slice(0, 500)) && !isInSentence(page, link)
  }
  const links = new Set(page.keptWith(Sign.link).filter(isShareLink))
  for (const link of links) {
    if (!mayRemove(page, area, link)) continue
    let bar = link
    for (let outer = tree.parent(link); mayRemove(page, area, outer); outer = tree.parent(outer)) {
      if (page.prose(outer) > MAX_CAPTION || page.count(outer, Sign.date) > 0 || page.links(outer) > 12) break
      if (page.count(outer, Sign.image) > page.links(outer) || tree.name(outer) === 'figure') break
      if (page.inside(outer, Sign.link).some((other) => !links.has(other) && page.text(other) > 0)) break
      bar = outer
    }
    page.drop(bar)
  }
}

function isInSentence(page: PageAnalysis, node: Node): boolean {
  const sides = [previousSibling(page.tree, node), nextSibling(page.tree, node)]
  return sides.some((side) => page.tree.type(side) === TEXT && page.text(side) > MAX_CAPTION)
}
