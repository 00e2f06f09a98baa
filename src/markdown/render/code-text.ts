import { BLOCK, SILENT } from '../html/elements.ts'
import type { Node } from '../html/tree.ts'
import { TextBuffer } from '../write/buffer.ts'
import type { Renderer } from './renderer.ts'

const LINE_CLASS = /(?:^|[\s_-])line(?:$|\s)/
/** Shiki and Expressive Code draw a changed line's sign with CSS. */
const ADDED = /\bdiff add\b|\bins$|\bins\s/
const REMOVED = /\bdiff remove\b|\bdel$|\bdel\s/
const NOT_LINES = ['td', 'tbody', 'table']

/**
 * The text that a block of code shows, whether its lines are elements, end in `<br>` or end in line breaks.
 * With `collapses`, white space in the source counts as it does outside `<pre>`.
 */
export function codeText(out: Renderer, root: Node, collapses = false): string {
  const { tree } = out
  const code = new TextBuffer()
  const isRaw = tree.name(root) === 'xmp'
  let last = '\n'
  let pieces = 0
  /** A line element has ended: its line break is due, unless the source has one next. */
  let isBreakDue = false

  const isAtLineStart = (): boolean => last.endsWith('\n')

  function add(text: string): void {
    if (!text) return
    if (isBreakDue && text[0] !== '\n' && text[0] !== '\r') code.add('\n')
    code.add(text)
    isBreakDue = false
    last = text
    pieces++
  }

  function collapsed(text: string): string {
    const spaced = text.replace(/[ \t\r\n]+/g, ' ')
    return isAtLineStart() && spaced[0] === ' ' ? spaced.slice(1) : spaced
  }

  function element(node: Node, mayBeLine: boolean): void {
    const isBlock = tree.is(node, BLOCK) && !NOT_LINES.includes(tree.name(node))
    const classes = isBlock || mayBeLine ? (tree.attribute(node, 'class') ?? '') : ''
    const isLine = classes.includes('line') && LINE_CLASS.test(classes)
    if (!isBlock && !isLine) {
      children(node)
      return
    }
    if (isBreakDue || (isBlock && !isAtLineStart())) add('\n')
    const before = pieces
    if (isLine) add(ADDED.test(classes) ? '+' : REMOVED.test(classes) ? '-' : '')
    children(node)
    if (!isAtLineStart() || pieces === before) isBreakDue = true
  }

  function children(parent: Node): void {
    const holdsLines = parent === root || tree.name(parent) === 'code'
    for (let node = parent + 1, end = tree.end(parent); node < end; node = tree.end(node)) {
      if (tree.isText(node)) {
        const text = isRaw ? tree.raw(node) : tree.text(node)
        add(collapses ? collapsed(text) : text)
      } else if (tree.name(node) === 'br' && !out.isDropped(node)) add('\n')
      else if (!out.isDropped(node) && !tree.is(node, SILENT)) element(node, holdsLines)
    }
  }

  children(root)
  return withoutBlankEnds(normalised(code.take()))
}

function normalised(code: string): string {
  if (!code.includes('\r') && !code.includes('\xa0') && !code.includes('\0')) return code
  return code.replace(/\r\n?/g, '\n').replaceAll('\xa0', ' ').replaceAll('\0', '')
}

function withoutBlankEnds(code: string): string {
  const first = code.length - code.trimStart().length
  if (first === code.length) return ''
  const last = code.indexOf('\n', code.trimEnd().length)
  return code.slice(code.lastIndexOf('\n', first) + 1, last === -1 ? undefined : last)
}
