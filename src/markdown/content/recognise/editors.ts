import { HEADING } from '../../html/elements.ts'
import { childElements, closest, findOutermost, nextSibling, textOf } from '../../html/search.ts'
import type { Node } from '../../html/tree.ts'
import type { PageAnalysis } from '../evidence/page-analysis.ts'
import { signsOfStyle } from '../evidence/read-signs.ts'
import { Sign } from '../evidence/signs.ts'
import { Role } from '../plan.ts'

const STYLES = [Sign.bold, Sign.italic, Sign.struck, Sign.raised, Sign.lowered]
const NUMBERED_RULE = /(?<=^|\})\s{0,8}\.(c\d{1,4})\{([^{}]{0,500})\}/g
const MAX_INDEX = 40

/** Reads what Google Docs, Word, Notion and Confluence write in place of HTML's own elements. */
export function readEditorMarkup(page: PageAnalysis): void {
  markStyledText(page)
  markNumberedClasses(page)
  markTasks(page)
  markWordLists(page)
}

function markStyledText(page: PageAnalysis): void {
  const { tree } = page
  // Google Docs wraps all that is copied in a `<b>` that is styled not to be bold.
  for (const node of page.keptWith(Sign.notBold))
    if (['b', 'strong'].includes(tree.name(node))) page.assign(node, Role.plain)
  for (const node of page.keptWith(...STYLES)) markStyle(page, node, (sign) => page.has(node, sign))
}

function markStyle(page: PageAnalysis, node: Node, has: (sign: Sign) => boolean): void {
  const { tree } = page
  if (tree.name(node) !== 'span' || closest(tree, node, (outer) => tree.is(outer, HEADING))) return
  if (has(Sign.raised) || has(Sign.lowered)) {
    if (page.text(node) > 0 && page.text(node) <= MAX_INDEX)
      page.assign(node, has(Sign.raised) ? Role.superscript : Role.subscript)
  } else if (has(Sign.struck)) page.assign(node, Role.struck)
  else if (has(Sign.bold)) page.assign(node, has(Sign.italic) ? Role.boldItalic : Role.bold)
  else if (has(Sign.italic)) page.assign(node, Role.italic)
}

/** A file that Google Docs exports has its styles in a sheet, as `.c1{font-weight:700}`. */
function markNumberedClasses(page: PageAnalysis): void {
  const { tree } = page
  const [root] = page.withSign(Sign.exported)
  if (!root) return
  const signsByClass = new Map<string, Sign[]>()
  for (const sheet of findOutermost(tree, 0, (node) => tree.name(node) === 'style' && tree.end(node) > node + 1)) {
    for (const [, name = '', style = ''] of tree.raw(sheet + 1).matchAll(NUMBERED_RULE))
      signsByClass.set(name, signsOfStyle(style))
  }
  for (let node = root + 1; signsByClass.size > 0 && node < tree.end(root); node++) {
    if (tree.name(node) !== 'span') continue
    const signs = tree
      .classes(node)
      .split(' ')
      .flatMap((name) => signsByClass.get(name) ?? [])
    markStyle(page, node, (sign) => signs.includes(sign))
  }
}

function markTasks(page: PageAnalysis): void {
  const { tree } = page
  const mark = (node: Node): void => {
    const isDone =
      tree.attribute(node, 'aria-checked') === 'true' ||
      /(?:^|\s)(?:checkbox-on|checked)(?:$|\s)/.test(tree.classes(node))
    page.assign(node, Role.task, isDone ? '[x]' : '[ ]')
  }
  for (const node of page.keptWith(Sign.task)) {
    if (tree.name(node) === 'ul') for (const item of childElements(tree, node)) mark(item)
    else if (tree.name(node) === 'li' || (tree.name(tree.parent(node)) === 'li' && page.text(node) === 0)) mark(node)
  }
}

/** Word writes each item as a paragraph with its level in a style and its marker as text, which becomes its label. */
function markWordLists(page: PageAnalysis): void {
  const { tree } = page
  const isItem = (node: Node): boolean => page.has(node, Sign.wordListItem) && tree.name(node) === 'p'
  for (const first of page.keptWith(Sign.wordListItem)) {
    if (!isItem(first) || page.roles[first] !== Role.none) continue
    for (let item = first; isItem(item) && page.roles[item] === Role.none; item = nextSibling(tree, item)) {
      const marker = page.firstInside(item, Sign.wordListMarker)
      page.assign(
        item,
        item === first ? Role.wordList : Role.writtenElsewhere,
        marker ? textOf(tree, marker, 20) : undefined,
      )
      if (marker) page.drop(marker)
    }
  }
}
