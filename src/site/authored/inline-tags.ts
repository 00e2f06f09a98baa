import { escapeDestination, escapeInline } from '../../markdown/escape.ts'
import { IGNORE_ATTRIBUTES } from '../../markdown/html/names.ts'
import { inlineTextOf, linkTargetOf } from './component-text.ts'
import { matchAt, stringOf, type Tag, type TagReader } from './tags.ts'

/** HTML elements that only lay out their children, as components do. */
const LAYOUT = /^(?:div|section|article|aside|main|center|p|span|details|summary|figure|figcaption|template|)$/
const NOTABLE = /\\.|(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)|<!--|\{\/\*|\{["'`]|<\/?[A-Za-z>]|\n|$/g
const COMMENT_ENDS: Readonly<Record<string, string>> = { '<!--': '-->', '{/*': '*/}' }
/** How Docusaurus gives a heading its id. */
const HEADING_ID = /^\{\/\* ?(#\S+) ?\*\/\}$/

/** Whether the tag is removed and its children are kept. */
export const isWrapper = ({ name }: Tag): boolean => LAYOUT.test(name) || /^[A-Z]|-/.test(name)

export const isComponent = (tag: Tag): boolean => isWrapper(tag) && !LAYOUT.test(tag.name)

export const isIgnored = ({ attributes }: Tag): boolean => IGNORE_ATTRIBUTES.some((name) => attributes.has(name))

/** Rewrites lines of text: it removes comments and components' tags, and turns HTML links and images into Markdown. */
export class InlineTags {
  readonly #text: string
  readonly #tags: TagReader
  readonly #isMdx: boolean
  readonly #lastCommentEnds: ReadonlyMap<string, number>
  /** For each tag name, the text to write when each of its open tags closes. */
  readonly #endings = new Map<string, string[]>()

  constructor(text: string, tags: TagReader, isMdx: boolean) {
    this.#text = text
    this.#tags = tags
    this.#isMdx = isMdx
    this.#lastCommentEnds = new Map(Object.values(COMMENT_ENDS).map((end) => [end, text.lastIndexOf(end)]))
  }

  /**
   * Reads from `start` to the end of the line, which is a later one if a tag or a comment spans several. It stops
   * early before a tag for which `endsBlock` is true.
   */
  read(start: number, endsBlock: (tag: Tag) => boolean): { line: string; end: number } {
    const text = this.#text
    let line = ''
    for (let at = start; ; ) {
      const { 0: found, index } = matchAt(NOTABLE, text, at) as RegExpExecArray
      line += text.slice(at, index)
      if (found === '' || found === '\n') return { line, end: index }
      const tag = found[0] === '<' ? this.#tags.tagAt(index) : undefined
      if (tag?.kind === 'close' && !this.#endings.get(tag.name)?.length && endsBlock(tag)) return { line, end: index }
      const [written, end] = (tag ? this.#tag(tag) : this.#other(found, index)) ?? [found, index + found.length]
      line += written
      at = end
    }
  }

  #other(found: string, start: number): [string, number] | undefined {
    const closing = COMMENT_ENDS[found]
    if (closing && (this.#lastCommentEnds.get(closing) ?? -1) > start + 1) {
      const end = this.#text.indexOf(closing, start + 2) + closing.length
      const id = HEADING_ID.exec(this.#text.slice(start, end))?.[1]
      return [id ? `{${id}}` : '', end]
    }
    const end = this.#isMdx && found[0] === '{' ? this.#tags.expressionEnd(start) : undefined
    const literal = end === undefined ? undefined : stringOf(this.#text.slice(start + 1, end - 1))
    return end === undefined || literal === undefined ? undefined : [literal.trim() ? escapeInline(literal) : ' ', end]
  }

  #tag(tag: Tag): [string, number] | undefined {
    const { name, kind, attributes, end } = tag
    if (kind === 'close') {
      const ending = this.#endings.get(name)?.pop()
      return ending !== undefined || isWrapper(tag) ? [ending ?? '', end] : undefined
    }
    if (isIgnored(tag)) return ['', (kind === 'open' && this.#tags.elementEnd(tag)) || end]
    const source = name === 'img' ? attributes.get('src') : undefined
    if (source) return [`![${escapeInline(attributes.get('alt') ?? '')}](${escapeDestination(source)})`, end]
    const target = name === 'a' || isComponent(tag) ? linkTargetOf(tag) : undefined
    if (!(isWrapper(tag) || target) || !this.#tags.isClosed(tag)) return undefined
    if (kind === 'empty') return [isComponent(tag) ? inlineTextOf(tag) : '', end]
    const endings = this.#endings.get(name) ?? []
    this.#endings.set(name, endings)
    endings.push(target ? `](${escapeDestination(target)})` : '')
    return [target ? '[' : '', end]
  }
}
