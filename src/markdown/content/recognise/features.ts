import { BLOCK, HEADING } from '../../html/elements.ts'
import { TEXT } from '../../html/names.ts'
import { childElements, find, firstChild } from '../../html/search.ts'
import type { Node } from '../../html/tree.ts'
import type { PageAnalysis } from '../evidence/page-analysis.ts'
import { Sign } from '../evidence/signs.ts'
import { Role } from '../plan.ts'
import { canBeCallout, markCallout } from './callouts.ts'

/** Recognises the constructs that HTML has no element for. */
export function findFeatures(page: PageAnalysis): void {
  const { tree } = page
  for (const word of page.keptWith(Sign.codeWord)) page.assign(word, Role.plain)
  for (const node of page.keptWith(
    Sign.callout,
    Sign.code,
    Sign.diagram,
    Sign.line,
    Sign.table,
    Sign.title,
    Sign.row,
  )) {
    if (page.roles[node] !== Role.none) continue
    if (page.has(node, Sign.diagram) && isDiagramSource(page, node)) page.assign(node, Role.diagram)
    else if (page.has(node, Sign.code) && isCodeBlock(page, node)) page.assign(node, Role.codeBlock)
    else if (page.has(node, Sign.table) && tree.name(node) === 'div') page.assign(node, Role.styledTable)
    else if (page.has(node, Sign.callout) && canBeCallout(tree, node)) markCallout(page, node)
    else if (page.has(node, Sign.title) && tree.attribute(node, 'role') === 'heading') page.assign(node, Role.heading)
    else if (page.has(node, Sign.title) && touchesWord(page, node)) page.separate(node)
    else if (page.has(node, Sign.line) && ['span', 'div'].includes(tree.name(node))) page.assign(node, Role.line)
    if (page.has(node, Sign.row)) partChildren(page, node)
  }
}

function isDiagramSource({ tree }: PageAnalysis, node: Node): boolean {
  const isDrawn = (inner: Node): boolean => ['svg', 'img', 'p'].includes(tree.name(inner))
  return tree.is(node, BLOCK) && firstChild(tree, node) !== 0 && !find(tree, node, isDrawn)
}

/** Code that is set line by line, or kept as typed by a style, with no `<pre>`. */
function isCodeBlock(page: PageAnalysis, node: Node): boolean {
  const { tree } = page
  if (tree.name(node) === 'table') return isTableOfLines(page, node)
  if (tree.name(node) !== 'div' && tree.name(node) !== 'code') return false
  const isProse = (inner: Node): boolean => ['pre', 'p', 'li'].includes(tree.name(inner)) || tree.is(inner, HEADING)
  if (page.text(node) === 0 || find(tree, node, isProse)) return false
  const isLine = (inner: Node): boolean => page.has(inner, Sign.line)
  const isLines = (inner: Node): boolean => tree.type(inner) === TEXT && tree.raw(inner).trim().includes('\n')
  return find(tree, node, (inner) => isLine(inner) || (tree.name(node) === 'div' && isLines(inner))) !== 0
}

/** A Gist has a row for each line: its number, then its code. */
function isTableOfLines(page: PageAnalysis, table: Node): boolean {
  const lines = page.inside(table, Sign.line).filter((line) => page.tree.name(line) === 'td')
  return lines.length > 0 && lines.reduce((sum, line) => sum + page.text(line), 0) === page.text(table)
}

/** A badge is set off from the word before it by a margin alone. */
function touchesWord({ tree }: PageAnalysis, node: Node): boolean {
  if (tree.name(node) !== 'span') return false
  const before = tree.isText(node - 1) ? node - 1 : node - 2
  return before > 0 && tree.isText(before) && /[a-z]/i.test(tree.source.charAt(tree.to(before) - 1))
}

function partChildren(page: PageAnalysis, row: Node): void {
  const { tree } = page
  let previous = 0
  for (const child of childElements(tree, row)) {
    if (previous && tree.end(previous) === child && !tree.is(child, BLOCK)) page.separate(child)
    previous = child
  }
}
