function longestBacktickRun(text: string): number {
  let longest = 0
  for (let from = text.indexOf('`'); from !== -1; ) {
    let to = from + 1
    while (text[to] === '`') to++
    longest = Math.max(longest, to - from)
    from = text.indexOf('`', to)
  }
  return longest
}

/** Inline code that reads back as exactly `code`, which is one line. */
export function codeSpan(code: string): string {
  const longest = longestBacktickRun(code)
  const losesSpaces = code[0] === ' ' && code.endsWith(' ') && code.trim() !== ''
  if (longest === 0 && !losesSpaces) return `\`${code}\``
  const fence = '`'.repeat(longest + 1)
  const pad = losesSpaces || code.startsWith('`') || code.endsWith('`') ? ' ' : ''
  return fence + pad + code + pad + fence
}

/** A fenced block that nothing in `code` can end. */
export function fencedBlock(code: string, language: string): string {
  const fence = '`'.repeat(Math.max(3, longestBacktickRun(code) + 1))
  return code ? `${fence}${language}\n${code}\n${fence}` : `${fence}${language}\n${fence}`
}
