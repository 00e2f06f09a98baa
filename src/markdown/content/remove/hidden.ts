import { BLOCK, HEADING } from '../../html/elements.ts'
import { closest, findNamed, nextSibling, oncePerNode, previousSibling, textOf } from '../../html/search.ts'
import type { Node } from '../../html/tree.ts'
import { foldTest } from '../evidence/folded.ts'
import type { PageAnalysis } from '../evidence/page-analysis.ts'
import { Sign } from '../evidence/signs.ts'
import { Role } from '../plan.ts'
import { OPENS_MENU } from './controls.ts'

/** A `<noscript>` longer than this is the page's content for those who run no scripts. */
const MAX_NOTICE = 400
const NOT_SENT = 'Not in the page’s HTML.'
const MAX_LABEL = 40
const STARTS_WITH_PRICE = /^\p{Sc}\s?\d|^[\d.,]+\s?\p{Sc}/u
const POP_UP_SIGNS = [Sign.overlay, Sign.widget, Sign.navigation, Sign.menu, Sign.prompt, Sign.status, Sign.sidebar]

/** Drops what a visitor does not see. What a click or a script shows, such as a tab or an answer, stays. */
export function dropHidden(page: PageAnalysis, keepsProse: boolean): void {
  const { tree } = page
  const isFolded = foldTest(page)
  const labelOf = oncePerNode((node) => tree.attribute(node, 'aria-label'))

  function isHidden(node: Node): boolean {
    if (tree.name(node) === 'noscript') return isStandIn(page, node)
    if (tree.name(node) === 'dialog') return !tree.hasAttribute(node, 'open')
    if (tree.name(node) === 'body' || tree.name(node) === 'html') return false
    if (page.has(node, Sign.iconFont)) return !isOnlyText(page, node, false)
    if (page.has(node, Sign.hidden) && !page.has(node, Sign.shownWhenWide)) {
      return !isFolded(node) && !(keepsProse && page.sentences(node) > 0 && !page.hasAny(node, POP_UP_SIGNS))
    }
    if (page.has(node, Sign.screenReaderOnly)) return !addsMeaning(page, node)
    if (!page.has(node, Sign.ariaHidden)) return false
    const label = page.text(node) > 0 ? labelOf(tree.parent(node)) : undefined
    if (label && label === textOf(tree, node, 200)) return false
    return !isFolded(node) && !isOnlySeen(page, node)
  }

  for (const node of page.keptWith(Sign.hidden, Sign.screenReaderOnly, Sign.ariaHidden, Sign.iconFont, Sign.widget)) {
    if (page.roles[node] === Role.none && page.isKept(node) && isHidden(node))
      page.drop(node, isEmptyFold(page, node) ? NOT_SENT : undefined)
  }
}

/** Radix and its like send a closed panel empty, and fill it when its button is pressed. */
function isEmptyFold(page: PageAnalysis, node: Node): boolean {
  const { tree } = page
  if (tree.end(node) > node + 1 || tree.attribute(node, 'data-state') !== 'closed') return false
  const label = previousSibling(tree, node)
  const button = page.has(label, Sign.button) ? label : label && page.firstInside(label, Sign.button)
  if (!button || page.text(button) === 0 || tree.hasAttribute(button, 'aria-haspopup')) return false
  return tree.hasAttribute(button, 'aria-expanded') && !OPENS_MENU.test(textOf(tree, button, MAX_LABEL))
}

/** Whether the node has all the text of the nearest cell, or link if `orLink`. */
function isOnlyText(page: PageAnalysis, node: Node, orLink: boolean): boolean {
  const { tree } = page
  const text = page.text(node)
  for (let outer = node; outer && text > 0 && page.text(outer) === text; outer = tree.parent(outer)) {
    const name = tree.name(outer)
    if (name === 'td' || name === 'th' || (orLink && name === 'a' && outer !== node)) return true
  }
  return false
}

/** The sibling beside a node that has a sign and some text, or 0. */
function twinOf(page: PageAnalysis, node: Node, sign: Sign): Node {
  const sides = [previousSibling(page.tree, node), nextSibling(page.tree, node)]
  return sides.find((side) => page.has(side, sign) && page.text(side) > 0) ?? 0
}

/** Text for screen readers is all that there is to say of an icon, and tells a price from the price before. */
function addsMeaning(page: PageAnalysis, node: Node): boolean {
  const { tree } = page
  if (isOnlyText(page, node, true)) return true
  const twin = twinOf(page, node, Sign.ariaHidden)
  if (twin) return !tree.is(twin, HEADING)
  const next = nextSibling(tree, node)
  const isPriceLabel =
    next !== 0 &&
    page.text(node) < MAX_LABEL &&
    page.text(next) < MAX_LABEL &&
    STARTS_WITH_PRICE.test(textOf(tree, next))
  if (isPriceLabel) page.assign(node, Role.line)
  return isPriceLabel
}

/** `aria-hidden` hides nothing from the eye, so it counts only on an ornament, a copy or a closed pop-up. */
function isOnlySeen(page: PageAnalysis, node: Node): boolean {
  const { tree } = page
  if (page.text(node) === 0) return Boolean(tree.attribute(node, 'alt')) || isIconInCell(page, node)
  // KaTeX can be set to write no MathML, and then its drawing is all there is.
  if (page.has(tree.parent(node), Sign.math)) return page.text(tree.parent(node)) === page.text(node)
  if (isOnlyText(page, node, false) || tree.name(tree.parent(node)) === 'ruby') return true
  if (twinOf(page, node, Sign.screenReaderOnly)) return tree.is(node, HEADING)
  if (page.hasAny(node, POP_UP_SIGNS) || page.count(node, Sign.field) > 0 || page.has(node, Sign.gutter)) return false
  if (page.links(node) > 2 && page.isMostlyLinks(node) && page.count(node, Sign.image) === 0) return false
  if (closest(tree, node, (outer) => tree.name(outer) === 'pre')) return false
  const text = textOf(tree, node, MAX_LABEL)
  if (isSaidNext(page, node, text)) return false
  // The name of an icon in a font is one word, and line numbers have no letters.
  return (
    /\p{Sc}\s?\d|\d\s?[\p{Sc}%]|\d[.,]\d|\p{L}{2}.* .*[\p{L}\d]/u.test(text) ||
    (tree.is(node, BLOCK) && /\p{Lu}\p{L}|\p{Lo}/u.test(text))
  )
}

/** A price that is set in pieces is followed by the same in words, under a class of the site's own for screen readers. */
function isSaidNext(page: PageAnalysis, node: Node, text: string): boolean {
  const next = nextSibling(page.tree, node)
  if (!next || page.text(node) > MAX_LABEL || page.text(next) > 2 * MAX_LABEL) return false
  if (page.hasAny(next, [Sign.ariaHidden, Sign.hidden])) return false
  const [, after] = textOf(page.tree, next).replaceAll(' ', '').split(text.replaceAll(' ', ''))
  return after !== undefined && /\p{Sc}/u.test(text) && !/^[.,]?\d/.test(after)
}

function isIconInCell(page: PageAnalysis, node: Node): boolean {
  const { tree } = page
  let outer = tree.parent(node)
  for (let level = 0; level < 3 && tree.name(outer) !== 'td'; level++) outer = tree.parent(outer)
  return tree.name(outer) === 'td' && page.text(outer) === 0
}

/** A request to turn scripts on, a tracker, or the copy of an image that is loaded lazily. */
function isStandIn(page: PageAnalysis, node: Node): boolean {
  const { tree } = page
  if (page.text(node) > 0) return page.text(node) < MAX_NOTICE && /script|\bJS\b/i.test(textOf(tree, node))
  const before = previousSibling(tree, node)
  const isLazy = (image: Node): boolean =>
    ['data-src', 'data-lazy-src', 'data-original', 'data-srcset'].some((name) => tree.hasAttribute(image, name))
  const image = findNamed(tree, node, 'img')
  if (!image || isLazy(before) || isLazy(tree.end(node) < tree.size ? tree.end(node) : 0)) return true
  // A placeholder that names no image gives way to the real one.
  if (tree.name(before) === 'img') page.drop(before)
  return !tree.hasAttribute(image, 'alt')
}
