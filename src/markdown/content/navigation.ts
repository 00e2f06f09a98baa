import { isIgnored } from '../html/audience.ts'
import { HEADING, SILENT } from '../html/elements.ts'
import { findNamed, textOf } from '../html/search.ts'
import type { Node, Tree } from '../html/tree.ts'
import type { UrlResolver } from '../urls.ts'
import { captionsSiblings, isClosedGroup } from './menu-captions.ts'

/** A link in one of the site's menus. */
export interface NavigationLink {
  /** Empty for a closed group, which only marks its place in the menu. */
  url: string
  text: string
  /** The labels of the groups around the link, outermost first. */
  groups: string[]
  /** Which of the page's menus the link is in, counted from 0. */
  menu: number
}

const MENU_CLASS = /sidebar(?:$|[\s_-])|(?:^|\s)navbar(?:$|\s)|toctree-wrapper|^toc$/i
/** Bars that show where one page stands, not how the site is laid out. */
const PAGE_BAR = /(?:^|[\s_-])(?:breadcrumbs?|pagination|pager|related)(?:$|[\s_-])/i
const CAPTION_CLASS = /caption|title|heading|label/i
const MAX_LABEL = 200
const MAX_GROUPS = 8

function isMenu(tree: Tree, node: Node): boolean {
  const name = tree.name(node)
  if (name === 'nav' || name === 'aside' || tree.attribute(node, 'role') === 'navigation') return true
  // A wrapper of the whole page can be named after its sidebar.
  if (name !== 'div' || !MENU_CLASS.test(tree.attribute(node, 'class') ?? '')) return false
  return !findNamed(tree, node, 'main') && !findNamed(tree, node, 'h1')
}

const isPageBar = (tree: Tree, node: Node): boolean =>
  PAGE_BAR.test(`${tree.attribute(node, 'class') ?? ''} ${tree.attribute(node, 'aria-label') ?? ''}`)

const isPreviousOrNext = (tree: Tree, link: Node): boolean =>
  /^(?:prev(?:ious)?|next)$/i.test(tree.attribute(link, 'rel') ?? '') ||
  /^(?:previous|next) (?:chapter|page)$/i.test(tree.attribute(link, 'title') ?? '')

/** "#" is also how Sphinx links to the page that is shown. */
const opensSubmenu = (tree: Tree, link: Node): boolean =>
  tree.attribute(link, 'href') === '#' &&
  (tree.attribute(link, 'role') === 'button' || /dropdown|toggle/.test(tree.attribute(link, 'class') ?? ''))

function isCaption(tree: Tree, node: Node): boolean {
  if (tree.is(node, HEADING) || ['summary', 'label', 'button', 'p'].includes(tree.name(node))) return true
  return CAPTION_CLASS.test(tree.attribute(node, 'class') ?? '') && !findNamed(tree, node, 'ul')
}

const isSkipped = (tree: Tree, node: Node): boolean => tree.is(node, SILENT) || isIgnored(tree, node)

/** The links of a page's menus, sidebars and tables of contents, in document order. */
export function readNavigation(tree: Tree, resolveUrl: UrlResolver): NavigationLink[] {
  const links: NavigationLink[] = []
  const labelOf = (node: Node): string => textOf(tree, node, MAX_LABEL).slice(0, MAX_LABEL)
  let menu = 0

  /** Reads an element's children, and returns the label that they give to a list after them. */
  function read(parent: Node, groups: string[], inherited: string, isInItem: boolean): string {
    let label = inherited
    let caption = ''
    for (let node = parent + 1; node < tree.end(parent); node = tree.end(node)) {
      const name = tree.name(node)
      if (isSkipped(tree, node)) continue
      const isNewCaption = !isInItem && tree.isElement(node) && captionsSiblings(tree, node)
      const isCaptioned = caption && (name === 'a' || name === 'div' || name === 'section') && !isNewCaption
      const around = isCaptioned && groups.length < MAX_GROUPS ? [...groups, caption] : groups
      if (isNewCaption) caption = labelOf(node)
      if (isClosedGroup(tree, node) && labelOf(node)) links.push({ url: '', text: labelOf(node), groups, menu })
      if (name === 'a') {
        const href = tree.attribute(node, 'href')
        const url = href === undefined || opensSubmenu(tree, node) ? undefined : resolveUrl(href)
        const text = labelOf(node)
        if (url && text && !isPreviousOrNext(tree, node)) links.push({ url, text, groups: around, menu })
        if (isInItem) label = text || label
      } else if (name === 'ul' || name === 'ol' || name === 'dl') {
        read(
          node,
          label && label !== groups.at(-1) && groups.length < MAX_GROUPS ? [...groups, label] : groups,
          '',
          false,
        )
      } else if (name === 'li') read(node, groups, '', true)
      else if (name === 'dt') label = read(node, groups, '', true)
      else if (!tree.isElement(node)) label = (isInItem && labelOf(node)) || label
      else {
        label = read(node, around, label, isInItem)
        if (isCaption(tree, node)) label = labelOf(node) || label
      }
    }
    return label
  }

  for (let node = 1; node < tree.size; node++) {
    if (!tree.isElement(node)) continue
    if (!isSkipped(tree, node)) {
      if (!isMenu(tree, node)) continue
      if (!isPageBar(tree, node)) read(node, [], '', false)
      if (links.at(-1)?.menu === menu) menu++
    }
    node = tree.end(node) - 1
  }
  return links
}
