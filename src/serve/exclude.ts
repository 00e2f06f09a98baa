import { decodePath } from '../site/paths.ts'

/** The paths that are left alone unless `excludePaths` says otherwise. */
export const DEFAULT_EXCLUDE_PATHS: string[] = ['/api/*', '/trpc/*', '/_next/*', '/monitoring*']

/** Matches whole paths, encoded or not, against patterns in which `*` is any text. Time is linear in the path. */
export function pathMatcher(patterns: readonly string[]): (path: string) => boolean {
  const globs = patterns.map((pattern) => decodePath(pattern).split('*'))
  return (encoded) => {
    const path = decodePath(encoded)
    return globs.some((parts) => matches(parts, path))
  }
}

function matches(parts: readonly string[], path: string): boolean {
  const first = parts[0] as string
  if (!path.startsWith(first)) return false
  // `/admin` and `/admin/` are one page to most routers.
  if (parts.length === 1) return path.length === first.length || path === `${first}/`
  let at = first.length
  for (const part of parts.slice(1, -1)) {
    const found = path.indexOf(part, at)
    if (found < 0) return false
    at = found + part.length
  }
  const last = parts.at(-1) as string
  return path.endsWith(last) && path.length - last.length >= at
}
