import { CODE_MARKER } from '../content/plan.ts'
import { BLOCK } from '../html/elements.ts'
import { find, findNamed, firstChild, nextSibling } from '../html/search.ts'
import type { Node, Tree } from '../html/tree.ts'
import { mapLines } from '../write/buffer.ts'
import { fencedBlock } from '../write/fences.ts'
import { placeMarkers } from './code-markers.ts'
import { codeText } from './code-text.ts'
import { codeLanguageOf } from './language.ts'
import type { Renderer } from './renderer.ts'

const LINE_BREAK = /[\n\r]/

function writeCode(out: Renderer, marked: string, language: string): void {
  if (!marked.includes(CODE_MARKER)) {
    writePlainCode(out, marked, language)
    return
  }
  const { code, note } = placeMarkers(marked, language)
  writePlainCode(out, code, language)
  out.line.text(note)
  out.endBlock()
}

function writePlainCode(out: Renderer, code: string, language: string): void {
  out.endBlock()
  if (!out.blocks.isCell && !out.isOneLine) {
    out.write(fencedBlock(code, language))
    return
  }
  // A fence cannot stand in a table's cell.
  mapLines(code, (line) => {
    if (line.trim()) out.line.literal(line)
    out.line.lineBreak()
    return ''
  })
  out.endBlock()
}

export function codeBlock(out: Renderer, node: Node): void {
  const { tree } = out
  const code = codeText(out, node)
  if (code || (!tree.isDocument && tree.name(node) === 'pre')) writeCode(out, code, codeLanguageOf(out, node))
}

export function diagram(out: Renderer, node: Node): void {
  writeCode(out, dedent(codeText(out, node)), 'mermaid')
}

function dedent(code: string): string {
  const indent = code.slice(0, code.length - code.trimStart().length)
  return mapLines(code, (line) => (line.startsWith(indent) ? line.slice(indent.length) : line))
}

export function asCode(out: Renderer, node: Node): void {
  const { line } = out
  const wasCode = line.isCode
  line.isCode = true
  out.children(node)
  line.isCode = wasCode
}

/** Whether `<code>` is all of its block and has no links, which a code block could not keep. */
function standsAlone(tree: Tree, node: Node): boolean {
  const parent = tree.parent(node)
  if (!tree.is(parent, BLOCK) || firstChild(tree, parent) !== node || nextSibling(tree, node)) return false
  return !find(tree, node, (inner) => tree.hasAttribute(inner, 'href'))
}

export function inlineCode(out: Renderer, node: Node): void {
  const { tree, line } = out
  const isPlain = tree.end(node) === node + 2 && tree.isText(node + 1) && !line.isCode
  const code = isPlain ? tree.text(node + 1) : ''
  if (code && !LINE_BREAK.test(code)) line.literal(code)
  else if (!line.isEmpty || out.headingLevel > 0 || out.blocks.isCell || !standsAlone(tree, node)) asCode(out, node)
  else if (findNamed(tree, node, 'br')) writeCode(out, codeText(out, node, true), codeLanguageOf(out, node))
  else if (tree.name(tree.parent(node)) === 'div' && codeText(out, node).includes('\n')) codeBlock(out, node)
  else asCode(out, node)
}
