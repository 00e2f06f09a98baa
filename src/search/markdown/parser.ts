// The one place where Markdown is parsed. Passages, outlines and `?section=` all start from these blocks.
// The library's browser build is the same code in one file, which Node loads much sooner than the usual twenty.
import MarkdownIt, { type Env, type Token } from 'markdown-it/browser'

/** A block that holds no other block. Lists and quotes only show in `isNested`. */
export interface Block {
  readonly kind: 'heading' | 'paragraph' | 'fence' | 'code' | 'table' | 'html' | 'comment'
  /** The offset of its first line, with the markers of the lists and quotes around it. */
  readonly start: number
  /** The offset after its last line. */
  readonly end: number
  /** True inside a list or a quote. */
  readonly isNested: boolean
  /** 1 to 6 for a heading, and otherwise 0. */
  readonly level: number
  /** The inline Markdown of a heading, and otherwise empty. */
  readonly source: string
}

export interface ParsedMarkdown {
  readonly markdown: string
  readonly blocks: readonly Block[]
  /** The definitions of its reference links, for `plainText`. */
  readonly references: Env
}

const KINDS: ReadonlyMap<string, Block['kind']> = new Map([
  ['heading_open', 'heading'],
  ['paragraph_open', 'paragraph'],
  ['fence', 'fence'],
  ['code_block', 'code'],
  ['table_open', 'table'],
  ['html_block', 'html'],
])
const INLINE_MARKUP = /[[\\`<*~&\n]|(?<![a-z\d])_/i
const CODE_SPAN = /`[^`\s](?:[^`\n]*[^`\s])?`(?!`)/.source
const WORDS = /[^[\]\\`<*~&\n_\r\0]|(?<=[a-zA-Z\d])_(?=[a-zA-Z\d])/.source
const PLAIN_LINK = String.raw`(?<!!)\[(?:${WORDS}|${CODE_SPAN}){1,100}\]\([\w#%+,./:=?@~-]+\)`
/** DocBook writes a parameter's name in this way. */
const ITALIC_CODE = String.raw`(?<=^|^\*\*| )_${CODE_SPAN}_(?= |$|\*\* *$)`
const PLAIN_PIECE = [WORDS, CODE_SPAN, PLAIN_LINK, ITALIC_CODE].join('|')
/** Words, code spans and links without other markup, perhaps all in bold. */
const PLAIN_TITLE = new RegExp(String.raw`^(\*\*)?(?!\s)((?:${PLAIN_PIECE}){1,300})(?<!\s)\1 *$`)
/** The marks in such a title. The group is the text of a code span. */
const PLAIN_MARKS = /_?`([^`]*)`_?|\[|\]\([^)]*\)/g

let shared: InstanceType<typeof MarkdownIt> | undefined

function parser(): InstanceType<typeof MarkdownIt> {
  if (shared) return shared
  shared = new MarkdownIt({ html: true })
  // Nothing is rendered, so the targets of links need neither checking nor encoding.
  shared.validateLink = () => true
  shared.normalizeLink = (url) => url
  return shared
}

export function parseMarkdown(markdown: string): ParsedMarkdown {
  // The parser knows only LF. Each replacement keeps the length, so that offsets hold for the text as it was given.
  const source = markdown
    .replace(/^\uFEFF/, '\n')
    .replaceAll('\r\n', ' \n')
    .replaceAll('\r', '\n')
  const tokens: Token[] = []
  const references: Env = {}
  parser().block.parse(source, parser(), references, tokens)

  let line = 0
  let offset = 0
  const offsetOf = (wanted: number): number => {
    for (; line < wanted; line++) offset = source.indexOf('\n', offset) + 1 || source.length
    return offset
  }
  const blocks: Block[] = []
  for (let index = 0; index < tokens.length; index++) {
    const { type, map, level, tag, content } = tokens[index] as Token
    const kind = map && KINDS.get(type)
    if (!kind) continue
    blocks.push({
      kind: kind === 'html' && isComment(content) ? 'comment' : kind,
      start: offsetOf(map[0]),
      end: offsetOf(map[1]),
      isNested: level > 0,
      level: kind === 'heading' ? Number(tag.slice(1)) : 0,
      source: kind === 'heading' ? (tokens[index + 1]?.content ?? '') : '',
    })
  }
  return { markdown, blocks, references }
}

/** True if an HTML block is one comment and nothing else. A comment that is never closed runs to the block's end. */
function isComment(html: string): boolean {
  const close = html.indexOf('-->')
  return html.trimStart().startsWith('<!--') && (close < 0 || html.slice(close + 3).trim() === '')
}

/** The text that inline Markdown shows: `Q&A` for `**Q&amp;A**`. */
export function plainText(inline: string, references: Env = {}): string {
  // Most titles are words, names in code and links, and starting the parser for each would be most of the work.
  if (!INLINE_MARKUP.test(inline)) return inline.trim()
  const plain = PLAIN_TITLE.exec(inline)?.[2]?.replace(PLAIN_MARKS, '$1')
  return (plain ?? textOf(parser().parseInline(inline, references))).trim()
}

function textOf(tokens: readonly Token[]): string {
  let text = ''
  for (const { type, content, children } of tokens) {
    if (children) text += textOf(children)
    else if (type === 'text' || type === 'code_inline') text += content
    else if (type.endsWith('break') || (type === 'html_inline' && /^<br\b/i.test(content))) text += ' '
  }
  return text
}

/** The text that whole blocks of Markdown show, with a line for each block or cell. */
export function plainBlocks(markdown: string): string {
  const lines = parser()
    .parse(markdown, {})
    .map(({ type, content, children }) =>
      children ? textOf(children) : type === 'html_block' ? plainText(content) : content.trim(),
    )
  return lines.filter(Boolean).join('\n')
}
