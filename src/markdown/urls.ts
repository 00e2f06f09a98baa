/** Turns a URL as a page spells it into the one to write; undefined for one that leads nowhere an agent can go. */
export type UrlResolver = (reference: string) => string | undefined

const NOT_A_PLACE = /^(?:javascript|vbscript|data|blob|about):/i
/** A file name and a fragment of these characters need no normalising, and are most of a page's links. */
const SIMPLE = /^(?:\w[\w.-]*)?(?:#[\w.:/-]*)?$/
const FOLDER = /^(?:https?:\/\/[\w.-]+\/|(?!\/\/))[\w./-]*$/
/** What the URL standard strips before it parses. */
const STRIPPED = /^[\0- ]+|[\t\n\r]/g

function parseUrl(reference: string, base?: string): URL | undefined {
  try {
    return new URL(reference, base)
  } catch {
    return undefined
  }
}

/** Nothing can be relative to a URL such as `mailto:a@example.com`. */
const hierarchical = (url: URL | undefined): URL | undefined =>
  url?.pathname.startsWith('/') && !NOT_A_PLACE.test(url.protocol) ? url : undefined

/** Resolves against a page's `<base>` and its URL. With neither, URLs stay as they are. */
export function urlResolver(pageUrl: string | undefined, baseHref: string | undefined): UrlResolver {
  const base = (baseHref && hierarchical(parseUrl(baseHref, pageUrl))) || (pageUrl && hierarchical(parseUrl(pageUrl)))
  const origin = base && `${base.protocol}//${base.host}`
  const page = base ? origin + base.pathname + base.search : undefined
  const folder = base && origin + base.pathname.slice(0, base.pathname.lastIndexOf('/') + 1)
  const resolved = new Map<string, string | undefined>()

  function resolve(path: string): string | undefined {
    if (!resolved.has(path)) resolved.set(path, parseUrl(path, page)?.href)
    return resolved.get(path)
  }

  return (spelled) => {
    if (page && SIMPLE.test(spelled)) return spelled === '' || spelled[0] === '#' ? page + spelled : folder + spelled
    const reference = spelled.replace(STRIPPED, '').trimEnd()
    if (NOT_A_PLACE.test(reference)) return undefined
    if (!page) return baseHref?.startsWith('/') ? underPath(baseHref, reference) : reference
    // Links share few folders, so only the folder goes through the parser where the rest is simple.
    const slash = reference.lastIndexOf('/') + 1
    const cut =
      slash > 0 && FOLDER.test(reference.slice(0, slash)) && SIMPLE.test(reference.slice(slash))
        ? slash
        : reference.length
    const url = resolve(reference.slice(0, cut))
    return url ? url + reference.slice(cut) : reference
  }
}

/** Resolves against a `<base>` such as `/docs/` when the site's origin is not known. */
function underPath(path: string, reference: string): string {
  const origin = 'https://origin.invalid'
  const url = parseUrl(reference, parseUrl(path, origin)?.href)
  return url?.origin === origin ? url.href.slice(origin.length) : (url?.href ?? reference)
}
