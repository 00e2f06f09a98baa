import { Role } from '../content/plan.ts'
import { codeAt } from '../html/chars.ts'
import { BLOCK, SILENT } from '../html/elements.ts'
import { SPACE } from '../html/names.ts'
import { textOf } from '../html/search.ts'
import type { Node } from '../html/tree.ts'
import { TextBuffer } from '../write/buffer.ts'
import { verbatim } from '../write/draft.ts'
import { codeLanguageOf, commentIn } from './language.ts'
import type { Renderer } from './renderer.ts'

/** Shiki and Expressive Code draw a changed line's sign with CSS. */
const ADDED = /\bdiff add\b|\bins$|\bins\s/
const REMOVED = /\bdiff remove\b|\bdel$|\bdel\s/
const LINE_FEED = 10
const NOT_LINES = ['td', 'tbody', 'table']

/** Shiki's `[!code error]` and `[!code warning]` colour a line. */
const FLAGGED = /\bhighlighted (error|warning)\b/

/** Twoslash sets the compiler's errors and the author's notes between the lines. */
const REMARK = /\btwoslash-(?:error|tag)-line\b/

const changeSign = (classes: string): string => (ADDED.test(classes) ? '+' : REMOVED.test(classes) ? '-' : '')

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
  let language: string | undefined
  let lineStart = -2
  /** A line element has ended: its line break is due, unless the source has one next. */
  let isBreakDue = false

  const isAtLineStart = (): boolean => codeAt(last, last.length - 1) === LINE_FEED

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
    const isBlock = tree.is(node, BLOCK) && !NOT_LINES.includes(tree.name(node)) && out.plan.roles[node] !== Role.plain
    const isLine = (isBlock || mayBeLine) && out.plan.roles[node] === Role.line
    if (!isBlock && !isLine) {
      children(node)
      return
    }
    if (isBreakDue || (isBlock && !isAtLineStart())) add('\n')
    const before = pieces
    if (isLine) {
      lineStart = pieces
      // The sign is not the line's text, which may be in a block of its own.
      code.add(changeSign(tree.attribute(node, 'class') ?? ''))
    }
    if (isBlock && REMARK.test(tree.classes(node))) {
      language ??= codeLanguageOf(out, root)
      add(
        commentIn(
          language,
          textOf(tree, node, Number.POSITIVE_INFINITY, (inner) => out.isDropped(inner)),
        ),
      )
    } else children(node)
    const flag = isLine ? FLAGGED.exec(tree.classes(node))?.[1] : undefined
    if (flag) language ??= codeLanguageOf(out, root)
    if (flag && !isAtLineStart()) add((last.endsWith(' ') ? '' : ' ') + commentIn(language ?? '', `[!code ${flag}]`))
    if (!isAtLineStart() || pieces === before) isBreakDue = true
  }

  function children(parent: Node): void {
    const holdsLines = parent === root || tree.name(parent) === 'code'
    const holdsCells = tree.name(root) === 'table' && ['table', 'tbody', 'tr'].includes(tree.name(parent))
    for (let node = parent + 1, end = tree.end(parent); node < end; node = tree.end(node)) {
      if (tree.isText(node)) {
        // Between the cells of a table of lines, white space is only the source's indentation.
        if (holdsCells && tree.type(node) === SPACE) continue
        const text = isRaw ? tree.raw(node) : tree.text(node)
        add(collapses ? collapsed(text) : text)
      } else if (out.isDropped(node) || tree.is(node, SILENT)) continue
      else if (out.plan.roles[node] === Role.replaced) add(out.labelOf(node))
      else if (tree.name(node) !== 'br') element(node, holdsLines)
      // prism-react-renderer props an empty line open with a line break of its own.
      else if (!(last === '\n' && pieces === lineStart + 1 && tree.isText(node - 1))) add('\n')
    }
  }

  children(root)
  const text = verbatim(code.take())
  return withoutBlankEnds(text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text)
}

function withoutBlankEnds(code: string): string {
  const first = code.length - code.trimStart().length
  if (first === code.length) return ''
  const last = code.indexOf('\n', code.trimEnd().length)
  return code.slice(code.lastIndexOf('\n', first) + 1, last === -1 ? undefined : last)
}
