// Takes out of a Markdown file what only its site's generator understands: imports, comments and components' tags.
import { htmlToMarkdown } from '../../markdown/index.ts'
import { fencedBlock } from '../../markdown/write/fences.ts'
import { blocksOf, isTab, itemLabelsOf, tagLanguageOf } from './component-text.ts'
import { InlineTags, isComponent, isIgnored, isWrapper } from './inline-tags.ts'
import { indentOf, LineWriter } from './line-writer.ts'
import { linesIn, parseBlocks, renderHtml } from './parser.ts'
import { matchAt, stringOf, type Tag, TagReader } from './tags.ts'

const LINE = /.*/y
const FENCE = /^(?:>\s*|(?:[-*+]|\d+[.)])\s+)*(`{3,}(?=[^`]*$)|~{3,})/
const MODULE_STATEMENT =
  /import\s+(?:(?:[\w$]+\s*,?\s*)?(?:\{[^{}]{0,2000}\}\s*|\*\s*as\s+[\w$]+\s+)?from\s*)?["'][^"'\n]+["'];?|export\s+(?:default\s+(?:function|async|[\w$]+;?$|[({])|(?:const|let|var)\s+[\w$]+\s*[=:]|(?:async\s+)?function\s|\{|\*)/my
/** MkDocs' admonitions and tabs, whose content is indented. */
const INDENTED_BLOCK = /^(?:(?:!!!|\?\?\?\+?) +([\w-]+)[\w -]*|===\+? +(?="))(?:"(.*)")?\s*$/
const HTML_BLOCK = /^(?:table|ul|ol|dl|pre|h[1-6]|blockquote|picture|video|iframe|svg|a)$/
const UNSEEN = /^(?:script|style|head|Head)$/
const MAX_DEPTH = 100

/** Plain Markdown with the same text. In MDX, indentation never makes a code block. */
export function withoutMarkup(text: string, isMdx: boolean): string {
  return new MarkupRemover(text, isMdx).run()
}

class MarkupRemover {
  readonly #text: string
  readonly #tags: TagReader
  readonly #inline: InlineTags
  readonly #out = new LineWriter()
  /** The offsets of the lines that CommonMark reads as indented code. */
  readonly #codeLines = new Set<number>()

  constructor(text: string, isMdx: boolean) {
    this.#text = text
    this.#tags = new TagReader(text)
    this.#inline = new InlineTags(text, this.#tags, isMdx)
    if (isMdx || !/^(?: {4}|\t)/m.test(text)) return
    const numbers = linesIn(parseBlocks(text).tokens, ['code_block'])
    let offset = 0
    for (const [number, line] of text.split('\n').entries()) {
      if (numbers.has(number)) this.#codeLines.add(offset)
      offset += line.length + 1
    }
  }

  run(): string {
    for (let at = 0; at < this.#text.length; ) at = this.#line(at) + 1
    return this.#out.toString()
  }

  #lineAt(start: number): string {
    const end = this.#text.indexOf('\n', start)
    return this.#text.slice(start, end < 0 ? undefined : end)
  }

  /** Like the methods below, it writes what starts at `start`, and gives the offset at which that ends. */
  #line(start: number): number {
    const out = this.#out
    const line = this.#lineAt(start)
    const [content, end] = [line.trim(), start + line.length]
    while (content && indentOf(line) <= (out.containers.at(-1)?.endsAtIndent ?? -1)) out.containers.pop()
    const isTopLevel = out.containers.length === 0
    if (isTopLevel && this.#codeLines.has(start)) out.add(line)
    else if (!content) out.gap()
    else if (isTopLevel && matchAt(MODULE_STATEMENT, this.#text, start)) return this.#statementEnd(start)
    else if (FENCE.test(content)) return this.#fence(start, line)
    else if (INDENTED_BLOCK.test(content)) this.#openIndented(line)
    else return this.#content(start + indentOf(line), out.indentFor(line))
    return end
  }

  /** An import or export goes on to the first empty line outside its braces. */
  #statementEnd(start: number): number {
    const stops = /\{|\n[ \t]*\n|\n(?=#|<[A-Z])|$/g
    for (let at = start; ; ) {
      const { 0: found, index } = matchAt(stops, this.#text, at) as RegExpExecArray
      if (found !== '{') return index
      at = this.#tags.expressionEnd(index) ?? index + 1
    }
  }

  #fence(start: number, opening: string): number {
    const marker = FENCE.exec(opening.trim())?.[1] ?? ''
    const indent = this.#out.indentFor(opening)
    const removed = indentOf(opening) - indent.length
    const isQuoted = opening.trimStart().startsWith('>')
    this.#out.add(indent + opening.trimStart())
    let end = start + opening.length
    while (end + 1 < this.#text.length) {
      const line = this.#lineAt(end + 1)
      if (isQuoted && !line.trimStart().startsWith('>')) break
      end += line.length + 1
      this.#out.add(removed < 0 ? ' '.repeat(-removed) + line : line.slice(Math.min(removed, indentOf(line))))
      const content = (isQuoted ? line.replace(/^[\s>]+/, '') : line).trim()
      const mayClose = content.startsWith(marker) && indentOf(line) < opening.indexOf(marker) + 4
      if (mayClose && /^(?:`+|~+)$/.test(content)) break
    }
    return end
  }

  #openIndented(line: string): void {
    const [, type = '', title = ''] = INDENTED_BLOCK.exec(line.trim()) ?? []
    const indent = this.#out.indentFor(line)
    const label = [type.replace(/^./, (letter) => letter.toUpperCase()), title.trim()].filter(Boolean).join(': ')
    if (label) this.#out.addBlock(indent, `**${label}**`)
    this.#out.containers.push({ name: '!', indent: indent.length, endsAtIndent: indentOf(line) })
  }

  /** A line's tags and text, each as a block of its own. */
  #content(start: number, indent: string): number {
    const out = this.#out
    const isOpen = ({ name }: Tag): boolean => out.containers.some((container) => container.name === name)
    for (let at = start; ; ) {
      while (this.#text[at] === ' ' || this.#text[at] === '\t') at++
      if (at >= this.#text.length || this.#text[at] === '\n') return at
      const blockEnd = this.#block(at, indent, isOpen)
      if (blockEnd === undefined) {
        const { line, end } = this.#inline.read(at, isOpen)
        if (line.trim()) out.add(indent + line.trimStart())
        at = end
      } else at = blockEnd
    }
  }

  #block(start: number, indent: string, isOpen: (tag: Tag) => boolean): number | undefined {
    const out = this.#out
    const tag = this.#tags.tagAt(start)
    if (!tag || !this.#tags.isClosed(tag)) return undefined
    if (tag.kind === 'close') {
      if (!isOpen(tag)) return undefined
      out.close(tag.name)
      out.gap()
      return tag.end
    }
    if (UNSEEN.test(tag.name) || isIgnored(tag)) return tag.kind === 'empty' ? tag.end : this.#tags.elementEnd(tag)
    if (this.#isInSentence(tag)) return undefined
    if (!isWrapper(tag)) return this.#html(start, tag, indent)
    const itemLabel = isTab(tag) ? out.containers.at(-1)?.itemLabels?.shift() : undefined
    out.gap()
    if (isComponent(tag)) for (const block of blocksOf(tag, itemLabel)) out.addBlock(indent, block)
    if (tag.kind === 'empty' || out.containers.length >= MAX_DEPTH) return tag.end
    out.containers.push({ name: tag.name, indent: indent.length, itemLabels: itemLabelsOf(tag) })
    return this.#codeChild(tag, indent) ?? tag.end
  }

  /** Whether text follows the element on its line, or it is a short one that may be part of a paragraph. */
  #isInSentence(tag: Tag): boolean {
    const rest = matchAt(LINE, this.#text.slice(tag.end, tag.end + 2000), 0)?.[0] ?? ''
    const closing = tag.kind === 'empty' ? '' : `</${tag.name}>`
    const at = rest.indexOf(closing)
    return at >= 0 && (/^\s*[^\s<]/.test(rest.slice(at + closing.length)) || /^(?:a|span|Link|Kbd)$/.test(tag.name))
  }

  #html(start: number, tag: Tag, indent: string): number | undefined {
    const end = tag.kind === 'open' && HTML_BLOCK.test(tag.name) ? this.#tags.elementEnd(tag) : undefined
    if (end !== undefined) this.#out.addBlock(indent, htmlToMarkdown(renderHtml(this.#text.slice(start, end))).trim())
    return end
  }

  /** The code of <CodeBlock>{`…`}</CodeBlock>. */
  #codeChild(tag: Tag, indent: string): number | undefined {
    const opening = matchAt(/\s*(?=\{`)/y, this.#text, tag.end)
    const start = tag.end + (opening?.[0].length ?? 0)
    const end = opening ? this.#tags.expressionEnd(start) : undefined
    const code = end === undefined ? undefined : stringOf(this.#text.slice(start + 1, end - 1))
    if (code === undefined) return undefined
    this.#out.addBlock(indent, fencedBlock(code.replace(/^\n+/, '').trimEnd(), tagLanguageOf(tag)))
    return end
  }
}
