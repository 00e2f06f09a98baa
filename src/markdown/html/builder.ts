import { codeAt } from './chars.ts'
import { BLOCK, ENDS_P, FOREIGN, HEADING, RAW, SCOPE, TABLE_PART, VOID } from './elements.ts'
import { COMMENT, NAMES, SPACE } from './names.ts'
import type { Node, Tree } from './tree.ts'

/** Deeper elements count as plain text, which also bounds every recursion over the tree. */
export const MAX_DEPTH = 512

const typesOf = (names: string): number[] => names.split(' ').map((name) => NAMES.indexOf(name))
const A = NAMES.indexOf('a')
const BODY = NAMES.indexOf('body')
const BR = NAMES.indexOf('br')
const HEAD = NAMES.indexOf('head')
const HTML = NAMES.indexOf('html')
const NOSCRIPT = NAMES.indexOf('noscript')
const P = NAMES.indexOf('p')
const PRE = NAMES.indexOf('pre')
const TABLE = NAMES.indexOf('table')
const TEMPLATE = NAMES.indexOf('template')
const NONE_OPEN = NAMES.map(() => 0)
const HOLDS_HTML = ['foreignobject', 'desc', 'mtext', 'annotation-xml']
const FORMATTING = typesOf('a b big code em font i s small span strike strong tt u')

/** Start tags that imply an end tag: the outermost of `ends` is closed, looking no further out than `within`. */
const IMPLIED_ENDS: readonly (readonly [starts: string, ends: string, within: string])[] = [
  ['li', 'li', 'ul ol menu dir td th template'],
  ['dt dd', 'dt dd', 'dl td th template'],
  ['td th', 'td th caption colgroup', 'tr table template'],
  ['tr', 'tr td th caption colgroup', 'table template'],
  ['thead tbody tfoot', 'thead tbody tfoot tr td th caption colgroup', 'table template'],
  ['option', 'option', 'select datalist'],
  ['rt rp', 'rt rp', 'ruby'],
  ['button', 'button', 'td th template'],
  ['body', 'head', 'html'],
]
const IMPLIED = NAMES.map((name) => {
  const rule = IMPLIED_ENDS.find(([starts]) => starts.split(' ').includes(name))
  return rule && { ends: typesOf(rule[1]), within: typesOf(rule[2]) }
})

/** Nests tags as https://html.spec.whatwg.org/#tree-construction does, except that it never moves or clones a node. */
export class TreeBuilder {
  hasTemplates = false
  private readonly tree: Tree
  private current: Node = 0
  private depth = 0
  private foreignDepth = 0
  private isXml = false
  private hasBody = false
  private followsBlockTag = false
  /** The last node, if it is white space that follows a block's tag. Else -1. */
  private spaceAfterBlockTag: Node = -1
  /** By type: how many elements are open, and how many start tags were past MAX_DEPTH. */
  private readonly open: number[] = NONE_OPEN.slice()
  private readonly tooDeep = new Map<number, number>()
  /** Inline elements whose end tag came while a block inside them was open. They end with that block. */
  private readonly overdue = new Set<Node>()

  constructor(tree: Tree) {
    this.tree = tree
  }

  get isInNoscript(): boolean {
    return this.isOpen(NOSCRIPT)
  }

  text(from: number, to: number): void {
    const { source } = this.tree
    let at = from
    while (at < to && codeAt(source, at) <= 32) at++
    if (at < to) this.tree.addText(this.current, from, to)
    else {
      const space = this.tree.add(SPACE, this.current, from, to)
      if (this.followsBlockTag && !this.isOpen(PRE)) this.spaceAfterBlockTag = space
    }
    this.followsBlockTag = false
  }

  /** White space between two block tags shows nothing. It is a quarter of a page's nodes, so it is taken out again. */
  private passTag(traits: number): void {
    const isBlock = (traits & BLOCK) !== 0
    if (isBlock && this.spaceAfterBlockTag === this.tree.size - 1) this.tree.size--
    this.spaceAfterBlockTag = -1
    this.followsBlockTag = isBlock
  }

  /** Keeps only the comments that React puts around a Suspense boundary. */
  comment(from: number, to: number): void {
    const { source } = this.tree
    const isBoundary = to - from <= 2 && (source.startsWith('$', from) || source.startsWith('/$', from))
    if (isBoundary) this.tree.add(COMMENT, this.current, from, to)
  }

  declaration(start: string): void {
    if (start === '!doctype') this.tree.isDocument = true
    else if (start.startsWith('?xml ') && this.depth === 0) this.isXml = true
  }

  /** Returns whether the element is now open. */
  startTag(type: number, firstAttribute: number, selfClosing: boolean): boolean {
    const { tree } = this
    const traits = tree.typeTraits(type)
    this.passTag(traits)
    if (type === HTML || type === HEAD || type === BODY) {
      tree.isDocument = true
      if (this.hasBody || this.isOpen(type)) return false
      this.hasBody = type === BODY
    }
    if (traits !== 0 || type === A || (type < IMPLIED.length && IMPLIED[type])) this.closeImplied(type, traits)
    const isXml = this.isXml || this.foreignDepth > 0 || (traits & FOREIGN) !== 0
    const isEmpty = (traits & VOID) !== 0 || (selfClosing && isXml)
    if (this.depth >= MAX_DEPTH && !isEmpty && !(traits & RAW)) {
      this.tooDeep.set(type, (this.tooDeep.get(type) ?? 0) + 1)
      this.separate(traits)
      return false
    }
    const node = tree.add(type, this.current, firstAttribute, tree.attributeCount)
    if (isEmpty) return false
    this.current = node
    this.depth++
    while (this.open.length <= type) this.open.push(0)
    this.open[type] = (this.open[type] as number) + 1
    if (traits & FOREIGN) this.foreignDepth++
    if (type === TEMPLATE) this.hasTemplates = true
    return true
  }

  endTag(type: number): void {
    this.passTag(this.tree.typeTraits(type))
    const isPlain = type === this.tree.type(this.current) && type !== BODY && type !== HTML && this.depth < MAX_DEPTH
    if (isPlain) this.closeThrough(this.current)
    else this.unmatchedEndTag(type)
  }

  private unmatchedEndTag(type: number): void {
    const { tree } = this
    const traits = tree.typeTraits(type)
    const skipped = this.depth >= MAX_DEPTH ? this.tooDeep.get(type) : 0
    if (skipped) {
      this.tooDeep.set(type, skipped - 1)
      this.separate(traits)
    } else if (type === BODY || type === HTML) {
      // What follows these is still part of the body.
    } else if (traits & HEADING) this.closeHeading()
    else if (this.isOpen(type)) this.closeInScope(type, traits)
    else if (type === BR || type === P) tree.add(type, this.current, 0, 0)
  }

  finish(): void {
    while (this.current) this.pop()
    this.tree.close(0)
  }

  private isOpen(type: number): boolean {
    return type < this.open.length && this.open[type] !== 0
  }

  /** Keeps apart the words on either side of a block's tag that is ignored. */
  private separate(traits: number): void {
    if (traits & BLOCK) this.tree.add(BR, this.current, 0, 0)
  }

  private closeImplied(type: number, traits: number): void {
    const { tree } = this
    if (traits & BLOCK && this.foreignDepth > 0) this.leaveForeign()
    if (traits & ENDS_P && this.isOpen(P)) this.closeInScope(P, BLOCK)
    if (traits & HEADING && tree.is(this.current, HEADING)) this.closeThrough(this.current)
    if (traits & BLOCK && tree.type(this.current) === HEAD) this.closeThrough(this.current)
    if (type === A && this.isOpen(A)) this.closeInScope(A, 0)
    const rule = type < IMPLIED.length ? IMPLIED[type] : undefined
    if (rule && this.isAnyOpen(rule.ends)) this.closeOutermost(rule.ends, rule.within)
  }

  private isAnyOpen(types: readonly number[]): boolean {
    for (let index = 0; index < types.length; index++) if (this.open[types[index] as number] !== 0) return true
    return false
  }

  private closeOutermost(ends: readonly number[], within: readonly number[]): void {
    const { tree } = this
    let outermost = 0
    for (let node = this.current; node && !within.includes(tree.type(node)); node = tree.parent(node)) {
      if (ends.includes(tree.type(node))) outermost = node
    }
    if (outermost) this.closeThrough(outermost)
  }

  /** A block ends a drawing or a formula that was left open, unless it stands where they allow HTML. */
  private leaveForeign(): void {
    const { tree } = this
    let node = this.current
    while (!tree.is(node, FOREIGN) && !HOLDS_HTML.includes(tree.name(node))) node = tree.parent(node)
    if (tree.is(node, FOREIGN)) this.closeThrough(node)
  }

  /** Any heading's end tag closes the open heading, whatever its level. */
  private closeHeading(): void {
    const { tree } = this
    let node = this.current
    while (node && !tree.is(node, HEADING | SCOPE)) node = tree.parent(node)
    if (tree.is(node, HEADING)) this.closeThrough(node)
  }

  private closeInScope(type: number, traits: number): void {
    const { tree } = this
    let crossesBlock = false
    let node = this.current
    for (; tree.type(node) !== type; node = tree.parent(node)) {
      const isBoundary = traits & TABLE_PART ? tree.type(node) === TABLE : tree.is(node, SCOPE)
      if (isBoundary && type !== TEMPLATE && type !== NOSCRIPT) return
      crossesBlock ||= tree.is(node, BLOCK)
    }
    if (crossesBlock && FORMATTING.includes(type)) this.overdue.add(node)
    else this.closeThrough(node)
  }

  private closeThrough(node: Node): void {
    while (this.current >= node) this.pop()
    while (this.overdue.size > 0 && this.overdue.delete(this.current)) this.pop()
  }

  private pop(): void {
    const { tree, current } = this
    const type = tree.type(current)
    tree.close(current)
    this.open[type] = (this.open[type] as number) - 1
    if (this.foreignDepth > 0 && tree.is(current, FOREIGN)) this.foreignDepth--
    if (this.depth-- === MAX_DEPTH && this.tooDeep.size > 0) this.tooDeep.clear()
    this.current = tree.parent(current)
  }
}
