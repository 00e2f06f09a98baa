import { codeAt } from './html/chars.ts'

const INLINE_SYNTAX = /[\\`*[\]<|~]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|(?<=^| )#(?=#*$)/gu
/** The same for a line with only ASCII beside its underscores. Unicode classes take over a millisecond to compile. */
const ASCII_INLINE_SYNTAX = /[\\`*[\]<|~]|&(?=#?\w+;)|(?<![A-Za-z\d])_|_(?![A-Za-z\d])|(?<=^| )#(?=#*$)/g
const UNDERSCORE_BESIDE_NON_ASCII = /[^ -~]_|_[^ -~]/
const BLOCK_START = /^(?:#{1,6}(?= |$)|>|[-+*](?= |$)|\*[* ]*$|_[_ ]*$|=+$|~~~|[-:|](?=[-:| ]*$))/
const LIST_NUMBER = /^\d{1,9}(?=[.)](?: |$))/
const UNSAFE_IN_DESTINATION = /[\p{Cc}\s<>()\\|`"]|&(?=#?\w+;)/gu

const PLAIN_WORDS = /^(?:[a-zA-Z][a-zA-Z\d,.'-]*(?: [a-zA-Z\d,.'-]+){0,64})?$/
const PLAIN_DESTINATION = /^[\w#%+,./:=?@~-]*$/
const BALANCED = /^[^()]*(?:\([^()]*\)[^()]*){0,32}$/

/** Any text as one inert line of Markdown, safe as a paragraph, a heading, a table cell or a link's text. */
export function escapeInline(text: string): string {
  if (PLAIN_WORDS.test(text)) return text
  const line = text.replace(/[\s\p{Cc}]+/gu, ' ').trim()
  const syntax = UNDERSCORE_BESIDE_NON_ASCII.test(line) ? INLINE_SYNTAX : ASCII_INLINE_SYNTAX
  return escapeLineStart(line.replace(syntax, '\\$&'))
}

/** Keeps a line from being read as a heading, quote, list item, rule, fence or table. */
export function escapeLineStart(line: string): string {
  if (line === '') return line
  const first = codeAt(line, 0)
  if ((first >= 65 && first <= 91) || (first >= 97 && first <= 122)) return line
  if (first >= 48 && first <= 57) return line.replace(LIST_NUMBER, '$&\\')
  if (!BLOCK_START.test(line)) return line
  // What is left of a run of these could end some emphasis.
  return /^[*_~]/.test(line) ? line.replace(/^[*_ ]+$|^~+|^\*/, (run) => run.replace(/\S/g, '\\$&')) : `\\${line}`
}

/** A URL as it can stand between a link's parentheses, also in a table. It still leads to the same place. */
export function escapeDestination(url: string): string {
  if (PLAIN_DESTINATION.test(url)) return url
  const balanced = BALANCED.test(url)
  return url.replace(UNSAFE_IN_DESTINATION, (char) => {
    if (char === '(' || char === ')') return balanced ? char : `\\${char}`
    return char === '&' ? '\\&' : encodeURIComponent(char)
  })
}

/** Any text as HTML, in an element or between an attribute's double quotes. */
export function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`)
}
