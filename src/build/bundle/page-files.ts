// Turns the pages of an index into files that link to each other.
import { posix } from 'node:path'
import { webUrl } from '../../http/url.ts'
import { frontMatter } from '../../markdown/front-matter.ts'
import { type AnchoredMarkdown, UNKNOWN_ORIGIN, withOrigin } from '../../site/page/page-text.ts'
import { decodePath, pageIdentity } from '../../site/paths.ts'
import { type Entry, titleOf } from '../../site/store/entry.ts'
import type { IndexView } from '../../site/store/index-view.ts'
import { anchorsFor, type FileAnchor, withAnchors } from './anchors.ts'
import { fileNamesOf } from './file-names.ts'
import { withRetargetedLinks } from './links.ts'
import type { BundledPage } from './map.ts'

/** Where the site is. */
export interface BundleAddress {
  /** The public origin, or '' where it is unknown. */
  readonly origin: string
  /** '' or a path without a trailing slash. */
  readonly rootPath: string
  /** The hosts whose URLs count as pages of the site. */
  readonly hosts: readonly string[]
}

/** Holds only names and anchors, and reads each text again when it needs it, so that a large site fits in memory. */
export class BundleFiles {
  /** The pages, in reading order. */
  readonly pages: readonly BundledPage[]
  readonly #view: IndexView
  readonly #site: BundleAddress
  readonly #byPath = new Map<string, BundledPage>()
  /** For each page that is linked to with a fragment, the anchors by that fragment. */
  readonly #anchors = new Map<BundledPage, Map<string, FileAnchor>>()

  private constructor(view: IndexView, site: BundleAddress, entries: readonly Entry[]) {
    const names = fileNamesOf(entries.map(({ path }) => path))
    this.pages = entries.map((entry) => ({ ...entry, file: names.get(entry.path) as string }))
    this.#view = view
    this.#site = site
    for (const page of this.pages.toReversed()) this.#byPath.set(pageIdentity(page.path), page)
    // `/a.html` and `/a/` can be two pages, so a page's exact spellings win.
    for (const page of this.pages) this.#byPath.set(decodePath(page.link), page).set(decodePath(page.path), page)
  }

  static async of(view: IndexView, site: BundleAddress): Promise<BundleFiles> {
    const entries: Entry[] = []
    for (const entry of (await view.index()).entries) if (await view.page(entry.path)) entries.push(entry)
    const files = new BundleFiles(view, site, entries)
    await files.#findAnchors()
    return files
  }

  async textOf(page: BundledPage): Promise<string> {
    const { origin, rootPath } = this.#site
    const anchored = withAnchors((await this.#read(page)).markdown, this.#anchors.get(page)?.values() ?? [])
    const body = withRetargetedLinks(anchored, (target, isImage) => this.#retarget(target, isImage, page))
    const head = frontMatter({
      title: titleOf(page),
      description: page.description,
      lang: page.language,
      canonical_url: origin && origin + rootPath + page.path,
    })
    return `${head}${body
      .replaceAll(UNKNOWN_ORIGIN, () => origin)
      .replace(/^\s*\n/, '')
      .trimEnd()}\n`
  }

  async #read({ path }: BundledPage): Promise<AnchoredMarkdown> {
    const page = await this.#view.page(path)
    if (!page) throw new Error(`${path} has left the index while it was read; run the command again`)
    return withOrigin(page.text, UNKNOWN_ORIGIN)
  }

  async #findAnchors(): Promise<void> {
    const wanted = new Map<BundledPage, Set<string>>()
    for (const from of this.pages) {
      withRetargetedLinks((await this.#read(from)).markdown, (target) => {
        const { page, fragment } = this.#follow(target, from) ?? {}
        if (page && fragment) wanted.set(page, (wanted.get(page) ?? new Set<string>()).add(fragment))
        return target
      })
    }
    for (const [page, fragments] of wanted) this.#anchors.set(page, anchorsFor(await this.#read(page), fragments))
  }

  /** Where a link leads; undefined when that is off the site. */
  #follow(target: string, from: BundledPage): { url: URL; page?: BundledPage; fragment: string } | undefined {
    const { rootPath, hosts } = this.#site
    const url = webUrl(target, UNKNOWN_ORIGIN + rootPath + from.path)
    if (!url || (url.origin !== UNKNOWN_ORIGIN && !hosts.includes(url.host))) return undefined
    if (!`${url.pathname}/`.startsWith(`${rootPath}/`)) return { url, fragment: '' }
    const path = url.pathname.slice(rootPath.length) || '/'
    const spellings = [path + url.search, path].flatMap((each) => [decodePath(each), pageIdentity(each)])
    const page = spellings.map((spelling) => this.#byPath.get(spelling)).find(Boolean)
    return { url, page, fragment: decodePath(url.hash.slice(1)) }
  }

  #retarget(target: string, isImage: boolean, from: BundledPage): string | undefined {
    const { url, page, fragment = '' } = this.#follow(target, from) ?? {}
    if (!url) return target
    if (!page || isImage) {
      if (url.origin !== UNKNOWN_ORIGIN) return url.href
      return this.#site.origin ? this.#site.origin + url.href.slice(UNKNOWN_ORIGIN.length) : undefined
    }
    const id = this.#anchors.get(page)?.get(fragment)?.id
    const file = id && page === from ? '' : posix.relative(posix.dirname(`/${from.file}`), `/${page.file}`)
    return file + (id ? `#${id.replace(/[%#]/g, encodeURIComponent)}` : '')
  }
}
