// The path patterns of `excludePaths`, `site.unlisted` and `site.groups`.
import { normalisePath } from '../search/page-identity.ts'
import { pageIdentity } from './paths.ts'

/** A pattern in lower case, split at each `*`. Any text may stand between its parts. */
export interface Glob {
  readonly parts: readonly string[]
  /** `page` is compared with a path's `pageIdentity`, and `path` with the path and its ending. */
  readonly subject: 'page' | 'path'
}

/**
 * These patterns select files by their extension. If that were ignored, as in other patterns, they would match every
 * page.
 */
const PICKS_BY_ENDING = /^\/?\*+\.html?$|\*\.md$/
const NEEDS_RESOLVING = /[\\;?]|\/\./

/**
 * Tells whether any of the patterns covers a path. `/a`, `/a/` and `/a/*` each cover that page and all below it.
 * A closing `$` means the page alone, as `/` does, and `*` is any text. Time is linear in the path.
 */
export function pathMatcher(patterns: readonly string[]): (path: string) => boolean {
  const globs = patterns.flatMap(globsOf)
  if (globs.length === 0) return () => false
  // A folder's locks can name thousands of single pages.
  const isOnePage = ({ parts, subject }: Glob): boolean => subject === 'page' && parts.length === 1
  const pages = new Set(globs.filter(isOnePage).map(({ parts }) => parts[0]))
  const others = globs.filter((glob) => !isOnePage(glob))
  const covers = (path: string): boolean => {
    const page = pageIdentity(path)
    return pages.has(page) || others.some(({ parts, subject }) => matchesParts(parts, subject === 'page' ? page : path))
  }
  return (encoded) => {
    const path = fold(encoded)
    return covers(path) || (NEEDS_RESOLVING.test(path) && covers(resolved(path)))
  }
}

/** The globs that together mean one pattern. */
export function globsOf(pattern: string): Glob[] {
  const isAlone = pattern.endsWith('$') || pattern === '/'
  const path = fold(pattern.replace(/\$$/, ''))
  if (PICKS_BY_ENDING.test(path)) return [{ parts: path.split('*'), subject: 'path' }]
  if (isAlone) return [{ parts: pageIdentity(path).split('*'), subject: 'page' }]
  const folder = path.replace(/\/\*+$/, '/')
  return [
    { parts: pageIdentity(folder).split('*'), subject: 'page' },
    { parts: `${folder.replace(/\/$/, '')}/*`.split('*'), subject: 'path' },
  ]
}

/** Express, IIS and the file systems of macOS and Windows give the same page in any letter case. */
function fold(path: string): string {
  return normalisePath(path).toLowerCase()
}

/** The path as the most lenient servers read it: `\` as `/`, without `;parameters`, and with `..` resolved. */
function resolved(path: string): string {
  const segments: string[] = []
  for (const segment of path.replace(/\?.*/s, '').split(/[/\\]/)) {
    const name = segment.replace(/;.*/s, '')
    if (name === '..') segments.pop()
    else if (name !== '.' && name !== '') segments.push(name)
  }
  return `/${segments.join('/')}`
}

/** Whether `text` is these parts in order, with any text between one part and the next. */
export function matchesParts(parts: readonly string[], text: string): boolean {
  const first = parts[0] as string
  if (parts.length === 1) return text === first
  if (!text.startsWith(first)) return false
  let at = first.length
  for (let index = 1; index < parts.length - 1; index++) {
    const part = parts[index] as string
    const found = text.indexOf(part, at)
    if (found < 0) return false
    at = found + part.length
  }
  const last = parts.at(-1) as string
  return text.endsWith(last) && text.length - last.length >= at
}
