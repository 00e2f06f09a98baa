import { BLOCK, SILENT } from '../html/elements.ts'
import type { Node } from '../html/tree.ts'
import { mapLines, TextBuffer } from '../write/buffer.ts'
import { codeBlock as fenced } from '../write/fences.ts'
import { languageOf } from './language.ts'
import type { Renderer } from './renderer.ts'

const LINE_CLASS = /(?:^|[\s_-])line(?:$|\s)/

/** The text that a preformatted element shows. */
export function codeText(out: Renderer, root: Node): string {
  const { tree } = out
  const code = new TextBuffer()
  let isAtLineStart = true
  /** A line element has ended: its line break is due, unless the source has one next. */
  let isBreakDue = false
  let lines = 0

  function add(text: string): void {
    if (isBreakDue && !text.startsWith('\n') && !text.startsWith('\r')) code.add('\n')
    code.add(text)
    isBreakDue = false
    isAtLineStart = text.endsWith('\n')
    lines++
  }

  function isLine(node: Node): boolean {
    if (tree.is(node, BLOCK)) return !['td', 'tbody', 'table'].includes(tree.name(node))
    const isOutermost = tree.parent(node) === root || tree.name(tree.parent(node)) === 'code'
    return isOutermost && LINE_CLASS.test(tree.attribute(node, 'class') ?? '')
  }

  function children(parent: Node): void {
    for (let node = parent + 1, end = tree.end(parent); node < end; node = tree.end(node)) {
      if (tree.isText(node)) add(tree.name(parent) === 'xmp' ? tree.raw(node) : tree.text(node))
      else if (out.isDropped(node) || tree.is(node, SILENT)) continue
      else if (tree.name(node) === 'br') add('\n')
      else if (isLine(node)) line(node)
      else children(node)
    }
  }

  function line(node: Node): void {
    if (isBreakDue || (!isAtLineStart && tree.is(node, BLOCK))) add('\n')
    const before = lines
    children(node)
    if (!isAtLineStart || lines === before) isBreakDue = true
  }

  children(root)
  return tidy(code.take())
}

function tidy(code: string): string {
  const text = /[\r\xa0\0]/.test(code)
    ? code.replace(/\r\n?/g, '\n').replaceAll('\xa0', ' ').replaceAll('\0', '')
    : code
  const first = text.length - text.trimStart().length
  const last = text.indexOf('\n', text.trimEnd().length)
  return first === text.length ? '' : text.slice(text.lastIndexOf('\n', first) + 1, last === -1 ? undefined : last)
}

function writeCode(out: Renderer, code: string, language: string): void {
  out.endBlock()
  if (!out.blocks.isCell && !out.isOneLine) {
    if (code || !out.tree.isDocument) out.write(fenced(code, language))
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
  writeCode(out, codeText(out, node), languageOf(out.tree, node))
}

export function diagram(out: Renderer, node: Node): void {
  writeCode(out, dedent(codeText(out, node)), 'mermaid')
}

function dedent(code: string): string {
  const indent = code.slice(0, code.length - code.trimStart().length)
  return mapLines(code, (line) => (line.startsWith(indent) ? line.slice(indent.length) : line))
}

function asCode(out: Renderer, node: Node): void {
  const { line } = out
  const wasCode = line.isCode
  line.isCode = true
  out.children(node)
  line.isCode = wasCode
}

export function inlineCode(out: Renderer, node: Node): void {
  const { tree, line } = out
  const isPlain = tree.end(node) === node + 2 && tree.isText(node + 1) && !line.isCode
  const code = isPlain ? tree.text(node + 1) : ''
  if (code && !/[\n\r\xa0]/.test(code)) line.literal(code)
  else asCode(out, node)
}

/** The signature of an API's member is code, however its parts are styled. */
export function signature(out: Renderer, node: Node): void {
  out.endBlock()
  asCode(out, node)
  out.endBlock()
}
