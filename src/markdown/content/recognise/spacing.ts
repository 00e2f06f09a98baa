import { BLOCK, HEADING } from '../../html/elements.ts'
import { TEXT } from '../../html/names.ts'
import type { Node } from '../../html/tree.ts'
import type { PageAnalysis } from '../evidence/page-analysis.ts'
import { Sign } from '../evidence/signs.ts'
import { Role } from '../plan.ts'

const TWO_PRICES = /^.?[\d\p{Sc}]\0\p{Sc}\d/u
const TWO_WORDS = /^(?:[\p{L}\d]{2}|.?[\d:)])\0(?:\p{L}{2}|\p{Sc}\d)|^\p{L}{2}\0\d/u
const DIGIT_AFTER_SIGN = /\p{Sc}\0\d/u
const ENDS_IN_PRICE = /\d\s?\p{Sc}$/u
const NEW_WORD = /\p{Ll}\0\p{Lu}\p{Ll}/u
const CHIP = /\b(?:tag|badge|chip|pill)\b/
/** Scripts that are written without spaces. */
const UNSPACED = /[\u0e00-\u0eff\u3000-\u9fff]/
const CODE_ROLES: readonly number[] = [Role.codeBlock, Role.signature, Role.signatureHeading]
/** How far from the edge of an element its first or last text may be, in nodes. */
const MAX_DISTANCE = 6

/** Keeps apart inline elements that only a style sheet does: two links, two prices, a name and its type. */
export function separateNeighbours(page: PageAnalysis, from: Node, to: Node): void {
  const { tree } = page
  for (let node = from + 1; node < to; node++) {
    if (!tree.isElement(node)) continue
    const role = page.roles[node]
    const name = tree.name(node)
    const next = tree.end(node)
    if (!page.isKept(node) || name === 'pre' || name === 'code' || CODE_ROLES.includes(role as number)) {
      node = next - 1
      continue
    }
    if (next >= to || !tree.isElement(next) || tree.parent(next) !== tree.parent(node)) continue
    if (page.text(node) === 0 || page.text(next) === 0) continue
    if (!tree.is(node, BLOCK) && !tree.is(next, BLOCK) && areApart(page, node, next)) page.separate(next)
  }
}

function areApart(page: PageAnalysis, left: Node, right: Node): boolean {
  const { tree } = page
  if (['sup', 'sub', 'rt', 'code'].includes(tree.name(right))) return false
  let last = right - 1
  while (right - last < MAX_DISTANCE && tree.type(last) !== TEXT) last--
  let first = right + 1
  while (first - right < MAX_DISTANCE && tree.type(first) !== TEXT) first++
  if (tree.type(last) !== TEXT || tree.type(first) !== TEXT) return false
  const seam = `${tree.text(last).slice(-2)}\0${tree.text(first).slice(0, 2)}`
  if (TWO_PRICES.test(seam)) return true
  if (DIGIT_AFTER_SIGN.test(seam) && ENDS_IN_PRICE.test(tree.text(last).slice(-3))) return true
  if (tree.name(left) === 'time' && /\d\0[\p{L}\d]/u.test(seam)) return true
  if (page.has(left, Sign.link) && page.has(right, Sign.link))
    return tree.isDocument && tree.attribute(left, 'href') !== tree.attribute(right, 'href')
  // In running text, editors split a word wherever its style changes.
  const parent = tree.parent(left)
  if (tree.name(parent) === 'p' || tree.is(parent, HEADING) || page.sentences(parent) > 0 || UNSPACED.test(seam))
    return false
  if (!TWO_WORDS.test(seam) || tree.hasAttribute(right, 'style')) return false
  return tree.classes(left) !== tree.classes(right) || NEW_WORD.test(seam) || CHIP.test(tree.classes(right))
}
