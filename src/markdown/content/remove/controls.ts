import { codeAt, isLetter } from '../../html/chars.ts'
import { BLOCK, HEADING, SILENT } from '../../html/elements.ts'
import { TEXT } from '../../html/names.ts'
import { closest, find, findNamed, nextSibling, previousSibling, textOf } from '../../html/search.ts'
import type { Node } from '../../html/tree.ts'
import type { PageAnalysis } from '../evidence/page-analysis.ts'
import { Sign } from '../evidence/signs.ts'
import { Role } from '../plan.ts'

const PERMALINK_MARK = /^(?:[¶#§🔗⚓◆∞\u200b\s]|\ufe0f)*$/u
const PERMALINK_WORDS = /^(?:perma(?:nent )?link|(?:direct )?link to|anchor$|link$|section titled)/i
const COPY = /^(?:copy|copied)\b.{0,24}$/i
export const OPENS_MENU = /^(?:(?:toggle|open|show|close) )?(?:menu|navigation|sidebar|search|more)$/i
const SHOWS_MORE = /^(?:show|read|see|view|load) (?:more|all|less)\b/i
const MAX_OPTION = 30
const MIN_PICTURE = 64
const LINE_NUMBERS = /^[\d\s]*[:.|]?$/
/** No mark or label is longer, entities and indentation included. */
const MAX_MARK = 16
const MAX_LABEL = 80

/** Drops what is there to be clicked, not read: buttons, permalinks, and what highlighters add to code. */
export function dropControls(page: PageAnalysis): void {
  const { tree } = page
  for (const node of page.keptWith(Sign.codePopup, Sign.button, Sign.gutter, Sign.link)) {
    if (page.roles[node] !== Role.none) continue
    const isControl =
      page.has(node, Sign.codePopup) ||
      (page.has(node, Sign.gutter) && isBesideCode(page, node)) ||
      (page.has(node, Sign.button) && !isPartOfText(page, node)) ||
      (tree.name(node) === 'a' && isPermalink(page, node))
    if (isControl) page.drop(node)
  }
  for (const node of page.keptWith(Sign.codeExtra)) {
    if (tree.name(node) !== 'code' && closest(tree, node, (outer) => tree.name(outer) === 'pre')) page.drop(node)
  }
  for (const block of page.withSign(Sign.code)) if (isNumberColumn(page, block)) page.drop(block)
}

/** A block of the numbers from 1 on, in the first cell of a row whose other cell is code. */
function isNumberColumn({ tree }: PageAnalysis, block: Node): boolean {
  const cell = tree.parent(block)
  if (tree.name(cell) !== 'td' || previousSibling(tree, cell)) return false
  const code = nextSibling(tree, cell)
  if (!code || nextSibling(tree, code) || !findNamed(tree, code, 'pre')) return false
  const numbers = textOf(tree, block, 200).split(' ', 20)
  return numbers.length > 1 && numbers.every((number, index) => number === String(index + 1))
}

function startsWithLetter({ tree }: PageAnalysis, link: Node): boolean {
  let first = link + 1
  while (first < tree.end(link) && tree.isElement(first) && !tree.is(first, SILENT)) first++
  if (first === tree.end(link) || tree.type(first) !== TEXT) return false
  return isLetter(codeAt(tree.source, tree.from(first)))
}

function isPermalink(page: PageAnalysis, link: Node): boolean {
  const { tree } = page
  const length = page.text(link)
  const isNamed = page.has(link, Sign.permalink)
  if (length > (isNamed ? MAX_LABEL : MAX_MARK) || (!isNamed && startsWithLetter(page, link))) return false
  const href = tree.attribute(link, 'href')
  if (!href?.includes('#')) return false
  const text = textOf(tree, link)
  if (!PERMALINK_MARK.test(text)) return isNamed && PERMALINK_WORDS.test(text)
  if (isNamed || !text) return isNamed || (tree.is(tree.parent(link), HEADING) && !findNamed(tree, link, 'img'))
  // In a sentence or an index, `#` may be the very thing that is linked.
  return text !== '#' || closest(tree, link, (outer) => tree.is(outer, HEADING) || tree.name(outer) === 'dt') !== 0
}

/** A button that a sentence mentions, or that is a question, a heading, a card or a picture to enlarge. */
function isPartOfText(page: PageAnalysis, button: Node): boolean {
  const { tree } = page
  const block = closest(tree, button, (outer) => tree.is(outer, BLOCK))
  if (page.text(button) === 0) {
    const image = findNamed(tree, button, 'img')
    const isIcon =
      Number(tree.attribute(image, 'width')) < MIN_PICTURE || /\.svg$/.test(tree.attribute(image, 'src') ?? '')
    return image !== 0 && !isIcon && !COPY.test(tree.attribute(image, 'alt') ?? '')
  }
  const text = textOf(tree, button)
  if (COPY.test(text) || closest(tree, button, (outer) => tree.name(outer) === 'pre')) return false
  if (isInSentence(page, button)) return true
  const next = nextSibling(tree, button)
  if (page.has(next, Sign.hidden) && page.isKept(next) && !SHOWS_MORE.test(text)) return true
  if (isOption(page, button)) {
    page.assign(button, Role.line)
    return true
  }
  const isLabel = tree.is(block, HEADING) || ['dt', 'th', 'td', 'summary'].includes(tree.name(block))
  if (isLabel) return page.text(block) === page.text(button)
  if (find(tree, button, (inner) => tree.is(inner, HEADING) || tree.name(inner) === 'p')) return true
  const unfolds = tree.hasAttribute(button, 'aria-expanded') && !tree.hasAttribute(button, 'aria-haspopup')
  return unfolds ? !OPENS_MENU.test(text) : /[?？]$/.test(text)
}

/** One of the buttons that pick a size or a colour. */
function isOption(page: PageAnalysis, button: Node): boolean {
  const parent = page.tree.parent(button)
  const isGroup = (node: Node): boolean => page.has(node, Sign.options) && page.count(node, Sign.button) > 1
  if (page.text(button) > MAX_OPTION || page.tree.attribute(button, 'type') === 'submit') return false
  return isGroup(parent) || isGroup(page.tree.parent(parent))
}

function isInSentence({ tree }: PageAnalysis, node: Node): boolean {
  const hasAfter = tree.type(nextSibling(tree, node)) === TEXT
  return hasAfter || (tree.type(previousSibling(tree, node)) === TEXT && tree.name(tree.parent(node)) === 'p')
}

function isBesideCode(page: PageAnalysis, node: Node): boolean {
  const { tree } = page
  const isCode = (other: Node): boolean => page.has(other, Sign.code)
  const startsWithCode = (other: Node): boolean => {
    for (let inner = other, end = Math.min(tree.end(other), other + 8); inner < end; inner++)
      if (isCode(inner)) return true
    return false
  }
  const isInside = closest(tree, node, isCode) !== 0
  const anchor = tree.name(tree.parent(node)) === 'td' ? tree.parent(node) : node
  const sides = [nextSibling(tree, anchor), previousSibling(tree, anchor), nextSibling(tree, tree.parent(node))]
  const isNext = sides.some((side) => side !== 0 && startsWithCode(side))
  if (!isInside && !isNext) return false
  // Prism puts `line-numbers` on the block itself.
  if ((tree.name(node) === 'pre' && anchor === node) || tree.name(node) === 'code') return false
  const text = textOf(tree, node)
  if (tree.name(node) !== 'td' && anchor === node && findNamed(tree, node, 'pre') && !/^1 2\b/.test(text)) return false
  if (LINE_NUMBERS.test(text) || COPY.test(text)) return true
  return !isInside && ` ${tree.classes(tree.parent(node))} `.includes(` language-${text} `)
}
