import { Role } from '../content/plan.ts'
import { HEADING } from '../html/elements.ts'
import { find } from '../html/search.ts'
import type { Node } from '../html/tree.ts'
import { BOLD, ITALIC, type Mark } from '../write/line.ts'
import type { Renderer } from './renderer.ts'

/** A fragment is converted whole, so its empty elements are kept. On a page they are layout. */
export function keepsEmpty(out: Renderer, node: Node): boolean {
  const { tree } = out
  return !tree.isDocument && !out.blocks.isCell && !find(tree, node, (inner) => tree.name(inner) !== '#space')
}

/** A block in bold, as Markdown has nothing closer to a summary, a term or a caption. */
export function title(out: Renderer, node: Node): void {
  const { tree } = out
  out.endBlock()
  const isStrong = out.headingLevel > 0 || out.line.marks.includes(BOLD)
  if (isStrong || find(tree, node, (inner) => tree.is(inner, HEADING))) out.children(node)
  else {
    out.line.open(BOLD)
    if (out.plan.roles[node] === Role.title) out.line.text(out.labelOf(node))
    out.children(node)
    out.line.close()
  }
  out.endBlock()
}

function label(out: Renderer, node: Node): void {
  const text = out.plan.labels.get(node)
  if (text) markedBlock(out, BOLD, text)
}

function markedBlock(out: Renderer, mark: Mark, text: string): void {
  out.endBlock()
  out.line.open(mark)
  out.line.text(text)
  out.line.close()
  out.endBlock()
}

export function quote(out: Renderer, node: Node): void {
  out.contain('> ', '> ', () => (keepsEmpty(out, node) ? out.write('') : out.children(node)))
}

export function callout(out: Renderer, node: Node): void {
  out.contain(out.blocks.isCell ? '' : '> ', '> ', () => {
    label(out, node)
    out.children(node)
  })
}

export function tabPanel(out: Renderer, node: Node): void {
  label(out, node)
  out.endBlock()
  out.element(node)
  out.endBlock()
}

export function notice(out: Renderer, node: Node): void {
  markedBlock(out, ITALIC, out.labelOf(node))
}

export const MISSING_PANEL_NOTICE = 'This tab’s content is not in the page’s HTML.'

export function missingPanel(out: Renderer, node: Node): void {
  label(out, node)
  markedBlock(out, ITALIC, MISSING_PANEL_NOTICE)
}

export function rule(out: Renderer): void {
  out.endBlock()
  const { blocks } = out
  if (blocks.isCell) return
  // On a page, a rule at either end set off a header or footer that is gone.
  if (out.tree.isDocument && blocks.depth === 0) blocks.separate()
  // Dashes would start front matter at the top, and join a list's marker or underline its text.
  else blocks.write(blocks.count === 0 || blocks.depth > 0 ? '___' : '---')
}
