// Reads the tags of JSX, Vue and HTML as they stand in Markdown files.

export interface Tag {
  readonly name: string
  readonly kind: 'open' | 'close' | 'empty'
  /** An attribute without a value has ''. An expression is given as its text if it is a string, else as its source. */
  readonly attributes: ReadonlyMap<string, string>
  /** The offset after its `>`. */
  readonly end: number
}

const TAG_START = /<(\/?)([A-Za-z][\w.-]*|(?=>))(?=[\s/>])/y
const ATTRIBUTE_NAME = /\s*([^\s=/>{}"'<]*)(\s*=\s*)?/y
const PLAIN_VALUE = /"([^"]{0,5000})"|'([^']{0,5000})'|([^\s"'<>{}]+)/y
const TAG_END = /\s*(\/?)>/y
const EXPRESSION_PART = /\\[\s\S]|`(?:\\[\s\S]|[^\\`])*`|"(?:\\.|[^\\"\n])*"|'(?:\\.|[^\\'\n])*'|[{}]/g
const MAX_EXPRESSION = 20_000
/** After this many braces that never close, the file is not MDX, and looking for their ends would take too long. */
const MAX_UNCLOSED = 50

export function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset
  return pattern.exec(text)
}

/** The text of a JavaScript string literal, or undefined for any other expression. */
export function stringOf(expression: string): string | undefined {
  const [, quote, body = ''] = /^\s*(["'`])((?:\\[\s\S]|(?!\1)[^\\])*)\1\s*$/.exec(expression) ?? []
  return quote && body.replace(/\\([\s\S])/g, (_, char: string) => (char === 'n' ? '\n' : char))
}

export class TagReader {
  readonly #text: string
  readonly #lastClosing = new Map<string, number>()
  #unclosed = 0

  constructor(text: string) {
    this.#text = text
    for (const { 1: name = '', index } of text.matchAll(/<\/([\w.-]*)\s*>/g)) this.#lastClosing.set(name, index)
  }

  /** False for what only looks like a tag, such as `Array<String>` or `<YOUR_KEY>`. */
  isClosed({ name, kind, end }: Tag): boolean {
    return kind !== 'open' || (this.#lastClosing.get(name) ?? -1) >= end
  }

  tagAt(offset: number): Tag | undefined {
    const text = this.#text
    const start = matchAt(TAG_START, text, offset)
    if (!start) return undefined
    const attributes = new Map<string, string>()
    for (let at = offset + start[0].length; ; ) {
      const end = matchAt(TAG_END, text, at)
      if (end) {
        const kind = start[1] ? 'close' : end[1] ? 'empty' : 'open'
        return { name: start[2] ?? '', kind, attributes, end: at + end[0].length }
      }
      const [whole = '', name, equals] = matchAt(ATTRIBUTE_NAME, text, at) ?? []
      at += whole.length
      const value = equals || !name ? this.#valueAt(at) : { text: '', end: at }
      if (!value) return undefined
      if (name) attributes.set(name, value.text)
      at = value.end
    }
  }

  /** The offset after the brace that closes the one at `offset`. */
  expressionEnd(offset: number): number | undefined {
    if (this.#unclosed >= MAX_UNCLOSED) return undefined
    let depth = 0
    for (const { 0: part, index } of this.#text.slice(offset, offset + MAX_EXPRESSION).matchAll(EXPRESSION_PART)) {
      if (part === '{') depth++
      else if (part === '}' && --depth === 0) return offset + index + 1
    }
    this.#unclosed++
    return undefined
  }

  /** The offset after the tag that closes this one. */
  elementEnd({ name, end }: Tag): number | undefined {
    if (this.#unclosed >= MAX_UNCLOSED) return undefined
    const tags = new RegExp(`<(/?)${name.replaceAll('.', '\\.')}(?:\\s[^<>]*)?>`, 'g')
    let depth = 1
    for (let tag = matchAt(tags, this.#text, end); tag; tag = tags.exec(this.#text)) {
      depth += tag[1] ? -1 : 1
      if (depth === 0) return tags.lastIndex
    }
    this.#unclosed++
    return undefined
  }

  #valueAt(offset: number): { text: string; end: number } | undefined {
    if (this.#text[offset] !== '{') {
      const value = matchAt(PLAIN_VALUE, this.#text, offset)
      return value ? { text: value[1] ?? value[2] ?? value[0], end: offset + value[0].length } : undefined
    }
    const end = this.expressionEnd(offset)
    if (end === undefined) return undefined
    const source = this.#text.slice(offset + 1, end - 1)
    return { text: stringOf(source) ?? source.trim(), end }
  }
}
