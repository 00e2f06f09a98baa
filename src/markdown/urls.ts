/** Turns a URL as a page spells it into the one to write; undefined for one that leads nowhere an agent can go. */
export type UrlResolver = (reference: string) => string | undefined

const NOT_A_PLACE = /^(?:javascript|vbscript|data|blob|about):/i
/** A file name and a fragment of these characters need no normalising, and are most of a page's links. */
const SIMPLE = /^(?:\w[\w.-]*)?(?:#[\w.:/-]*)?$/
const FOLDER = /^(?:https?:\/\/[\w.-]+\/|(?!\/\/))[\w./-]*$/
/** A path from the root, alone or after a plain host name, that the URL parser would give back as it is. */
const NORMAL =
  /^(?:https?:\/\/(?:(?!xn--)[a-z\d-]{1,63}\.){1,8}[a-z]{2,63}\/|\/(?!\/))[\w!$%&()*+,./:;=@~-]*(?:\?[\w!$%&()*+,./:;=?@~-]*)?(?:#[\w!$%&()*+,./:;=?@~-]*)?$/
const DOT_SEGMENT = /\/(?:\.|%2e)/i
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

/** What a resolver needs to know of a page. */
export interface PageAddress {
  url?: string
  /** The `href` of its `<base>`. */
  base?: string
  /** The length of its HTML. */
  size: number
}

/** The starts of a base URL, each of which some kind of reference continues. All are '' without a base. */
interface BaseParts {
  origin: string
  folder: string
  file: string
  /** With its query. */
  page: string
}

/** A base of up to this length is added to any number of links. */
const ORDINARY_BASE = 256
/** What longer ones may add in all, besides the page's own length. */
const LONG_BASE_ALLOWANCE = 65_536
const HAS_HOST = /^https?:\/\//i

const withoutFragment = (url: URL): string => `${url.protocol}//${url.host}${url.pathname}${url.search}`

/**
 * Gives a function that makes resolvers for one page. Each resolves against the page's `<base>` and its URL. With
 * neither, URLs stay as they are. They also do once a very long base has been repeated so often that the output would be
 * out of proportion to the page.
 */
export function urlResolvers({ url: pageUrl, base: baseHref, size }: PageAddress): () => UrlResolver {
  const base = (baseHref && hierarchical(parseUrl(baseHref, pageUrl))) || (pageUrl && hierarchical(parseUrl(pageUrl)))
  const origin = base ? `${base.protocol}//${base.host}` : ''
  const file = base ? origin + base.pathname : ''
  const page = base ? withoutFragment(base) : ''
  const folder = file.slice(0, file.lastIndexOf('/') + 1)
  return () => resolverFor({ origin, file, page, folder }, baseHref, size)
}

function resolverFor(
  { origin, file, page, folder }: BaseParts,
  baseHref: string | undefined,
  size: number,
): UrlResolver {
  const resolved = new Map<string, string | undefined>()
  let allowance = LONG_BASE_ALLOWANCE + size

  function mayAdd(prefix: string): boolean {
    if (prefix.length <= ORDINARY_BASE) return true
    allowance -= prefix.length
    return allowance >= 0
  }

  /** As much of the base as a reference needs. */
  function baseFor(reference: string): string {
    if (reference === '' || reference[0] === '#') return page
    if (reference[0] === '?') return file
    return reference[0] === '/' || HAS_HOST.test(reference) ? `${origin}/` : folder
  }

  return (spelled) => {
    if (page && SIMPLE.test(spelled)) {
      const prefix = spelled === '' || spelled[0] === '#' ? page : folder
      return mayAdd(prefix) ? prefix + spelled : spelled
    }
    if (page && NORMAL.test(spelled) && !DOT_SEGMENT.test(spelled)) {
      return spelled[0] === '/' && mayAdd(origin) ? origin + spelled : spelled
    }
    const reference = spelled.replace(STRIPPED, '').trimEnd()
    if (NOT_A_PLACE.test(reference)) return undefined
    if (!page) return baseHref?.startsWith('/') && mayAdd(baseHref) ? underPath(baseHref, reference) : reference
    const prefix = baseFor(reference)
    if (!mayAdd(prefix)) return reference
    // Links share few folders, so only the folder goes through the parser where the rest is simple.
    const slash = reference.lastIndexOf('/') + 1
    const isSimple = slash > 0 && FOLDER.test(reference.slice(0, slash)) && SIMPLE.test(reference.slice(slash))
    const path = isSimple ? reference.slice(0, slash) : reference
    if (!resolved.has(path)) resolved.set(path, parseUrl(path, prefix)?.href)
    const url = resolved.get(path)
    return url ? url + reference.slice(path.length) : reference
  }
}

/** Changes a resolver so that it gives only the fragment for a place on the page itself. */
export function withBareFragments(resolve: UrlResolver, pageUrl: string | undefined): UrlResolver {
  const parsed = pageUrl === undefined ? undefined : parseUrl(pageUrl)
  const page = parsed && withoutFragment(parsed)
  return (spelled) => {
    if (spelled[0] === '#') return spelled.trimEnd()
    const url = resolve(spelled)
    return page && url?.[page.length] === '#' && url.startsWith(page) ? url.slice(page.length) : url
  }
}

/** Resolves against a `<base>` such as `/docs/` when the site's origin is not known. */
function underPath(path: string, reference: string): string {
  const origin = 'https://origin.invalid'
  const url = parseUrl(reference, parseUrl(path, origin)?.href)
  return url?.origin === origin ? url.href.slice(origin.length) : (url?.href ?? reference)
}
