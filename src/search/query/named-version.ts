// Finds the version of the docs that a query asks for.
import type { VersionFolder } from '../format/layout.ts'

export interface NamedVersion {
  /** The version as the query writes it. */
  readonly text: string
  readonly folders: readonly VersionFolder[]
}

const NUMBERS = /(?<![\w.-])(version |v)?(\d{1,4}(?:\.\d+){0,3})(\.x)?(?![\w-]|\.\d)/gi
/** In a query of more words, a bare number in the middle is more likely a quantity than a version. */
const FEW_WORDS = 3

/** `3.3` names the folder `3.3`, or else `3.3.1` or `3`. */
export function namedVersion(query: string, folders: readonly VersionFolder[]): NamedVersion | undefined {
  if (folders.length === 0) return undefined
  const isShort = query.trim().split(/\s+/).length <= FEW_WORDS
  for (const { 0: text, 1: prefix, 2: number = '', 3: suffix, index } of query.matchAll(NUMBERS)) {
    const isSure = Boolean(prefix || suffix) || number.includes('.')
    if (!isSure && !isShort && /\w/.test(query.slice(index + text.length))) continue
    const exact = folders.filter(([version]) => version === number)
    const near = folders.filter(([version]) => version.startsWith(`${number}.`) || number.startsWith(`${version}.`))
    const found = exact.length > 0 || !isSure ? exact : near
    if (found.length > 0) return { text, folders: found }
  }
  return undefined
}
