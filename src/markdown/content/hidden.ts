import { HEADING } from '../html/elements.ts'
import { closest, findNamed, findOutermost, previousSibling, textOf } from '../html/search.ts'
import type { Node } from '../html/tree.ts'
import { Role } from './plan.ts'
import type { Survey } from './survey.ts'
import { CHROME, CONTROL, DIAGRAM, HIDDEN, LINK, MAIN, MATH, SPOKEN, UNSPOKEN, WIDGET } from './vocabulary.ts'

/** A `<noscript>` longer than this is the page's content for those who run no scripts. */
const MAX_NOTICE = 400

/** Drops what a visitor does not see. What one click unfolds, such as a tab or an answer, stays. */
export function dropHidden(page: Survey): void {
  const { tree } = page
  let folded: Set<string | undefined> | undefined

  function isFolded(node: Node): boolean {
    if (page.has(node, CHROME) || tree.attribute(node, 'role') === 'tooltip') return false
    if (tree.attribute(node, 'role') === 'region' && tree.hasAttribute(node, 'aria-labelledby')) return true
    if (page.has(node, DIAGRAM)) return true
    const id = tree.attribute(node, 'id')
    if (!id) return false
    folded ??= new Set(disclosures(page).map((control) => tree.attribute(control, 'aria-controls')))
    return folded.has(id)
  }

  for (const node of page.withSign(HIDDEN | SPOKEN | UNSPOKEN | WIDGET)) {
    if (page.roles[node] !== Role.none) continue
    const name = tree.name(node)
    let isHidden = false
    if (name === 'noscript') isHidden = isStandIn(page, node)
    else if (page.has(node, HIDDEN)) isHidden = !isFolded(node) && !holdsThePage(page, node)
    else if (page.has(node, SPOKEN)) isHidden = !namesAnIcon(page, node)
    else if (page.has(node, UNSPOKEN))
      isHidden = !isFolded(node) && !holdsThePage(page, node) && !isOnlySeen(page, node)
    else if (name === 'dialog') isHidden = !tree.hasAttribute(node, 'open')
    if (isHidden) page.drop(node)
  }
}

function disclosures(page: Survey): Node[] {
  const { tree } = page
  const unfolds = (node: Node): boolean =>
    tree.hasAttribute(node, 'aria-expanded') && !tree.hasAttribute(node, 'aria-haspopup')
  return page.withSign(CONTROL | LINK).filter(unfolds)
}

/** Some pages hide themselves until a script has run, or from screen readers while a dialog is open. */
function holdsThePage(page: Survey, node: Node): boolean {
  const { tree } = page
  if (tree.name(node) === 'body' || tree.name(node) === 'html') return true
  if (!tree.isDocument || page.text(node) <= 0.8 * page.text(0)) return false
  const marks = findOutermost(tree, 0, (other) => page.has(other, MAIN) || tree.name(other) === 'h1')
  return marks.length > 0 && marks.every((mark) => tree.contains(node, mark))
}

/** Whether the node has all the text of the nearest cell, or link if `orLink`. */
function isOnlyText(page: Survey, node: Node, orLink: boolean): boolean {
  const { tree } = page
  const isHolder = (outer: Node): boolean => /^t[dh]$/.test(tree.name(outer)) || (orLink && tree.name(outer) === 'a')
  const holder = closest(tree, node, isHolder)
  return holder !== 0 && page.text(holder) === page.text(node)
}

/** Text for screen readers is all that there is to say of a tick in a table, or of a link that is an icon. */
function namesAnIcon(page: Survey, node: Node): boolean {
  const twin = previousSibling(page.tree, node)
  return (
    isOnlyText(page, node, true) || (page.has(twin, UNSPOKEN) && page.text(twin) > 0 && !page.tree.is(twin, HEADING))
  )
}

/** Text that is hidden from screen readers because a label tells them the same, or that is all a cell shows. */
function isOnlySeen(page: Survey, node: Node): boolean {
  const { tree } = page
  if (page.text(node) === 0) return Boolean(tree.attribute(node, 'alt'))
  // KaTeX can be set to write no MathML, and then its drawing is all there is.
  if (page.has(tree.parent(node), MATH) && page.text(tree.parent(node)) === page.text(node)) return true
  return isOnlyText(page, node, false) || tree.attribute(tree.parent(node), 'aria-label') === textOf(tree, node)
}

/** A request to turn scripts on, a tracker, or the copy of an image that is loaded lazily. */
function isStandIn(page: Survey, node: Node): boolean {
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
