import { BLOCK, HEADING } from '../html/elements.ts'
import { TEXT } from '../html/names.ts'
import { childElements, closest, find, findNamed, firstChild, textOf } from '../html/search.ts'
import type { Node } from '../html/tree.ts'
import { Role } from './plan.ts'
import type { Survey } from './survey.ts'
import { CALLOUT, CALLOUT_KINDS, CODE, DIAGRAM, LINE, ROW, SIGNATURE, TABLE, TITLE } from './vocabulary.ts'

const KIND = new RegExp(`(?:^|[\\s_-])(${CALLOUT_KINDS})(?:$|\\s)`, 'i')

const CALLOUT_ELEMENTS = new Set(['div', 'aside', 'section', 'p', 'blockquote'])

/** Recognises the constructs that HTML has no element for. */
export function findFeatures(page: Survey): void {
  const { tree } = page
  for (const node of page.withSign(CALLOUT | CODE | DIAGRAM | LINE | SIGNATURE | TABLE | TITLE | ROW)) {
    if (page.roles[node] !== Role.none) continue
    if (page.has(node, DIAGRAM) && isDiagramSource(page, node)) page.assign(node, Role.diagram)
    else if (page.has(node, CODE) && isCodeBlock(page, node)) page.assign(node, Role.codeBlock)
    else if (page.has(node, SIGNATURE) && isSignature(page, node)) page.assign(node, Role.signature)
    else if (page.has(node, TABLE) && tree.name(node) === 'div') page.assign(node, Role.styledTable)
    else if (page.has(node, CALLOUT)) markCallout(page, node)
    else if (page.has(node, TITLE) && tree.attribute(node, 'role') === 'heading') page.assign(node, Role.heading)
    else if (page.has(node, TITLE) && touchesWord(page, node)) page.assign(node, Role.apart)
    else if (page.has(node, LINE) && ['span', 'div'].includes(tree.name(node))) page.assign(node, Role.line)
    if (page.has(node, ROW)) partChildren(page, node)
  }
}

function isDiagramSource({ tree }: Survey, node: Node): boolean {
  const isDrawn = (inner: Node): boolean => ['svg', 'img', 'p'].includes(tree.name(inner))
  return tree.is(node, BLOCK) && firstChild(tree, node) !== 0 && !find(tree, node, isDrawn)
}

/** Code that is set line by line, or kept as typed by a style, with no `<pre>`. */
function isCodeBlock(page: Survey, node: Node): boolean {
  const { tree } = page
  if (tree.name(node) !== 'div' && tree.name(node) !== 'code') return false
  const isProse = (inner: Node): boolean => ['pre', 'p', 'li'].includes(tree.name(inner)) || tree.is(inner, HEADING)
  if (page.text(node) === 0 || find(tree, node, isProse)) return false
  const isLine = (inner: Node): boolean => page.has(inner, LINE)
  const isLines = (inner: Node): boolean => tree.type(inner) === TEXT && tree.raw(inner).trim().includes('\n')
  return find(tree, node, (inner) => isLine(inner) || (tree.name(node) === 'div' && isLines(inner))) !== 0
}

function isSignature({ tree }: Survey, node: Node): boolean {
  const name = tree.name(node)
  if (name === 'dt') return !find(tree, node, (inner) => tree.is(inner, BLOCK))
  // Under an article, a bare `signature` is its author's.
  return name === 'div' && /-signature/.test(tree.attribute(node, 'class') ?? '') && !findNamed(tree, node, 'p')
}

function markCallout(page: Survey, node: Node): void {
  const { tree } = page
  if (!CALLOUT_ELEMENTS.has(tree.name(node)) || page.text(node) === 0 || findNamed(tree, node, 'h1')) return
  const outer = closest(tree, node, (other) => page.roles[other] === Role.callout)
  if (outer && page.text(outer) === page.text(node)) return
  const start = find(tree, node, (inner) => tree.type(inner) === TEXT && page.text(inner) > 0)
  const isTitle = (inner: Node): boolean =>
    page.has(inner, TITLE) || tree.is(inner, HEADING) || ['strong', 'b', 'summary', 'th'].includes(tree.name(inner))
  const title = find(tree, node, (inner) => tree.contains(inner, start) && isTitle(inner))
  if (
    page.has(title, TITLE) &&
    tree.is(title, BLOCK) &&
    !tree.is(title, HEADING) &&
    page.text(title) < page.text(node)
  ) {
    page.assign(title, Role.title)
  }
  // Without a title, only a colour or an icon tells a warning from a tip.
  const kind = title ? undefined : KIND.exec(tree.attribute(node, 'class') ?? '')?.[1]?.toLowerCase()
  const isSaid = !kind || textOf(tree, node, 40).toLowerCase().startsWith(kind)
  page.assign(node, Role.callout, isSaid ? undefined : kind.charAt(0).toUpperCase() + kind.slice(1))
}

/** A badge is set off from the word before it by a margin alone. */
function touchesWord({ tree }: Survey, node: Node): boolean {
  if (tree.name(node) !== 'span') return false
  const before = tree.isText(node - 1) ? node - 1 : node - 2
  return before > 0 && tree.isText(before) && /[a-z]/i.test(tree.source.charAt(tree.to(before) - 1))
}

function partChildren(page: Survey, row: Node): void {
  const { tree } = page
  let previous = 0
  for (const child of childElements(tree, row)) {
    if (previous && tree.end(previous) === child && !tree.is(child, BLOCK)) page.assign(child, Role.apart)
    previous = child
  }
}
