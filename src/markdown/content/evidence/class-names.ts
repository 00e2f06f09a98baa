import { codeAt } from '../../html/chars.ts'
import { Sign } from './signs.ts'
import { type Position, STATE_WORDS, VOCABULARY } from './vocabulary.ts'

// The vocabulary as a trie over letters and digits, which is walked from the start of each word of a class.
// Real pages have tens of thousands of classes, and this way none becomes a string.

interface ClassNameEntry {
  sign: Sign
  position: Position
}

const ALPHABET = 'abcdefghijklmnopqrstuvwxyz2'
const WIDTH = ALPHABET.length + 1
const COLUMNS = Uint8Array.from(
  { length: 128 },
  (_, code) => ALPHABET.indexOf(String.fromCharCode(code).toLowerCase()) + 1,
)
const START = 1
const STATE_WORD: Sign = -1

const NAMES = [
  ...VOCABULARY.flatMap(([sign, position, names]) =>
    Object.values(names).flatMap((list) => list.split(' ').map((name) => ({ name, sign, position }))),
  ),
  ...STATE_WORDS.split(' ').map((name) => ({ name, sign: STATE_WORD, position: 'first' as const })),
]
const transitions = new Uint16Array(NAMES.reduce((states, { name }) => states + name.length, 2) * WIDTH)
/** By state: the entries whose name ends there. */
const entries: (ClassNameEntry[] | undefined)[] = [undefined, undefined]
for (const { name, sign, position } of NAMES) {
  let state = START
  for (const letter of name.replaceAll('-', '')) {
    const slot = state * WIDTH + ALPHABET.indexOf(letter) + 1
    transitions[slot] ||= entries.push(undefined) - 1
    state = transitions[slot] as number
  }
  entries[state] = [...(entries[state] ?? []), { sign, position }]
}
const IS_END = Uint8Array.from(entries, (ending) => Number(ending !== undefined))

const [LOWER, UPPER, DIGIT, JOINER, COLON, ARBITRARY] = [0, 1, 2, 3, 4, 5]
const KIND_PATTERNS = [/[^\w:[/-]|[a-z]/, /[A-Z]/, /\d/, /[_-]/, /:/, /[[/]/]
const KINDS = Uint8Array.from({ length: 128 }, (_, code) =>
  KIND_PATTERNS.findIndex((pattern) => pattern.test(String.fromCharCode(code))),
)
const HYPHEN = 45
const MAX_LENGTH = 80
const SITE_PREFIX = /^(?:(?:site|page|global|main|[a-z]{1,3})[_-]*)?$/i
const SITE_SUFFIX = /^(?:[_-]*(?:wrap|wrapper|container|area|text))?$/i
/** A class with a variant, such as `md:hidden`, holds only sometimes, and can only give these. */
const VARIANT_SIGNS = [Sign.shownWhenWide, Sign.spareCopy, Sign.variant]

/** The class being read, as the kind and the trie's column of each character. Reading these is faster than a string. */
const kinds = new Uint8Array(MAX_LENGTH)
const columns = new Uint8Array(MAX_LENGTH)

/** Whether a capital starts a word at `at`, as in `topNav` and `VPNav`. */
function startsCapitalWord(at: number, length: number): boolean {
  return kinds[at] === UPPER && (kinds[at - 1] === LOWER || (at + 1 < length && kinds[at + 1] === LOWER))
}

/** Finds the vocabulary's names in a class or an id. */
export class NameReader {
  private readonly source: string
  private found: Sign[] = []
  // The class being read: where it starts in the source, its length, and that of its name without a BEM modifier.
  private from = 0
  private length = 0
  private nameEnd = 0
  private hasVariant = false
  private isState = false

  constructor(source: string) {
    this.source = source
  }

  /** The signs of the one class or id between two offsets of the source. */
  read(from: number, to: number): readonly Sign[] {
    const { source } = this
    let nameEnd = 0
    let mark = LOWER
    for (let at = 0, previous = 0; from + at < to; at++) {
      const code = Math.min(codeAt(source, from + at), 127)
      const kind = KINDS[code] as number
      if (kind > JOINER) mark = Math.max(mark, kind)
      else if (code === HYPHEN && previous === HYPHEN) nameEnd ||= at - 1
      previous = code
      if (at >= MAX_LENGTH) continue
      kinds[at] = kind
      columns[at] = COLUMNS[code] as number
    }
    this.found = []
    if (to - from < 2 || mark === ARBITRARY) return this.found
    this.from = from
    this.length = Math.min(to - from, MAX_LENGTH)
    this.nameEnd = nameEnd || to - from
    this.hasVariant = mark === COLON
    this.readWords()
    return this.found
  }

  private readWords(): void {
    const { length } = this
    this.isState = false
    this.readFrom(0)
    if (this.isState || this.hasVariant) return
    for (let at = 1; at < length - 1; at++) {
      if (kinds[at - 1] === JOINER ? kinds[at] !== JOINER : startsCapitalWord(at, length)) this.readFrom(at)
    }
  }

  /** Reports each name that starts at `start` and ends where a word does. */
  private readFrom(start: number): void {
    const { length } = this
    let state = START
    for (let at = start; at < length; at++) {
      if ((kinds[at] as number) >= JOINER) continue
      state = transitions[state * WIDTH + (columns[at] as number)] as number
      if (state === 0) return
      if (IS_END[state] === 1) this.report(entries[state] as ClassNameEntry[], start, at + 1)
    }
  }

  private report(ending: readonly ClassNameEntry[], start: number, end: number): void {
    const { length } = this
    // A name may be numbered, as in `navrow1`.
    const isNumbered = end + 1 === length && kinds[end] === DIGIT
    if (end < length && !isNumbered && (kinds[end] as number) < JOINER && !startsCapitalWord(end, length)) return
    for (let index = 0; index < ending.length; index++) {
      const { sign, position } = ending[index] as ClassNameEntry
      if (!this.standsAt(position, start, end)) continue
      if (sign === STATE_WORD) this.isState = true
      else if ((!this.hasVariant || VARIANT_SIGNS.includes(sign)) && !this.found.includes(sign)) this.found.push(sign)
    }
  }

  private standsAt(position: Position, start: number, end: number): boolean {
    const { source, from, length, nameEnd } = this
    switch (position) {
      case 'anywhere':
        return start < nameEnd
      case 'whole':
        return start === 0 && end === length
      case 'first':
        return start === 0
      case 'last':
        return start < nameEnd && end === length
      case 'modifier':
        return end === length
      case 'utility':
        return start <= 3 && end === length
      default:
        return (
          SITE_PREFIX.test(source.slice(from, from + start)) &&
          SITE_SUFFIX.test(source.slice(from + end, from + length))
        )
    }
  }
}
