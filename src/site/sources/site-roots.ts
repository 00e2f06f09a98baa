import { UNKNOWN_ORIGIN } from '../page/page-text.ts'

/** The URLs at which one site's root is known. */
export class SiteRoots {
  /** The longest path first, so that it is stripped where a shorter one would match too. */
  readonly #roots: readonly URL[]

  /** Each root is without a trailing slash. */
  constructor(roots: readonly string[]) {
    this.#roots = roots.map((root) => new URL(`${root}/`)).sort((a, b) => b.pathname.length - a.pathname.length)
  }

  /** A URL's path from the site's root, or undefined when it is off this site and off the host `alias`. */
  pathOf({ host, pathname }: URL, alias?: string): string | undefined {
    for (const root of this.#roots) {
      if (host !== root.host && host !== alias) continue
      if (`${pathname}/`.startsWith(root.pathname)) return pathname.slice(root.pathname.length - 1) || '/'
    }
    return undefined
  }

  hasHost(host: string): boolean {
    return this.#roots.some((root) => root.host === host)
  }
}

/** The site's roots, and each of their paths under `UNKNOWN_ORIGIN`, against which a page's links are resolved. */
export function rootsForLinks(roots: readonly string[], rootPath: string): SiteRoots {
  const paths = [rootPath, ...roots.map((root) => new URL(root).pathname.replace(/\/$/, ''))]
  return new SiteRoots([...new Set([...roots, ...paths.map((path) => UNKNOWN_ORIGIN + path)])])
}
