import { codeAt } from '../html/chars.ts'

// How a line is spelled depends on what comes later in it, so it is first written as a draft with these control
// characters, which are dropped from the page's own text.

/** Precedes a character of the text that may need a backslash. */
export const SUSPECT = '\0'
/** Each starts a kind of emphasis, which END ends. */
export const EM = '\x01'
export const STRONG = '\x02'
export const STRIKE = '\x03'
export const END = '\x04'

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the draft's own characters
const ANY_RESERVED = /[\0-\x04\xa0]/
const EACH_RESERVED = new RegExp(ANY_RESERVED, 'g')

/** Code or TeX without the draft's characters, and with plain spaces for those that only keep it from wrapping. */
export function verbatim(text: string): string {
  return ANY_RESERVED.test(text) ? text.replace(EACH_RESERVED, (char) => (char === '\xa0' ? ' ' : '')) : text
}

/**
 * What CommonMark's flanking rules (section 6.2) see beside a delimiter. Symbols and emoji are punctuation since version
 * 0.31 and letters before it, so they are `either`.
 */
export type Neighbour = 'space' | 'punctuation' | 'word' | 'either'

function classify(char: string): Neighbour {
  if (/[\p{Zs}\t\n]/u.test(char)) return 'space'
  if (/\p{P}/u.test(char)) return 'punctuation'
  if (/[\p{L}\p{N}\p{M}]/u.test(char)) return 'word'
  return char < '\x80' ? 'punctuation' : 'either'
}

const ASCII = Array.from({ length: 128 }, (_, code) => classify(String.fromCharCode(code)))

/** Classifies a draft's character. Its control characters all stand for punctuation, and its ends for space. */
export function neighbourAt(draft: string, at: number): Neighbour {
  if (at < 0 || at >= draft.length) return 'space'
  const code = codeAt(draft, at)
  return code < 128 ? (ASCII[code] as Neighbour) : classify(draft.charAt(at))
}
