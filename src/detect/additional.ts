import { MAX_HEADER_LENGTH } from './headers.ts'
import { includesWhole } from './token-index.ts'

/**
 * Returns the first of a site's own tokens that the User-Agent contains. A token matches as whole words in any case,
 * like one from the catalog. It also matches anywhere in its exact case, which is how next-geo treats this option.
 */
export function matchAdditional(userAgent: string, tokens: readonly string[] | undefined): string | undefined {
  if (tokens === undefined || tokens === null) return undefined
  if (!Array.isArray(tokens) || tokens.some((token) => typeof token !== 'string')) {
    throw new TypeError('additionalBotUserAgents: expected an array of strings')
  }
  if (tokens.length === 0) return undefined
  const text = userAgent.slice(0, MAX_HEADER_LENGTH)
  const lower = text.toLowerCase()
  // A blank entry, as `''.split(',')` gives, would match every person.
  return tokens.find((token) => token.trim() && (text.includes(token) || includesWhole(lower, token.toLowerCase())))
}
