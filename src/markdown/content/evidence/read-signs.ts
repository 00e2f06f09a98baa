import { codeAt } from '../../html/chars.ts'
import { SILENT } from '../../html/elements.ts'
import { NAMES } from '../../html/names.ts'
import type { Node, Tree } from '../../html/tree.ts'
import { ClassCache } from './class-cache.ts'
import { NameReader } from './class-names.ts'
import { ATTRIBUTE_SIGNS, ELEMENT_SIGNS, ROLE_SIGNS, STYLE_SIGNS } from './markup-signs.ts'
import { FRAME_SIGNS, SIGN_COUNT, Sign } from './signs.ts'

const NONE: Sign = -1
const WORDS = Math.ceil(SIGN_COUNT / 32)
const BY_ELEMENT = NAMES.map((name) => ELEMENT_SIGNS.get(name) ?? NONE)
const BY_ATTRIBUTE = NAMES.map((name) => ATTRIBUTE_SIGNS.get(name) ?? NONE)
const CLASS = NAMES.indexOf('class')
const ID = NAMES.indexOf('id')
const ROLE = NAMES.indexOf('role')
const STYLE = NAMES.indexOf('style')
const HIDDEN = NAMES.indexOf('hidden')
const ARIA_HIDDEN = NAMES.indexOf('aria-hidden')

/** On other elements an id is an anchor in the text, such as a heading's slug. */
const NAMED_BY_ID = NAMES.map((name) => /^(?:div|td|table|ul|ol|nav|aside|header|footer|form)$/.test(name))
const PART_ID = /^[a-z][a-z_-]{1,30}\d?$/i
/** A section's id is usually its heading's slug, so it gives only signs that need much other evidence. */
const SECTION_ID_SIGNS = [Sign.comments, Sign.replyForm, Sign.related, Sign.anyFooter]
const ID_SIGNS = [
  ...FRAME_SIGNS,
  ...SECTION_ID_SIGNS,
  Sign.anyHeader,
  Sign.biography,
  ...[Sign.content, Sign.footnote, Sign.overlay, Sign.filter, Sign.folded, Sign.status, Sign.sharing, Sign.comment],
]
const DECLARATION = new RegExp(
  `(?:^|[\\s;])(?:${STYLE_SIGNS.map(([, declaration]) => `(${declaration.replaceAll(': ', '\\s*:\\s*')})`).join('|')})`,
  'gi',
)

/** Weighing a sign can mean reading all that its element holds, so a sign counts only so deep inside itself. */
const MAX_NESTED = 12
/** An element with fewer nodes than this is quick to read however it is nested. */
const SMALL = 16
const NEVER_LIMITED = [Sign.ignored, Sign.forAgents, Sign.hidden, Sign.link, Sign.row]

/** The signs that CSS declarations give. */
export function signsOfStyle(style: string): Sign[] {
  const signs: Sign[] = []
  DECLARATION.lastIndex = 0
  for (let match = DECLARATION.exec(style); match; match = DECLARATION.exec(style)) {
    const row = match.findIndex((text, group) => group > 0 && text !== undefined) - 1
    signs.push(STYLE_SIGNS[row]?.[0] ?? NONE)
  }
  return signs
}

/** The signs of a page's elements. */
export class Signs {
  /** By sign: the elements that have it, in document order. */
  readonly nodes: Node[][] = []
  private readonly bits: Int32Array
  private readonly tree: Tree
  private readonly names: NameReader
  private readonly classes: ClassCache
  /** By sign: the ends of the large elements with it that are around the current one. */
  private readonly openEnds: Node[][] = []
  private current: Node = 0

  constructor(tree: Tree) {
    this.tree = tree
    // `map` gives another kind of array once it is compiled, which would discard the compiled code of every pass.
    for (let sign = 0; sign < SIGN_COUNT; sign++) this.nodes.push([])
    this.bits = new Int32Array(tree.size * WORDS)
    this.names = new NameReader(tree.source)
    this.classes = new ClassCache(this.names)
    for (let node = 1; node < tree.size; node++) {
      if (!tree.isElement(node)) continue
      this.read(node)
      if (tree.is(node, SILENT)) node = this.skipInside(node)
    }
  }

  has(node: Node, sign: Sign): boolean {
    return (((this.bits[node * WORDS + (sign >> 5)] as number) >> sign) & 1) !== 0
  }

  /** In a drawing or a list of options only the author's own mark counts. Returns the last node inside. */
  private skipInside(root: Node): Node {
    const { tree } = this
    for (this.current = root + 1; this.current < tree.end(root); this.current++) {
      if (!tree.isElement(this.current)) continue
      for (let index = tree.from(this.current); index < tree.to(this.current); index++)
        if (BY_ATTRIBUTE[tree.attributeName(index)] === Sign.ignored) this.add(Sign.ignored)
    }
    return tree.end(root) - 1
  }

  private read(node: Node): void {
    const { tree } = this
    const type = tree.type(node)
    this.current = node
    const own = type < BY_ELEMENT.length ? (BY_ELEMENT[type] as Sign) : (ELEMENT_SIGNS.get(tree.name(node)) ?? NONE)
    if (own !== NONE) this.add(own)
    for (let index = tree.from(node), to = tree.to(node); index < to; index++) {
      const name = tree.attributeName(index)
      if (name === CLASS) this.readClasses(index)
      else if (name === ID) this.readId(type, index)
      else if (name === STYLE) this.readStyle(tree.rawAttributeValue(index))
      else if (name === ROLE) this.add(ROLE_SIGNS.get(tree.rawAttributeValue(index).toLowerCase()) ?? NONE)
      else if (name === HIDDEN) this.add(tree.rawAttributeValue(index) === 'until-found' ? NONE : Sign.hidden)
      else if (name === ARIA_HIDDEN) this.add(tree.rawAttributeValue(index) === 'true' ? Sign.ariaHidden : NONE)
      else if (BY_ATTRIBUTE[name] !== NONE) this.add(BY_ATTRIBUTE[name] as Sign)
    }
  }

  private readClasses(index: number): void {
    const { source } = this.tree
    const to = this.tree.attributeValueTo(index)
    for (let at = this.tree.attributeValueFrom(index); at < to; at++) {
      const from = at
      let hash = 0
      let otherHash = 0
      for (; at < to; at++) {
        const code = codeAt(source, at)
        if (code <= 32) break
        hash = (Math.imul(hash, 0x01000193) + code) | 0
        otherHash = Math.imul(otherHash ^ code, 0x2f0b4c47)
      }
      if (at - from < 2) continue
      const signs = this.classes.signsOf(from, at, hash, otherHash)
      for (let each = 0; each < signs.length; each++) this.add(signs[each] as Sign)
    }
  }

  private readId(type: number, index: number): void {
    const isSection = this.tree.typeName(type) === 'section'
    if (!isSection && !(type < NAMED_BY_ID.length && NAMED_BY_ID[type])) return
    if (!PART_ID.test(this.tree.rawAttributeValue(index))) return
    for (const sign of this.names.read(this.tree.attributeValueFrom(index), this.tree.attributeValueTo(index)))
      if ((isSection ? SECTION_ID_SIGNS : ID_SIGNS).includes(sign)) this.add(sign)
  }

  private readStyle(style: string): void {
    for (const sign of signsOfStyle(style)) this.add(sign)
  }

  private add(sign: Sign): void {
    const node = this.current
    if (sign === NONE || this.has(node, sign)) return
    if (this.tree.end(node) - node >= SMALL && this.isTooDeep(node, sign)) return
    const word = node * WORDS + (sign >> 5)
    this.bits[word] = (this.bits[word] as number) | (1 << sign)
    this.nodes[sign]?.push(node)
  }

  private isTooDeep(node: Node, sign: Sign): boolean {
    if (NEVER_LIMITED.includes(sign)) return false
    const ends = this.openEnds[sign] ?? []
    this.openEnds[sign] = ends
    while (ends.length > 0 && (ends.at(-1) as Node) <= node) ends.pop()
    if (ends.length === MAX_NESTED) return true
    ends.push(this.tree.end(node))
    return false
  }
}
