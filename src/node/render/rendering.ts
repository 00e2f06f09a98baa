// A source whose empty shells are drawn in a browser.
import pLimit from 'p-limit'
import type { Browser } from 'playwright-core'
import { digest } from '../../http/digest.ts'
import { webUrl } from '../../http/url.ts'
import { decodeHtml } from '../../markdown/decode.ts'
import { convertPage } from '../../markdown/page.ts'
import { isShell } from '../../site/page/shell.ts'
import { mayBePage, pageIdentity } from '../../site/paths.ts'
import { robotsTagOf, saysNofollow } from '../../site/robots/directives.ts'
import { hasViewer } from '../../site/sources/openapi/viewers.ts'
import { SiteRoots } from '../../site/sources/site-roots.ts'
import { type HtmlAnswer, type PageAnswer, type SiteSource, UnusableContent } from '../../site/sources/source.ts'
import { chromiumLauncher } from './chromium.ts'
import { drawPage, type LoadOwn } from './draw-page.ts'

export interface RenderedSite {
  /** The URL of the site's root, without a trailing slash. */
  readonly root: string
  readonly load: LoadOwn
  /** For a folder: whether it has no file for a path, which then gets its `index.html`. */
  readonly isMissing?: (path: string) => Promise<boolean>
  readonly onError: (error: unknown) => void
}

const PAGES_AT_ONCE = 4
/** This limit stops a router that generates endless links. */
const MAX_LINKED_PAGES = 5000
const MAX_SEGMENTS = 16
/** The browser closes after this many milliseconds without work, so that no caller has to close it. */
const IDLE_TIMEOUT = 1500
/** A link of a router that keeps its path in the fragment, such as `#/guide`. */
const HASH_LINK = /(<a\s(?:[^<>]*?\s)?href=")[^"#:]*(#!?\/[^"]*)"/g
const HASH_ROUTE = /^#!?\//
const NOT_FOUND = /^#+ (?:(?:error )?404\b.*|(?:page )?not found\W*)$/im

/** Throws, with what to install, if there is no browser. */
export function withRendering(source: SiteSource, site: RenderedSite): SiteSource {
  const launch = chromiumLauncher(site.onError)
  const roots = new SiteRoots([site.root])
  const inTurn = pLimit(PAGES_AT_ONCE)
  const linked = new Set<string>()
  /** For each route of a hash router, the path of its shell and its fragment. */
  const hashRoutes = new Map<string, { shell: string; hash: string }>()
  let browser: Promise<Browser> | undefined
  let idle: NodeJS.Timeout | undefined

  function closeWhenIdle(): void {
    clearTimeout(idle)
    idle = setTimeout(() => {
      if (inTurn.activeCount > 0) return
      browser?.then((each) => each.close()).catch(() => {})
      browser = undefined
    }, IDLE_TIMEOUT)
  }

  async function draw(path: string, shellPath: string, shell: HtmlAnswer, text: string): Promise<PageAnswer> {
    const route = hashRoutes.get(path)
    const url = site.root + (route ? route.shell + route.hash : path)
    const drawn = await inTurn(async () => {
      browser ??= launch()
      return drawPage(await browser, url, text, site.load)
    }).finally(closeWhenIdle)
    const { hash } = new URL(drawn.url)
    const location = route && HASH_ROUTE.test(hash) ? addHashRoute(shellPath, hash) : drawn.url
    if (pageIdentity(new URL(location).pathname) !== pageIdentity(new URL(site.root + path).pathname)) {
      follow(location)
      return { kind: 'moved', location }
    }
    const html = drawn.html.replace(
      HASH_LINK,
      (_, start: string, hash: string) => `${start}${addHashRoute(shellPath, hash)}"`,
    )
    const page = convertPage(html, { url: site.root + path, collectLinks: true })
    // A client-side router cannot send a 404 status, so a short "not found" page counts as one.
    if (path !== '/' && page.markdown.length < 500 && NOT_FOUND.test(page.markdown)) return { kind: 'none' }
    if (!saysNofollow(robotsTagOf(page.metaTags)) && !saysNofollow(shell.robotsTag)) page.links.forEach(follow)
    // A server later requests this path as the visitor, so a route that the site guards stays guarded.
    const madeFrom = { path: route ? shellPath : path, digest: await digest(shell.html) }
    const bytes = new TextEncoder().encode(html)
    return { kind: 'html', html: bytes, contentType: 'text/html; charset=utf-8', robotsTag: shell.robotsTag, madeFrom }
  }

  /** Gives the URL that stands for a hash router's route: that of `/guide` for `#/guide`. */
  function addHashRoute(shell: string, hash: string): string {
    const url = site.root + hash.slice(hash.indexOf('/'))
    const address = webUrl(url)
    const path = address && roots.pathOf(address)
    if (path && path !== shell) hashRoutes.set(path, { shell, hash: hash.slice(0, hash.indexOf('/')) + path })
    return url
  }

  function follow(link: string): void {
    const url = webUrl(link)
    const path = url && roots.pathOf(url)
    if (!path || !mayBePage(path) || path.split('/').length > MAX_SEGMENTS || linked.size > MAX_LINKED_PAGES) return
    linked.add(path)
    if (linked.size > MAX_LINKED_PAGES)
      site.onError(new Error(`--render follows links to ${MAX_LINKED_PAGES} pages, and this site has more`))
  }

  return {
    listPages: source.listPages?.bind(source),
    listDescriptions: source.listDescriptions?.bind(source),
    hostFile: source.hostFile?.bind(source),
    file: (path) => source.file(path),
    morePages: async (hasList) => [
      ...((await source.morePages?.(hasList)) ?? []),
      ...[...linked].sort().map((path) => ({ path })),
    ],

    // No validators are sent: an unchanged shell says nothing of what its scripts draw.
    async page(path) {
      const own = await source.page(hashRoutes.get(path)?.shell ?? path).catch(async (error: unknown) => {
        if (!(error instanceof UnusableContent) || !(await site.isMissing?.(path))) throw error
        return undefined
      })
      const shellPath = own ? (hashRoutes.get(path)?.shell ?? path) : '/'
      const answer = own ?? (await source.page('/'))
      const text = answer.kind === 'html' ? decodeHtml(answer.html, answer.contentType) : ''
      // An API viewer is not rendered, because its OpenAPI description says more than the viewer shows.
      if (answer.kind === 'html' && answer.authored === undefined && isShell(text) && !hasViewer(answer.html))
        return draw(path, shellPath, answer, text)
      return own ?? { kind: 'none' }
    },
  }
}
