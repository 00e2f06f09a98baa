import { MAX_HEADER_LENGTH } from './headers.ts'

/** Splits at each `separator` that is outside a quoted string (RFC 9110, section 5.6.4). */
export function splitUnquoted(text: string, separator: ',' | ';'): string[] {
  if (!text.includes('"')) return text.split(separator)
  const parts: string[] = []
  let start = 0
  let quoted = false
  for (let at = 0; at < text.length; at++) {
    const char = text[at]
    if (char === '"') quoted = !quoted
    else if (quoted && char === '\\') at++
    else if (!quoted && char === separator) {
      parts.push(text.slice(start, at))
      start = at + 1
    }
  }
  parts.push(text.slice(start))
  return parts
}

/** The members of a comma-separated header that end within the length limit. */
export function listMembers(header: string): string[] {
  if (header.length <= MAX_HEADER_LENGTH) return splitUnquoted(header, ',')
  // Drop the last member, since a truncated one can mean its opposite: `text/markdown` cut from `text/markdown;q=0`.
  return splitUnquoted(header.slice(0, MAX_HEADER_LENGTH + 1), ',').slice(0, -1)
}
