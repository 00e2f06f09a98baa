import { decodeHTMLAttribute } from 'entities/decode'
import { indexOf, slice } from './chars.ts'
import { ELEMENTS } from './elements.ts'
import { decodeText } from './entities.ts'
import { COMMENT, interned, NAMES, ROOT, SPACE, TEXT, UNKNOWN } from './names.ts'

/** A node is its position in document order. Node 0 is the root, so a search that finds nothing also gives 0. */
export type Node = number

const TRAITS = Int32Array.from(NAMES, (name) => ELEMENTS.get(name) ?? 0)

const MAX_GROWTH = 10
// Past these sizes a look-up is remembered, since an element can be asked about once for each of its descendants.
const MANY_ATTRIBUTES = 32
const LONG_VALUE = 2048
const MANY_BLANKS = 16

const decodeValue = (raw: string): string => (indexOf(raw, '&', 0) !== -1 ? decodeHTMLAttribute(raw) : raw)

// A node's fields. FROM and TO delimit a text's characters in the source, or an element's attributes.
const [TYPE, PARENT, END, FROM, TO, NODE_SIZE] = [0, 1, 2, 3, 4, 5]
// An attribute's fields.
const [NAME, NAME_FROM, NAME_TO, VALUE_FROM, VALUE_TO, ATTRIBUTE_SIZE] = [0, 1, 2, 3, 4, 5]

/** The arrays of the last tree. Clearing new ones takes a twentieth of a conversion, and a tree needs none cleared. */
let spareArrays: Int32Array[] = []
const MAX_SPARE_BYTES = 2 ** 21

/** An array with any content. `length` is a generous guess, so a spare that is somewhat shorter will do. */
function arrayOf(length: number): Int32Array {
  const spare = spareArrays.pop()
  return spare && spare.length >= length / 4 ? spare : new Int32Array(length)
}

/** A larger copy of a full array. Knowing what share of the source filled it, one copy is usually the only one. */
function grown(array: Int32Array, share: number): Int32Array {
  const larger = new Int32Array(array.length * Math.min(Math.max(2, Math.ceil(1.05 / share)), MAX_GROWTH))
  larger.set(array)
  return larger
}

/**
 * A parsed page, as offsets into its source. Integers in flat arrays cost the garbage collector nothing, and text is
 * copied only when it is read. A node's descendants are the nodes after it and before `end(node)`, so its children are
 * `for (let child = node + 1; child < tree.end(node); child = tree.end(child))`.
 */
export class Tree {
  readonly source: string
  /** Whether the source is a whole page, not a fragment. */
  isDocument = false
  size = 0
  attributeCount = 0
  private nodes: Int32Array
  private attributes: Int32Array
  /** For each stretch of 16 characters: 1 if a text that starts in it may have a character reference. */
  private readonly references: Uint8Array
  private nextAmpersand = -1
  private readonly names = NAMES.slice()
  private readonly searches = new Map<string, number>()
  private readonly longValues = new Map<number, string>()
  private readonly blankRuns = new Map<number, Node>()
  private readonly otherTypes = new Map<string, number>()

  constructor(source: string) {
    this.source = source
    this.nodes = arrayOf(NODE_SIZE * (8 + (source.length >> 4)))
    this.attributes = arrayOf(ATTRIBUTE_SIZE * (8 + (source.length >> 5)))
    this.references = new Uint8Array((source.length >> 4) + 1)
    this.add(ROOT, 0, 0, 0)
  }

  /** Hands the tree's arrays to the next one. This tree must not be used again. */
  release(): void {
    spareArrays = [this.attributes, this.nodes].filter((array) => array.byteLength <= MAX_SPARE_BYTES)
  }

  /** Appends a node that has no children until `close` is called for it. */
  add(type: number, parent: Node, from: number, to: number): Node {
    const at = this.size * NODE_SIZE
    if (at === this.nodes.length) this.nodes = grown(this.nodes, this.shareRead())
    const { nodes } = this
    nodes[at + TYPE] = type
    nodes[at + PARENT] = parent
    nodes[at + END] = this.size + 1
    nodes[at + FROM] = from
    nodes[at + TO] = to
    return this.size++
  }

  /** Appends a text. Texts must come in the order of the source. */
  addText(parent: Node, from: number, to: number): void {
    if (this.nextAmpersand < from) {
      const found = indexOf(this.source, '&', from)
      this.nextAmpersand = found === -1 ? this.source.length : found
    }
    if (this.nextAmpersand < to) this.references[from >> 4] = 1
    this.add(TEXT, parent, from, to)
  }

  /** Appends a copy of a node, without its children. */
  copy(node: Node, parent: Node): Node {
    return this.add(this.type(node), parent, this.from(node), this.to(node))
  }

  setType(node: Node, type: number): void {
    this.nodes[node * NODE_SIZE + TYPE] = type
  }

  /** Leaves an element empty, with its former children as its next siblings. */
  unwrap(node: Node): void {
    for (let child = node + 1; child < this.end(node); child = this.end(child))
      this.nodes[child * NODE_SIZE + PARENT] = this.parent(node)
    this.nodes[node * NODE_SIZE + END] = node + 1
  }

  /** Makes every node added since `node` its descendant. */
  close(node: Node): void {
    this.nodes[node * NODE_SIZE + END] = this.size
  }

  /** Makes the nodes from `root` on, which must be one subtree, the whole tree. */
  reroot(root: Node): void {
    this.nodes = this.nodes.slice(root * NODE_SIZE, this.size * NODE_SIZE)
    this.size -= root
    for (let node = 0; node < this.size; node++) {
      this.nodes[node * NODE_SIZE + PARENT] = Math.max(0, this.parent(node) - root)
      this.nodes[node * NODE_SIZE + END] = this.end(node) - root
    }
  }

  addAttribute(name: number, nameFrom: number, nameTo: number, valueFrom: number, valueTo: number): void {
    const at = this.attributeCount++ * ATTRIBUTE_SIZE
    if (at === this.attributes.length) this.attributes = grown(this.attributes, valueTo / this.source.length)
    const { attributes } = this
    attributes[at + NAME] = name
    attributes[at + NAME_FROM] = nameFrom
    attributes[at + NAME_TO] = nameTo
    attributes[at + VALUE_FROM] = valueFrom
    attributes[at + VALUE_TO] = valueTo
  }

  /** The type for an element name that is not in NAMES. */
  otherType(name: string): number {
    let type = this.otherTypes.get(name)
    if (type === undefined) {
      type = this.names.push(interned(name)) - 1
      this.otherTypes.set(name, type)
    }
    return type
  }

  typeName(type: number): string {
    return this.names[type] as string
  }

  typeTraits(type: number): number {
    return type < TRAITS.length ? (TRAITS[type] as number) : 0
  }

  type(node: Node): number {
    return this.nodes[node * NODE_SIZE + TYPE] as number
  }

  parent(node: Node): Node {
    return this.nodes[node * NODE_SIZE + PARENT] as number
  }

  /** The first node that is after `node` and not inside it. */
  end(node: Node): Node {
    return this.nodes[node * NODE_SIZE + END] as number
  }

  from(node: Node): number {
    return this.nodes[node * NODE_SIZE + FROM] as number
  }

  to(node: Node): number {
    return this.nodes[node * NODE_SIZE + TO] as number
  }

  /** An element's name in lower case, or `#text` and the like. */
  name(node: Node): string {
    return this.typeName(this.type(node))
  }

  /** The elements with any of these traits, in document order. */
  withTraits(traits: number): Node[] {
    const { nodes, size } = this
    const found: Node[] = []
    for (let node = 1; node < size; node++)
      if (this.typeTraits(nodes[node * NODE_SIZE + TYPE] as number) & traits) found.push(node)
    return found
  }

  /** Whether an element has any of the traits that elements.ts defines. */
  is(node: Node, traits: number): boolean {
    return (this.typeTraits(this.type(node)) & traits) !== 0
  }

  isElement(node: Node): boolean {
    return this.type(node) > ROOT
  }

  isText(node: Node): boolean {
    const type = this.type(node)
    return type === TEXT || type === SPACE
  }

  /** The nearest node from `start` on, in one direction, that is neither white space nor a comment. It may be `size`. */
  skipBlanks(start: Node, step: 1 | -1): Node {
    let node = start
    for (; node < this.size && (this.type(node) === SPACE || this.type(node) === COMMENT); node += step) {
      const known = node === start + step * MANY_BLANKS ? this.blankRuns.get(start * step) : undefined
      if (known !== undefined) return known
    }
    if (Math.abs(node - start) > MANY_BLANKS) this.blankRuns.set(start * step, node)
    return node
  }

  contains(ancestor: Node, node: Node): boolean {
    return ancestor <= node && node < this.end(ancestor)
  }

  /** A text or comment as the source spells it. */
  raw(node: Node): string {
    return slice(this.source, this.from(node), this.to(node))
  }

  /** A text node's characters. */
  text(node: Node): string {
    const raw = this.raw(node)
    return this.references[this.from(node) >> 4] ? decodeText(raw) : raw
  }

  /** The place in NAMES of the name of the attribute at `index`, or UNKNOWN. */
  attributeName(index: number): number {
    return this.attributes[index * ATTRIBUTE_SIZE + NAME] as number
  }

  attributeValueFrom(index: number): number {
    return this.attributes[index * ATTRIBUTE_SIZE + VALUE_FROM] as number
  }

  attributeValueTo(index: number): number {
    return this.attributes[index * ATTRIBUTE_SIZE + VALUE_TO] as number
  }

  rawAttributeValue(index: number): string {
    const at = index * ATTRIBUTE_SIZE
    return slice(this.source, this.attributes[at + VALUE_FROM] as number, this.attributes[at + VALUE_TO] as number)
  }

  /** An attribute's value; `name` is in lower case. */
  attribute(node: Node, name: string): string | undefined {
    const index = this.findAttribute(node, name)
    if (index === -1) return undefined
    const raw = this.rawAttributeValue(index)
    if (raw.length <= LONG_VALUE) return decodeValue(raw)
    if (!this.longValues.has(index)) this.longValues.set(index, decodeValue(raw))
    return this.longValues.get(index)
  }

  hasAttribute(node: Node, name: string): boolean {
    return this.findAttribute(node, name) !== -1
  }

  /** An element's classes, cut off where no real list would go on. Many elements may ask for those of one wrapper. */
  classes(node: Node): string {
    return this.attribute(node, 'class')?.slice(0, LONG_VALUE) ?? ''
  }

  private findAttribute(node: Node, name: string): number {
    if (!this.isElement(node)) return -1
    const from = this.from(node)
    const to = this.to(node)
    if (to - from <= MANY_ATTRIBUTES) return this.searchAttributes(from, to, name)
    const key = `${from} ${name}`
    if (!this.searches.has(key)) this.searches.set(key, this.searchAttributes(from, to, name))
    return this.searches.get(key) as number
  }

  private searchAttributes(from: number, to: number, name: string): number {
    for (let index = from; index < to; index++) if (this.attributeIsNamed(index, name)) return index
    return -1
  }

  /** Roughly how much of the source the nodes so far cover, going by the last text among them. */
  private shareRead(): number {
    let node = this.size - 1
    while (node > 0 && !this.isText(node)) node--
    return this.to(node) / this.source.length || 1
  }

  private attributeIsNamed(index: number, name: string): boolean {
    const at = index * ATTRIBUTE_SIZE
    if (this.attributes[at + NAME] !== UNKNOWN) return NAMES[this.attributeName(index)] === name
    const from = this.attributes[at + NAME_FROM] as number
    const to = this.attributes[at + NAME_TO] as number
    return to - from === name.length && this.source.slice(from, to).toLowerCase() === name
  }
}
