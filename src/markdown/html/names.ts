import { ELEMENTS } from './elements.ts'

const NODES = ['', '#text', '#space', '#comment', '#root']
const ATTRIBUTES =
  `class id href src alt role hidden aria-hidden aria-label rel name style colspan rowspan align type lang
  width height content property srcset data-src target data-line itemtype data-formula data-latex
  data-tex data-cfemail v-cloak v-if v-else v-else-if v-for v-show v-pre ng-cloak ng-if ng-show ng-repeat ng-app
  ng-controller ng-non-bindable data-ng-app data-ng-controller x-show x-collapse data-aos aria-modal popover`.split(
    /\s+/,
  )

/** Marks content for people alone. The last two are what other converters read. */
export const IGNORE_ATTRIBUTES = ['data-agentlane-ignore', 'data-markdown-ignore', 'data-llms-ignore']
/** Marks content for agents alone. */
export const AGENTS_ONLY_ATTRIBUTE = 'data-agentlane-only'

export const UNKNOWN = 0
export const TEXT = 1
/** Text that is all white space. */
export const SPACE = 2
export const COMMENT = 3
export const ROOT = 4

/** The engine's one copy of a string, as an object's key gives it, for which `===` only compares pointers. */
export const interned = (name: string): string => Object.keys({ [name]: true })[0] as string

/** Common element and attribute names, which the tree stores as indexes into this list. */
export const NAMES: readonly string[] = [
  ...new Set([...NODES, ...ELEMENTS.keys(), ...ATTRIBUTES, ...IGNORE_ATTRIBUTES, AGENTS_ONLY_ATTRIBUTE]),
].map(interned)

// A trie over ASCII, so that the tokenizer identifies a name in any case while it looks for its end, without a copy.
// State 0 is a dead end.
const ALPHABET = 'abcdefghijklmnopqrstuvwxyz123456-'
const WIDTH = ALPHABET.length + 1
const COLUMNS = Uint8Array.from(
  { length: 128 },
  (_, code) => ALPHABET.indexOf(String.fromCharCode(code).toLowerCase()) + 1,
)
const STATES = NAMES.join('').length
const transitions = new Uint16Array(STATES * WIDTH)
const nameIds = new Uint8Array(STATES)

export const NAME_START = 1

/** The trie's state after one more character. */
export function stepName(state: number, code: number): number {
  return code < 128 ? (transitions[state * WIDTH + (COLUMNS[code] as number)] as number) : 0
}

/** The index in NAMES of the name that led to `state`, or UNKNOWN. */
export function nameId(state: number): number {
  return nameIds[state] as number
}

let lastState = NAME_START
for (let id = NODES.length; id < NAMES.length; id++) {
  let state = NAME_START
  for (const letter of NAMES[id] as string) {
    const slot = state * WIDTH + ALPHABET.indexOf(letter) + 1
    transitions[slot] ||= ++lastState
    state = transitions[slot] as number
  }
  nameIds[state] = id
}
