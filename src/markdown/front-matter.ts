/** Text that every YAML version reads as a string when it is not quoted, unless it is one of KEYWORD or has a MARK. */
const PLAIN = /^\p{L}[\p{L}\p{N}\p{M}\p{P}\p{S} ]*$/u
const KEYWORD = /^(?:true|false|null|yes|no|on|off|y|n|e[+-]?\d+)$/i
const MARK = /: | #|[: ]$/
/** What JSON leaves as it is, but YAML forbids or reads as a line break. */
const UNPRINTABLE = /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g

function scalar(value: string): string {
  if (PLAIN.test(value) && !KEYWORD.test(value) && !MARK.test(value)) return value
  return JSON.stringify(value).replace(UNPRINTABLE, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`)
}

/** A YAML block of the fields that are set, followed by a blank line; '' when none is. */
export function frontMatter(fields: Record<string, string | undefined>): string {
  const lines = Object.entries(fields).flatMap(([key, value]) => (value ? [`${key}: ${scalar(value)}\n`] : []))
  return lines.length > 0 ? `---\n${lines.join('')}---\n\n` : ''
}
