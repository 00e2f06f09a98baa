import type { PassageText } from '../../search/index.ts'

/** Small models are trained on texts of about this length, and the time that they take grows with it. */
const MAX_CHARACTERS = 800

/**
 * The text that the model is given for a passage. Stored vectors are keyed by this text, so a change here makes every
 * owner pay to embed their site again.
 */
export function modelInputOf({ headings: [title = '', ...above], text }: PassageText): string {
  const heading = `${above.at(-1) ?? title}\n`
  const body = text.startsWith(heading) ? text.slice(heading.length) : text
  const input = `${[title, ...above.slice(-2)].join(' > ')}\n${body.replace(/\s+/g, ' ').trim()}`
  return cutText(input, MAX_CHARACTERS)
}

/** Truncates text. Providers reject half a surrogate pair and an empty text, so neither is ever returned. */
export function cutText(text: string, length: number): string {
  return (
    text
      .slice(0, length)
      .replace(/\p{Cs}/gu, '')
      .trim() || '-'
  )
}
