// Finds the words of a text in one pass. This is the hot loop of indexing.
import { codeAt } from './code-at.ts'
import type { Language } from './languages.ts'
import { UNSPACED } from './unspaced.ts'
import { literalWord, type Word } from './word.ts'
import { type WordCache, wordCacheFor } from './word-cache.ts'

export interface WordSink {
  /** `isCode` is true if the word is a whole code span. Even a stop word is a name there. */
  word(word: Word, isCode: boolean): void
  /** A run of characters of scripts that have no spaces. */
  unspaced(run: string): void
}

export interface LinkSink {
  /** Is called after the words of a link's text. Its target, from `textEnd` to `end`, gives no words. */
  link(markdown: string, textStart: number, textEnd: number, end: number): void
}

const Kind = { unknown: 0, other: 1, letter: 2, unspaced: 3 } as const
const code = (character: string): number => character.charCodeAt(0)
const [HYPHEN, BACKSLASH, BACKTICK, UNDERSCORE] = [code('-'), code('\\'), code('`'), code('_')]
const [OPEN_BRACKET, CLOSE_BRACKET, LESS_THAN, SPACE] = [code('['), code(']'), code('<'), code(' ')]
const [PLUS, NUMBER_SIGN, FULL_STOP, NINE] = [code('+'), code('#'), code('.'), code('9')]
/** A longer run of letters is encoded data, and is not indexed. */
const MAX_WORD = 80
const LINK_TARGET =
  /\]\((<[^<>\n]*>|[^\s()]{0,200}?[/#.:](?:[^\s()]|\([^\s()]*\)){0,2000})(?: "(?:\\.|[^"\\\n]){0,300}")?\)/y
const TAG = /<(?:br|\/?(?:sub|sup|kbd|details|summary)|(?:a|img|div|span) [^<>\n]{0,500}|\/(?:a|div|span))>/y
const OPERATOR = /(?<!\S)`([!-/:-@[-^{-~]{1,6})`/y
const FLAG_START = /(?<![\w-])--?[a-zA-Z]/y
const LANGUAGE_NAME = /[a-zA-Z](?:\+\+|#)(?![a-zA-Z+#\d])/y
const VERSION = /[vV]?\d{1,10}(?:\.\d{1,10}){1,6}/y
/** The kind of each code unit that has been met. ASCII is filled in, since a pattern for all letters is slow to compile. */
const kinds = new Uint8Array(0x10000)
for (let unit = 0; unit < 0x80; unit++) kinds[unit] = /\w/.test(String.fromCharCode(unit)) ? Kind.letter : Kind.other

function kindOf(unit: number): number {
  return kinds[unit] || learnKind(unit)
}

function learnKind(unit: number): number {
  const character = String.fromCharCode(unit)
  // These high surrogates start the rarer Han characters.
  const isUnspaced = UNSPACED.test(character) || (unit >= 0xd840 && unit <= 0xd8bf)
  const kind = isUnspaced ? Kind.unspaced : /[\p{L}\p{N}\p{M}_\u00AD]/u.test(character) ? Kind.letter : Kind.other
  kinds[unit] = kind
  return kind
}

export type Scan = (text: string, start: number, end: number, sink: WordSink, links?: LinkSink) => void

export function scannerFor(language: Language): Scan {
  const words = wordCacheFor(language)
  return (text, start, end, sink, links) => scan(words, text, start, end, sink, links)
}

// This is no closure, and leaves the rarer cases to other functions, so that the engine compiles it once and quickly.
function scan(words: WordCache, text: string, start: number, end: number, sink: WordSink, links?: LinkSink): void {
  let bracket = -1
  for (let at = start; at < end; ) {
    const from = at
    let unit = codeAt(text, at++)
    if (unit <= SPACE) continue
    const kind = kindOf(unit)
    if (kind === Kind.letter || (unit === HYPHEN && startsFlag(text, from, end))) {
      let hash = Math.imul(unit, 0x01000193)
      let otherHash = unit
      for (; at < end; at++) {
        unit = codeAt(text, at)
        if (kindOf(unit) !== Kind.letter && (unit <= SPACE || !joinsWord(text, from, at, end))) break
        hash = Math.imul(hash ^ unit, 0x01000193)
        otherHash = (Math.imul(otherHash, 0x2f0b4c47) + unit) | 0
      }
      const isCode = unit === BACKTICK && from > 0 && codeAt(text, from - 1) === BACKTICK
      if (at - from <= MAX_WORD) sink.word(words.wordAt(text, from, at, hash, otherHash), isCode)
    } else if (kind === Kind.unspaced) at = readUnspaced(text, from, end, sink)
    else if (unit === OPEN_BRACKET) bracket = at
    else if (unit === CLOSE_BRACKET) {
      at = readLinkTarget(text, bracket, from, links)
      if (at > from + 1) bracket = -1
    } else if (unit === LESS_THAN) at = endOfMatch(TAG, text, from) || at
    else if (unit === BACKTICK && at < end && codeAt(text, at) > SPACE && !isLetterAt(text, at, end)) {
      at = readOperator(text, from, sink)
    }
  }
}

// Each of the next three functions gives the offset at which the scan goes on.

function readUnspaced(text: string, from: number, end: number, sink: WordSink): number {
  let at = from + 1
  while (at < end && (kindOf(codeAt(text, at)) === Kind.unspaced || isLowSurrogateOfHan(text, at))) at++
  sink.unspaced(text.slice(from, at))
  return at
}

/** `from` is at a closing bracket, and `textStart` after the opening one, or -1. */
function readLinkTarget(text: string, textStart: number, from: number, links?: LinkSink): number {
  const end = endOfMatch(LINK_TARGET, text, from)
  if (end > 0 && textStart >= 0) links?.link(text, textStart, from, end)
  return end || from + 1
}

function readOperator(text: string, from: number, sink: WordSink): number {
  const end = endOfMatch(OPERATOR, text, from)
  if (end > 0) sink.word(literalWord(text.slice(from + 1, end - 1)), true)
  return end || from + 1
}

function startsFlag(text: string, at: number, end: number): boolean {
  return at + 1 < end && codeAt(text, at + 1) > SPACE && endOfMatch(FLAG_START, text, at) > 0
}

/** Whether the mark at `at` belongs to the word that starts at `from`, as in `no-op`, `max\\_age`, `2.4.1` and `C++`. */
function joinsWord(text: string, from: number, at: number, end: number): boolean {
  const unit = codeAt(text, at)
  if (unit === HYPHEN) return isLetterAt(text, at + 1, end) && endOfMatch(VERSION, text, at + 1) === 0
  if (unit === BACKSLASH) return at + 1 < end && codeAt(text, at + 1) === UNDERSCORE
  if (unit === PLUS || unit === NUMBER_SIGN) return at < endOfMatch(LANGUAGE_NAME, text, from)
  // The limit keeps a long row of numbers from being matched again at each of its dots.
  const mayBeVersion = unit === FULL_STOP && at - from <= MAX_WORD && codeAt(text, at - 1) <= NINE
  return mayBeVersion && at < endOfMatch(VERSION, text, from)
}

function isLetterAt(text: string, index: number, end: number): boolean {
  return index < end && kindOf(codeAt(text, index)) === Kind.letter
}

/** The offset after what a sticky pattern matches at `index`, or 0. Unlike `exec`, this allocates nothing. */
function endOfMatch(pattern: RegExp, text: string, index: number): number {
  pattern.lastIndex = index
  return pattern.test(text) ? pattern.lastIndex : 0
}

function isLowSurrogateOfHan(text: string, index: number): boolean {
  return (codeAt(text, index) & 0xfc00) === 0xdc00
}
