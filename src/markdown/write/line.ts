import { TextBuffer } from './buffer.ts'
import { EM, END, STRIKE, STRONG, SUSPECT, withoutReserved } from './draft.ts'
import { spellEmphasis } from './emphasis.ts'
import { codeSpan } from './fences.ts'
import { escapeSuspects } from './suspects.ts'

/** What stands on either side of a stretch of text. */
export interface Mark {
  open: string
  close: string
  isLink?: boolean
}

/** A link around many blocks, such as a card, is repeated on this many of them. */
const MAX_LINKED_BLOCKS = 3
const NO_MARK: Mark = { open: '', close: '' }

export const ITALIC: Mark = { open: EM, close: END }
export const BOLD: Mark = { open: STRONG, close: END }
export const STRUCK: Mark = { open: STRIKE, close: END }

const [PLAIN, BLANK, WHITE, RISKY, RISKY_AT_END, CONTROL] = [0, 1, 2, 3, 4, 5]
const CLASSES = Uint8Array.from({ length: 161 }, (_, code) => {
  const char = String.fromCharCode(code)
  if (char === ' ') return BLANK
  if ('\t\n\v\f\r\xa0'.includes(char)) return WHITE
  if (char === '!') return RISKY_AT_END
  if (code < 32) return CONTROL
  return '\\`*_~[]<&'.includes(char) ? RISKY : PLAIN
})

function classAt(text: string, at: number): number {
  const code = text.charCodeAt(at)
  return code < CLASSES.length ? (CLASSES[code] as number) : PLAIN
}

/**
 * Collects the inline content of one block. White space collapses as in a browser, and marks are written only around
 * text that arrives, so that none is empty, none starts or ends with a space, and each continues in the next block.
 */
export class Line {
  /** The marks around what is written next, outermost first. */
  readonly marks: Mark[] = []
  /** While set, text is written as code spans. */
  isCode = false
  isInLink = false
  /** Grows whenever content is written. */
  writes = 0
  isEmpty = true
  private readonly draft = new TextBuffer()
  private readonly written: Mark[] = []
  /** How many of the written marks have stayed open since the last text. */
  private unbroken = 0
  private linkedBlocks = 0
  private gap = ''
  private code = ''
  private hasSuspects = false
  private hasEmphasis = false

  open(mark: Mark): void {
    this.marks.push(mark)
    if (!mark.isLink) return
    this.isInLink = true
    this.linkedBlocks = 0
  }

  close(): void {
    if (this.marks.pop()?.isLink) this.isInLink = false
    if (this.unbroken > this.marks.length) this.unbroken = this.marks.length
  }

  space(): void {
    if (!this.isCode) this.endCode()
    if (!this.isEmpty) this.gap ||= ' '
  }

  lineBreak(): void {
    this.endCode()
    if (!this.isEmpty) this.gap = '\n'
  }

  get endsInBreak(): boolean {
    return this.gap === '\n'
  }

  text(text: string): void {
    let from = 0
    for (let at = 0; at < text.length; at++) {
      const kind = classAt(text, at)
      if (kind === PLAIN) continue
      const isLast = at + 1 === text.length
      // Most spaces stand alone between two words, and stay in the slice.
      if (kind === BLANK && at > from && !isLast && classAt(text, at + 1) === PLAIN) continue
      if (kind === RISKY || kind === RISKY_AT_END) {
        if (this.isCode || (kind === RISKY_AT_END && !isLast)) continue
        this.markup(text.slice(from, at) + this.guard(text.charAt(at)))
        from = at
        continue
      }
      if (at > from) this.words(text.slice(from, at))
      if (kind !== CONTROL) this.space()
      from = at + 1
    }
    if (from < text.length) this.words(from === 0 ? text : text.slice(from))
  }

  /** Writes a code span with its spaces as they are. */
  literal(code: string): void {
    this.addCode(withoutReserved(code))
  }

  /** Writes Markdown as it is. */
  markup(markdown: string): void {
    this.endCode()
    this.settle()
    this.draft.add(markdown)
  }

  /** Returns the Markdown, with `\n` for each line break, and starts on the next block. */
  take(): string {
    if (this.isEmpty) return ''
    this.endCode()
    this.closeWritten(0)
    if (this.isInLink && ++this.linkedBlocks === MAX_LINKED_BLOCKS) this.endLink()
    let line = this.draft.take()
    if (this.hasEmphasis) line = spellEmphasis(line)
    if (this.hasSuspects) line = escapeSuspects(line, this.hasEmphasis)
    this.isEmpty = true
    this.hasEmphasis = false
    this.hasSuspects = false
    this.unbroken = 0
    this.gap = ''
    return line
  }

  private endLink(): void {
    this.marks[this.marks.findIndex((mark) => mark.isLink)] = NO_MARK
    this.isInLink = false
  }

  private guard(char: string): string {
    if (this.isInLink && (char === '[' || char === ']')) return '\\'
    this.hasSuspects = true
    return SUSPECT
  }

  private words(text: string): void {
    if (this.isCode) this.addCode(text)
    else this.markup(text)
  }

  /** Code spans that touch cannot be told apart in Markdown, so they are joined. */
  private addCode(code: string): void {
    if (this.code && this.keptMarks() === Math.max(this.marks.length, this.written.length)) {
      this.code += this.gap + code
      this.gap = ''
      return
    }
    this.endCode()
    this.settle()
    this.code = code
  }

  private endCode(): void {
    if (!this.code) return
    this.draft.add(codeSpan(this.code))
    this.code = ''
  }

  /** A mark that ends and at once starts again is kept open, for the same reason. */
  private keptMarks(): number {
    const { marks, written } = this
    let kept = this.unbroken
    if (!this.gap) while (kept < marks.length && kept < written.length && marks[kept] === written[kept]) kept++
    return kept
  }

  private closeWritten(keep: number): void {
    while (this.written.length > keep) this.draft.add((this.written.pop() as Mark).close)
  }

  /** Writes what must come before more content: the ends of marks, the gap, the starts of marks. */
  private settle(): void {
    const { marks, written, draft } = this
    if (written.length > this.unbroken) this.closeWritten(this.keptMarks())
    if (this.gap) draft.add(this.gap)
    while (written.length < marks.length) {
      const mark = marks[written.length] as Mark
      written.push(mark)
      draft.add(mark.open)
      if (mark.close === END) this.hasEmphasis = true
    }
    this.unbroken = marks.length
    this.gap = ''
    this.isEmpty = false
    this.writes++
  }
}
