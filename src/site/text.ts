// Makes untrusted text safe to put in a line of Markdown or of a report.
import { escapeDestination, escapeInline } from '../markdown/escape.ts'
import { detached } from '../search/terms/hash.ts'
import { decodePath } from './paths.ts'

const NOT_ONE_SPACE = /[\s\p{Cc}]{2,}|[^\S ]|\p{Cc}/gu

/** Text as one line of at most `length` characters, which shares no memory with the page that it came from. */
export function clip(text: string, length: number): string {
  const line = text
    .slice(0, 4 * length)
    .replace(NOT_ONE_SPACE, ' ')
    .trim()
  if (line.length <= length) return detached(line)
  const chars = [...line]
  return chars.length > length
    ? `${chars
        .slice(0, length - 1)
        .join('')
        .trimEnd()}…`
    : chars.join('')
}

const ACRONYM = /\b(?:api|cli|css|faq|html|http|sdk|sql|ui)(?=s?\b)/gi

/** A path's segment as a name: `getting-started.html` is "Getting started". */
export function nameOf(segment: string): string {
  const words = clip(
    decodePath(segment)
      .replace(/\.html?$/, '')
      .replace(/[-_]+/g, ' '),
    80,
  )
  return (words.charAt(0).toUpperCase() + words.slice(1)).replace(ACRONYM, (word) => word.toUpperCase())
}

export function markdownLink(text: string, url: string): string {
  return `[${escapeInline(text)}](${escapeDestination(url)})`
}

/** This is slow to compile, so it is tested only on the characters that a usual path lacks. */
const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u

/** Any text as a code span. It is percent-encoded, so it cannot carry Markdown, HTML or instructions for an agent. */
export function safeCodeSpan(text: string): string {
  const encode = (char: string): string =>
    Array.from(new TextEncoder().encode(char), (byte) => `%${byte.toString(16).toUpperCase().padStart(2, '0')}`).join(
      '',
    )
  const encoded = text
    .slice(0, 200)
    .replace(/[^\w/.~%?=&+@,:;-]/gu, (char) => (LETTER_OR_DIGIT.test(char) ? char : encode(char)))
  return `\`${encoded || ' '}${text.length > 200 ? '…' : ''}\``
}

export const figure = (count: number): string => count.toLocaleString('en-US')
