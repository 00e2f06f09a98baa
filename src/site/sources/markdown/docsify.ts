// A running Docsify site, whose files cannot be listed: they are found through its sidebar and its pages' links.
import { menuOf } from '../../authored/menu.ts'
import type { Navigation } from '../../editor/navigation.ts'
import { decodeMarkdown } from '../../page/authored.ts'
import { decodePath, encodePath, mayBePage } from '../../paths.ts'
import type { PageAnswer } from '../source.ts'
import { linkUrl, MarkdownSite, type ReadFile } from './markdown-site.ts'

export class DocsifySite {
  readonly #read: ReadFile
  readonly #site: MarkdownSite
  /** The name of each page's file, by the page's path. */
  readonly #names = new Map<string, string>()
  #folder = '/'
  #isRelative = false
  #navigation?: Navigation

  constructor(read: ReadFile) {
    this.#read = read
    this.#site = new MarkdownSite(new Map(), read)
  }

  paths(): string[] {
    return [...this.#names.keys()]
  }

  /** Gives the home page of the shell `html` in `folder`. Docsify's history mode has the same shell at every path. */
  async open(folder: string, html: string): Promise<PageAnswer | undefined> {
    if (this.#names.size > 0) return this.page(folder)
    this.#folder = decodePath(folder)
    this.#isRelative = /relativePath["']?\s*:\s*true/.test(html)
    const home = /homepage["']?\s*:\s*["']\/?([\w./-]+\.md)/.exec(html)?.[1] ?? 'README.md'
    const sidebar = `${this.#folder}_sidebar.md`
    const bytes = await this.#read(sidebar)
    this.#names.set(folder, this.#folder + home)
    this.#site.add(this.#folder + home, folder)
    if (bytes) {
      this.#addLinksOf(bytes, sidebar)
      this.#navigation = [await this.#site.menu(sidebar)]
    }
    return this.page(folder)
  }

  /** Undefined for a path that is none of its pages. */
  async page(path: string): Promise<PageAnswer | undefined> {
    const name = this.#names.get(path)
    if (!name) return undefined
    const bytes = await this.#read(name)
    if (bytes) this.#addLinksOf(bytes, name)
    return (bytes && (await this.#site.page(name, bytes, this.#navigation))) ?? { kind: 'none' }
  }

  /** Docsify resolves a link against its own root folder, unless `relativePath` is set. */
  #addLinksOf(bytes: Uint8Array, from: string): void {
    for (const { target } of menuOf(decodeMarkdown(bytes))) {
      if (/^#(?!\/)/.test(target)) continue
      const isFromFile = this.#isRelative && !/^#?\//.test(target)
      const url = isFromFile ? linkUrl(target, from) : linkUrl(target.replace(/^#?\/(?!\/)/, './'), this.#folder)
      const path = url?.pathname.replace(/(?:(?<=\/)README)?(?:\.md)?$/, '')
      if (!path || !mayBePage(path) || path.endsWith('.html') || this.#names.has(path)) continue
      if (!path.startsWith(encodePath(this.#folder))) continue
      const name = `${decodePath(path)}${path.endsWith('/') ? 'README' : ''}.md`
      this.#names.set(path, name)
      this.#site.add(name, path)
    }
  }
}
