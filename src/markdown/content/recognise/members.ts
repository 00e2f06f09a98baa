// The members of an API reference: their signatures, their headings, and the flags beside those.
import { BLOCK, HEADING } from '../../html/elements.ts'
import { closest, find, findNamed, nextSibling } from '../../html/search.ts'
import type { Node } from '../../html/tree.ts'
import type { PageAnalysis } from '../evidence/page-analysis.ts'
import { Sign } from '../evidence/signs.ts'
import { Role } from '../plan.ts'

/** Gives each member a heading of its own that holds only its name, and marks its signature as code. */
export function findMembers(page: PageAnalysis): void {
  const { tree } = page
  for (const node of page.keptWith(Sign.signature)) {
    // Doxygen sets the return type and the rest of a declaration in two cells of one row.
    if (tree.name(node) === 'td' && startsDeclarationRow(page, node)) page.assign(tree.parent(node), Role.signature)
    else if (tree.is(node, HEADING)) page.assign(node, Role.signatureHeading)
    else if (isSignature(page, node)) page.assign(node, Role.signature)
  }
  // Such a title is no heading, or has the same rank as the heading of its group.
  for (const node of page.keptWith(Sign.memberTitle)) page.assign(node, Role.heading, '3')
  for (const node of page.keptWith(Sign.flag)) moveOutOfHeading(page, node)
}

function startsDeclarationRow(page: PageAnalysis, cell: Node): boolean {
  const { tree } = page
  const row = tree.parent(cell)
  if (page.firstInside(row, Sign.signature) !== cell) return false
  if (tree.name(row) !== 'tr' || closest(tree, row, (outer) => page.roles[outer] === Role.signature)) return false
  return page.inside(row, Sign.signature).reduce((sum, part) => sum + page.text(part), 0) === page.text(row)
}

function isSignature(page: PageAnalysis, node: Node): boolean {
  const { tree } = page
  const name = tree.name(node)
  if (name === 'dt') return !find(tree, node, (inner) => tree.is(inner, BLOCK))
  // Under an article, a bare `signature` is its author's.
  if (/(?:^|\s)(?:sig|signature|def)(?:\s|$)/.test(tree.classes(node))) return false
  return (name === 'div' || name === 'table') && !findNamed(tree, node, 'p') && !findNamed(tree, node, 'pre')
}

/** A flag in a heading, or just before one, is written on the line after that heading. */
function moveOutOfHeading(page: PageAnalysis, flag: Node): void {
  const { tree } = page
  const isHeading = (node: Node): boolean => tree.is(node, HEADING) || page.roles[node] === Role.heading
  const around = closest(tree, flag, isHeading)
  const heading = around || headingAfter(page, flag)
  if (!heading || page.text(around) === page.text(flag)) {
    page.assign(flag, Role.line)
    return
  }
  if (page.roles[flag] !== Role.none) return
  // rustdoc shows a bare version number, and says what it means in a tooltip.
  const tooltip = tree.attribute(flag, 'title')
  page.assign(flag, Role.writtenElsewhere, tooltip?.includes(page.keptText(flag)) ? tooltip : undefined)
  if (!page.headingFlags.get(heading)?.push(flag)) page.headingFlags.set(heading, [flag])
}

/** The heading that follows a flag in the same block with no text between them, or 0. */
function headingAfter(page: PageAnalysis, flag: Node): Node {
  const { tree } = page
  const block = closest(tree, flag, (outer) => tree.is(outer, BLOCK))
  let node = flag
  while (tree.parent(node) !== block) node = tree.parent(node)
  let next = nextSibling(tree, node)
  if (next && !page.isKept(next)) next = nextSibling(tree, next)
  const isFirst = page.text(block, flag) === 0 && page.text(node) === page.text(flag)
  return isFirst && tree.is(next, HEADING) && page.isKept(next) ? next : 0
}
