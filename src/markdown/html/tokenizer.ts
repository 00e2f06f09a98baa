import type { TreeBuilder } from './builder.ts'
import { RAW } from './elements.ts'
import { NAME_START, nameId, stepName, UNKNOWN } from './names.ts'
import type { Tree } from './tree.ts'

const [BANG, QUOTE, APOSTROPHE, SLASH, LESS, EQUALS, GREATER, QUESTION] = [33, 34, 39, 47, 60, 61, 62, 63]
const COMMENT_END = /--!?>/g

const isSpace = (code: number): boolean => code <= 32
const isLetter = (code: number): boolean => (code | 32) >= 97 && (code | 32) <= 122
const endsName = (code: number): boolean => code <= 32 || code === GREATER || code === SLASH

/** Splits HTML into tags and text by the rules of https://html.spec.whatwg.org/#tokenization. */
export class Tokenizer {
  private readonly html: string
  private readonly tree: Tree
  private readonly builder: TreeBuilder
  private at = 0
  private selfClosing = false

  constructor(tree: Tree, builder: TreeBuilder) {
    this.html = tree.source
    this.tree = tree
    this.builder = builder
  }

  run(): void {
    const { html, builder } = this
    let textFrom = html.startsWith('\ufeff') ? 1 : 0
    while (this.at < html.length) {
      const open = html.charCodeAt(this.at) === LESS ? this.at : html.indexOf('<', this.at)
      if (open === -1 || open + 2 >= html.length) break
      const next = html.charCodeAt(open + 1)
      this.at = open + 1
      if (!isLetter(next) && next !== SLASH && next !== BANG && next !== QUESTION) continue
      if (open > textFrom) builder.text(textFrom, open)
      if (isLetter(next)) this.startTag()
      else if (next === SLASH && isLetter(html.charCodeAt(open + 2))) this.endTag()
      else this.declaration()
      textFrom = this.at
    }
    if (textFrom < html.length) builder.text(textFrom, html.length)
  }

  private startTag(): void {
    const { tree, builder } = this
    const type = this.tagName()
    const firstAttribute = tree.attributeCount
    if (!this.attributes()) return
    const opened = builder.startTag(type, firstAttribute, this.selfClosing)
    if (opened && tree.typeTraits(type) & RAW) this.rawText(type)
  }

  private endTag(): void {
    this.at++
    const type = this.tagName()
    if (this.attributes()) this.builder.endTag(type)
  }

  private tagName(): number {
    const { html, at: from } = this
    let state = NAME_START
    let at = from
    for (; at < html.length; at++) {
      const code = html.charCodeAt(at)
      if (endsName(code)) break
      state = stepName(state, code)
    }
    this.at = at
    const type = nameId(state)
    return type === UNKNOWN ? this.tree.otherType(html.slice(from, at).toLowerCase()) : type
  }

  /** Reads on to the end of a tag. False if the input ends first. */
  private attributes(): boolean {
    const { html } = this
    this.selfClosing = false
    while (this.at < html.length) {
      const code = html.charCodeAt(this.at)
      if (endsName(code)) {
        this.at++
        if (code === GREATER) return true
      } else this.attribute()
      this.selfClosing = code === SLASH
    }
    return false
  }

  private attribute(): void {
    const { html, at: nameFrom } = this
    let state = NAME_START
    let at = nameFrom
    for (; at < html.length; at++) {
      const code = html.charCodeAt(at)
      if (endsName(code) || (code === EQUALS && at > nameFrom)) break
      state = stepName(state, code)
    }
    const nameTo = at
    at = this.skipSpace(at)
    let from = at
    let to = at
    if (html.charCodeAt(at) === EQUALS) {
      from = this.skipSpace(at + 1)
      const quote = html.charCodeAt(from)
      if (quote === QUOTE || quote === APOSTROPHE) {
        to = html.indexOf(quote === QUOTE ? '"' : "'", ++from)
        if (to === -1) to = html.length
        at = to + 1
      } else {
        to = from
        while (to < html.length && !isSpace(html.charCodeAt(to)) && html.charCodeAt(to) !== GREATER) to++
        at = to
      }
    }
    this.at = at
    this.tree.addAttribute(nameId(state), nameFrom, nameTo, from, to)
  }

  private skipSpace(from: number): number {
    let at = from
    while (at < this.html.length && isSpace(this.html.charCodeAt(at))) at++
    return at
  }

  private rawText(type: number): void {
    const { html, at: from } = this
    const name = this.tree.typeName(type)
    let to = html.indexOf('</', from)
    for (; to !== -1; to = html.indexOf('</', to + 2)) {
      const after = to + 2 + name.length
      if (endsName(html.charCodeAt(after)) && html.slice(to + 2, after).toLowerCase() === name) break
    }
    this.at = to === -1 ? html.length : to
    this.builder.rawText(from, this.at)
  }

  /** A comment, a doctype, or anything else that a browser reads as a comment. */
  private declaration(): void {
    const { html, at } = this
    if (html.startsWith('!--', at)) {
      // Searching from the opening dashes lets `<!-->` end itself, as it does in a browser.
      COMMENT_END.lastIndex = at + 1
      this.at = COMMENT_END.test(html) ? COMMENT_END.lastIndex : html.length
      this.builder.comment(at + 3, this.at - 3)
      return
    }
    this.at = html.indexOf('>', at) + 1 || html.length
    this.builder.declaration(html.slice(at, at + 8).toLowerCase())
  }
}
