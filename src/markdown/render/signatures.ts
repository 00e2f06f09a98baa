// The signature of an API's member is code, however its parts are styled.
import { Role } from '../content/plan.ts'
import { findNamed, findOutermost, textOf } from '../html/search.ts'
import type { Node } from '../html/tree.ts'
import { asCode } from './code.ts'
import { textLink } from './links.ts'
import type { Renderer } from './renderer.ts'

export function signature(out: Renderer, node: Node): void {
  out.endBlock()
  // A term has few links, which can stay in place. Other generators link every type, which would cut the code to pieces.
  if (out.tree.name(node) === 'dt') asCode(out, node)
  else if (isOnlyLink(out, node)) out.children(node)
  else {
    signatureCode(out, node)
    signatureLinks(out, node)
  }
  out.endBlock()
}

/** Doxygen lists a chapter's pages in the same rows as a class's members. */
function isOnlyLink({ tree }: Renderer, node: Node): boolean {
  const link = findNamed(tree, node, 'a')
  return tree.hasAttribute(link, 'href') && textOf(tree, link) === textOf(tree, node)
}

const isLeftOut = (out: Renderer, node: Node): boolean =>
  out.isDropped(node) || out.plan.roles[node] === Role.writtenElsewhere

/** Writes a signature as one code span. */
export function signatureCode(out: Renderer, node: Node): void {
  out.line.literal(textOf(out.tree, node, Number.POSITIVE_INFINITY, (inner) => isLeftOut(out, inner)))
}

/** Writes, in parentheses, a signature's links to other pages. Each is written once on a page. */
export function signatureLinks(out: Renderer, node: Node): void {
  const { tree, line, signatureUrls } = out
  const { size } = signatureUrls
  for (const link of findOutermost(tree, node, (inner) => tree.name(inner) === 'a' || isLeftOut(out, inner))) {
    const href = isLeftOut(out, link) ? undefined : tree.attribute(link, 'href')
    const url = href && href[0] !== '#' ? out.resolveUrl(href) : undefined
    const text = url && url[0] !== '#' && !signatureUrls.has(url) ? textOf(tree, link) : ''
    if (!url || !text) continue
    line.text(signatureUrls.size === size ? ' (' : ', ')
    signatureUrls.add(url)
    textLink(out, text, url)
  }
  if (signatureUrls.size > size) line.text(')')
}
