// Whether two paths are the same page. This is in src/search because that folder imports no other of ours.

/** The endings that servers and agentlane itself add to a page's name. `/sitemap.md` is the site index, not a page. */
const ENDING = /\/$|(?:\/index)?(?:\.html?)?(?:(?<!^\/sitemap)\.md)?$/i
const ESCAPES = /(?:%[\da-f]{2})+/gi
const NEEDS_NORMALISING = /[^ -$&-~]|\/\//

/**
 * The name that all spellings of a page share, with its query if it has one. The home page's name is ''.
 * Letter case is kept, since API references have both `/Map` and `/map`.
 *
 * @example
 * // Each of /a, /a/, //a, /%61, /a.html, /a.md, /a.html.md, /a/index.html and /a/index.md gives '/a'.
 * pageIdentity('/a/index.html')
 */
export function pageIdentity(target: string): string {
  const query = target.indexOf('?')
  const path = normalisePath(query < 0 ? target : target.slice(0, query))
  return path.replace(ENDING, '') + (query < 0 ? '' : target.slice(query))
}

/** A path without percent-encoding and doubled slashes, with its accents composed (macOS stores them apart). */
export function normalisePath(path: string): string {
  if (!NEEDS_NORMALISING.test(path)) return path
  return path
    .replace(ESCAPES, decodeEscapes)
    .normalize()
    .replace(/\/{2,}/g, '/')
}

/** Bytes that are not UTF-8 stay encoded, so that two such paths still differ. */
function decodeEscapes(escapes: string): string {
  try {
    return decodeURIComponent(escapes)
  } catch {
    return escapes.toUpperCase().replace(/%[0-7]./g, decodeURIComponent)
  }
}
