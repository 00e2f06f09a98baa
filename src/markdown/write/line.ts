import { codeAt, slice } from '../html/chars.ts'
import { TextBuffer } from './buffer.ts'
import { EM, END, STRIKE, STRONG, SUSPECT, verbatim } from './draft.ts'
import { spellEmphasis } from './emphasis.ts'
import { codeSpan } from './fences.ts'
import { escapeSuspects } from './suspects.ts'

/** What stands on either side of a stretch of text. */
export interface Mark {
  open: string
  close: string
  isLink?: boolean
}

const NO_MARK: Mark = { open: '', close: '' }

export const ITALIC: Mark = { open: EM, close: END }
export const BOLD: Mark = { open: STRONG, close: END }
export const STRUCK: Mark = { open: STRIKE, close: END }

/** Words that need no care, with single spaces or underscores between them. Code needs care only for its white space. */
// biome-ignore-start lint/suspicious/noControlCharactersInRegex: they end a run
const PLAIN_RUN = /[^\0- \xa0\\`*_~[\]<&]+(?:(?: |(?<=[a-zA-Z\d])_(?=[a-zA-Z\d]))[^\0- \xa0\\`*_~[\]<&]+){0,64}/y
const CODE_RUN = /[^\0- \xa0]+(?: [^\0- \xa0]+){0,64}/y
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: they end a run
const [SPACE, BANG, NO_BREAK_SPACE] = [32, 33, 160]

const isWhite = (code: number): boolean => code === SPACE || (code >= 9 && code <= 13) || code === NO_BREAK_SPACE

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
  /** Markdown to put before the next content, even if that is in the next block. */
  prefix = ''
  /** Whether the line has a line break, so that its text need not be searched for one. */
  hasBreak = false
  private readonly draft = new TextBuffer()
  private readonly written: Mark[] = []
  /** How many of the written marks have stayed open since the last text. */
  private unbroken = 0
  /** The characters that would make a link or a definition of the footnote reference just written. */
  private unsafeNext = ''
  private gap = ''
  private readonly code = new TextBuffer()
  private hasCode = false
  private hasSuspects = false
  private hasEmphasis = false

  open(mark: Mark): void {
    this.marks.push(mark)
    if (mark.isLink) this.isInLink = true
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
    const { length } = text
    const run = this.isCode ? CODE_RUN : PLAIN_RUN
    if (this.unsafeNext && this.touchesUnsafely(text)) this.markup('\\')
    for (let at = 0; at < length; ) {
      const code = codeAt(text, at)
      if (code <= SPACE || code === NO_BREAK_SPACE) {
        if (isWhite(code)) this.space()
        at++
        continue
      }
      run.lastIndex = at
      const isPlain = run.test(text)
      const to = isPlain ? run.lastIndex : at + 1
      const piece = slice(text, at, to)
      if (this.isCode) this.addCode(piece)
      else if (!isPlain) this.markup(this.guard(piece) + piece)
      // A link that follows would make an image of it.
      else if (to === length && codeAt(text, to - 1) === BANG) this.markup(`${piece.slice(0, -1) + this.guard('!')}!`)
      else this.markup(piece)
      at = to
    }
  }

  /** Writes a code span with its spaces as they are. */
  literal(code: string): void {
    const shown = verbatim(code)
    if (shown) this.addCode(shown)
  }

  noteReference(label: string): void {
    const isFirst = this.isEmpty || this.endsInBreak
    this.markup(`[^${label}]`)
    this.unsafeNext = isFirst ? '(:' : '('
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
    // A link around many blocks is written on the first.
    if (this.isInLink) this.endLink()
    let line = this.draft.take()
    if (this.hasEmphasis) line = spellEmphasis(line)
    if (this.hasSuspects) line = escapeSuspects(line, this.hasEmphasis)
    this.isEmpty = true
    this.hasBreak = false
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

  private touchesUnsafely(text: string): boolean {
    return !this.isEmpty && !this.isCode && !this.gap && text !== '' && this.unsafeNext.includes(text.charAt(0))
  }

  private guard(char: string): string {
    if (this.isInLink && (char === '[' || char === ']')) return '\\'
    this.hasSuspects = true
    return SUSPECT
  }

  /** Code spans that touch cannot be told apart in Markdown, so they are joined. */
  private addCode(code: string): void {
    if (this.hasCode && this.keptMarks() === Math.max(this.marks.length, this.written.length)) {
      this.code.add(this.gap + code)
      this.gap = ''
      return
    }
    this.endCode()
    this.settle()
    this.code.add(code)
    this.hasCode = true
  }

  private endCode(): void {
    if (!this.hasCode) return
    this.draft.add(codeSpan(this.code.take()))
    this.hasCode = false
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
    if (this.prefix) draft.add(this.prefix)
    this.prefix = ''
    if (written.length > this.unbroken) this.closeWritten(this.keptMarks())
    if (this.gap) draft.add(this.gap)
    if (this.gap === '\n') this.hasBreak = true
    while (written.length < marks.length) {
      const mark = marks[written.length] as Mark
      written.push(mark)
      draft.add(mark.open)
      if (mark.close === END) this.hasEmphasis = true
    }
    this.unbroken = marks.length
    this.gap = ''
    this.isEmpty = false
    this.unsafeNext = ''
    this.writes++
  }
}
