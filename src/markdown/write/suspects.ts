import { TextBuffer } from './buffer.ts'
import { neighbourAt, SUSPECT } from './draft.ts'

const ENTITY = /&#?\w{1,32};/y
const TAG_OR_AUTOLINK = /<(?:[a-z/!?]|[^\s<>@]{1,128}@)/iy
/** A footnote's reference anywhere; at the start of a block also a task's box or a link's definition. */
const BRACKET_SYNTAX = /\[\^|(?<=^.)\[(?:[ x].\]|.*\]:)/isy
const ESCAPABLE = /[\0!-/:-@[-`{-~]/

const OPENS = 1
const CLOSES = 2

function matchesAt(pattern: RegExp, draft: string, at: number): boolean {
  pattern.lastIndex = at
  return pattern.test(draft)
}

/** The end of the run of one suspect character whose first mark is at `from`. */
function endOfRun(draft: string, from: number): number {
  let to = from + 2
  while (draft[to] === SUSPECT && draft[to + 1] === draft[from + 1]) to += 2
  return to
}

/** What a run of `*`, `_` or `~` might do (CommonMark 6.2). */
function powersOfRun(draft: string, from: number, to: number): number {
  const before = neighbourAt(draft, from - 1)
  const after = neighbourAt(draft, to)
  const isUnderscore = draft[from + 1] === '_'
  const opens = after !== 'space' && !(before === 'word' && (isUnderscore || after === 'punctuation'))
  const closes = before !== 'space' && !(after === 'word' && (isUnderscore || before === 'punctuation'))
  return (opens ? OPENS : 0) | (closes ? CLOSES : 0)
}

/** Whether some run of `char` in the text could open emphasis that a later one could close. */
function pairsUp(draft: string, char: string): boolean {
  let opened = false
  for (let from = draft.indexOf(SUSPECT + char); from !== -1; ) {
    const to = endOfRun(draft, from)
    const powers = powersOfRun(draft, from, to)
    if (opened && powers & CLOSES) return true
    opened ||= (powers & OPENS) !== 0
    from = draft.indexOf(SUSPECT + char, to)
  }
  return false
}

/** Whether a character that is no delimiter of emphasis would be read as syntax at `at`. */
function isSyntax(draft: string, at: number): boolean {
  switch (draft[at]) {
    case '\\':
      return at + 1 === draft.length || draft[at + 1] === '\n' || ESCAPABLE.test(draft.charAt(at + 1))
    case '`':
      return draft.includes('`', at + 1) || draft.lastIndexOf('`', at - 1) !== -1
    case '&':
      return matchesAt(ENTITY, draft, at)
    case '<':
      return matchesAt(TAG_OR_AUTOLINK, draft, at)
    case '!':
      return draft[at + 1] === '['
    case '[':
      return matchesAt(BRACKET_SYNTAX, draft, at)
    default:
      return draft[at + 1] === '('
  }
}

/**
 * Puts a backslash before those of a draft's suspects that would change its meaning, and leaves the others bare.
 * `hasEmphasis` says that the line has delimiters of its own, which a suspect could pair with.
 */
export function escapeSuspects(draft: string, hasEmphasis: boolean): string {
  const line = new TextBuffer()
  const pairs: Record<string, boolean | undefined> = { '*': undefined, _: undefined, '~': undefined }
  let from = 0
  for (let at = draft.indexOf(SUSPECT); at !== -1; at = draft.indexOf(SUSPECT, from)) {
    const char = draft.charAt(at + 1)
    let to = at + 2
    let escapes: boolean
    if (char === '*' || char === '_' || char === '~') {
      to = endOfRun(draft, at)
      escapes = powersOfRun(draft, at, to) !== 0
      if (escapes && !hasEmphasis) {
        pairs[char] ??= pairsUp(draft, char)
        escapes = pairs[char]
      }
    } else escapes = isSyntax(draft, at + 1)
    line.add(draft.slice(from, at) + (escapes ? `\\${char}` : char).repeat((to - at) / 2))
    from = to
  }
  return line.take() + draft.slice(from)
}
