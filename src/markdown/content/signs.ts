import { NAMES } from '../html/names.ts'
import type { Node, Tree } from '../html/tree.ts'
import {
  ELEMENT_SIGNS,
  HIDDEN,
  IGNORED,
  LINE,
  LINK,
  NAME_SIGNS,
  NOT_A_PART,
  PART_SIGNS,
  ROLE_SIGNS,
  ROW,
  SHOWN,
  STYLE_SIGNS,
  UNSPOKEN,
} from './vocabulary.ts'

/** The signs of a page's elements. */
export interface Signs {
  /** The signs of each node, as bits. */
  of: Int32Array
  /** The nodes that have any, in document order. */
  nodes: Node[]
  /** Every sign that occurs. */
  all: number
}

const BY_TYPE = NAMES.map((name) => ELEMENT_SIGNS.get(name) ?? 0)
/** On other elements an id is an anchor in the text, such as a heading's slug. */
const NAMED_BY_ID = NAMES.map((name) => /^(?:div|td|table|ul|nav|aside|header|footer|form)$/.test(name))
const PART_ID = /^[a-z][a-z_-]{1,30}\d?$/i

// Weighing a sign can mean reading all that its element holds, so only so many may nest.
const MAX_NESTED = 24
const CHEAP = HIDDEN | IGNORED | LINK | ROW

// A site uses the same few classes on every page, and matching one against the vocabulary is slow.
const MAX_REMEMBERED = 8192
const MAX_REMEMBERED_LENGTH = 256
const remembered = new Map<string | number, number>()

function remember(key: string | number, signs: number): void {
  if (remembered.size === MAX_REMEMBERED) remembered.clear()
  remembered.set(key, signs)
}

function matching(table: typeof NAME_SIGNS, text: string): number {
  return table.reduce((signs, [sign, pattern]) => (pattern.test(text) ? signs | sign : signs), 0)
}

function signsOfName(name: string): number {
  const words = name
    .replace(/([a-z])([A-Z])|(?<=[A-Z])([A-Z][a-z])/g, '$1-$2$3')
    .replace(/[_-]+/g, '-')
    .toLowerCase()
  if (NOT_A_PART.test(words)) return 0
  // A class with a variant, such as `md:hidden`, holds only sometimes.
  return matching(NAME_SIGNS, words) & (words.includes(':') ? SHOWN : ~0)
}

function signsOfNames(names: string): number {
  let signs = remembered.get(names)
  if (signs !== undefined) return signs
  const each = names.split(/\s+/, 64)
  signs = each.length > 1 ? each.reduce((all, name) => all | signsOfNames(name), 0) : signsOfName(names.slice(0, 80))

  // The key is copied, as a slice would keep its whole page in memory.
  if (names.length <= MAX_REMEMBERED_LENGTH) remember([...names].join(''), signs)
  return signs
}

/** Highlighters put a class of a letter or two on every token. */
function signsOfClass(tree: Tree, index: number): number {
  const key = tree.packedAttributeValue(index)
  const known = key === -1 ? undefined : remembered.get(key)
  if (known !== undefined) return known
  const signs = signsOfNames(tree.rawAttributeValue(index))
  if (key !== -1) remember(key, signs)
  return signs
}

function signsOfAttribute(tree: Tree, type: number, index: number): number {
  switch (tree.knownAttributeName(index)) {
    case 'class': {
      const signs = signsOfClass(tree, index)
      return signs & SHOWN ? signs & ~HIDDEN : signs
    }
    case 'id': {
      const id = type < NAMED_BY_ID.length && NAMED_BY_ID[type] ? tree.rawAttributeValue(index) : ''
      return id && PART_ID.test(id) ? signsOfNames(id) & PART_SIGNS : 0
    }
    case 'role':
      return ROLE_SIGNS.get(tree.rawAttributeValue(index).toLowerCase()) ?? 0
    case 'style': {
      const style = tree.rawAttributeValue(index)
      return /none|hidden|pre|flex|grid|block/i.test(style) ? matching(STYLE_SIGNS, style) : 0
    }
    case 'hidden':
      return tree.rawAttributeValue(index) === 'until-found' ? 0 : HIDDEN
    case 'aria-hidden':
      return tree.rawAttributeValue(index) === 'true' ? UNSPOKEN : 0
    case 'data-line':
      return LINE
    case 'data-agentlane-ignore':
      return IGNORED
    default:
      return 0
  }
}

export function readSigns(tree: Tree): Signs {
  const signs: Signs = { of: new Int32Array(tree.size), nodes: [], all: 0 }
  const enclosingEnds: Node[] = []
  for (let node = 1; node < tree.size; node++) {
    if (!tree.isElement(node)) continue
    const type = tree.type(node)
    let found = type < BY_TYPE.length ? (BY_TYPE[type] as number) : (ELEMENT_SIGNS.get(tree.name(node)) ?? 0)
    for (let index = tree.from(node), to = tree.to(node); index < to; index++) {
      found |= signsOfAttribute(tree, type, index)
    }
    if (found & ~CHEAP) {
      while ((enclosingEnds.at(-1) ?? tree.size) <= node) enclosingEnds.pop()
      if (enclosingEnds.length < MAX_NESTED) enclosingEnds.push(tree.end(node))
      else found &= CHEAP
    }
    if (found === 0) continue
    signs.of[node] = found
    signs.nodes.push(node)
    signs.all |= found
  }
  return signs
}
