import { Role } from '../content/plan.ts'
import { HEADING } from '../html/elements.ts'
import { find } from '../html/search.ts'
import type { Node } from '../html/tree.ts'
import { keepsEmpty, title } from './blocks.ts'
import type { Renderer } from './renderer.ts'
import { signatureCode, signatureLinks } from './signatures.ts'

/** A heading that holds one of these was left open by mistake, or is used for its looks. */
const TOO_BIG_FOR_HEADING = new Set(['pre', 'table', 'ul', 'ol', 'dl', 'blockquote', 'hr', 'p'])

export function levelOf({ tree, plan }: Pick<Renderer, 'tree' | 'plan'>, node: Node): number {
  const stated = plan.roles[node] === Role.heading ? plan.labels.get(node) : undefined
  if (!stated && tree.is(node, HEADING)) return Number(tree.name(node)[1])
  const level = stated ?? tree.attribute(node, 'aria-level') ?? ''
  return /^[1-6]$/.test(level) ? Number(level) : 2
}

export function heading(out: Renderer, node: Node): void {
  if (out.blocks.isCell || out.isOneLine) title(out, node)
  else headingLine(out, node)
  for (const flag of out.plan.headingFlags.get(node) ?? []) {
    out.line.space()
    if (out.labelOf(flag)) out.line.text(out.labelOf(flag))
    else out.element(flag)
  }
  if (out.plan.roles[node] === Role.signatureHeading) signatureLinks(out, node)
  out.endBlock()
}

function headingLine(out: Renderer, node: Node): void {
  const { tree, plan } = out
  const level = levelOf(out, node)
  if (keepsEmpty(out, node)) out.write('#'.repeat(level))
  out.endBlock()
  out.headingLevel = level
  out.isOneLine = !find(tree, node, (inner) => TOO_BIG_FOR_HEADING.has(tree.name(inner)))
  if (plan.roles[node] === Role.signatureHeading) signatureCode(out, node)
  else out.children(node)
  out.isOneLine = false
  out.endBlock()
  out.headingLevel = 0
}
