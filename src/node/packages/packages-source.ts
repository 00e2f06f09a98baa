// The docs of installed packages as one site. One shared index ranks better than one for each package, because a word's
// weight depends on how rare it is, and a single README is too small to measure that.
import { createHash } from 'node:crypto'
import { statSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { UNKNOWN_ORIGIN } from '../../site/page/page-text.ts'
import { encodePath } from '../../site/paths.ts'
import type { ReadFile } from '../../site/sources/markdown/markdown-site.ts'
import { type PageAnswer, type SitePage, type SiteSource, UnusableContent } from '../../site/sources/source.ts'
import { Folder, htmlPagesOf } from '../folder/folder.ts'
import { docFilesOf } from './doc-files.ts'
import { ALL_PACKAGES, findPackages, type InstalledPackage } from './installed.ts'

interface DocumentedPackage extends InstalledPackage {
  /** What the paths of its pages start with: `/fastify` among several packages, else ''. */
  readonly prefix: string
  readonly files: readonly string[]
}

interface PackagePage extends SitePage {
  read(): Promise<PageAnswer>
}

export class PackagesSource implements SiteSource {
  readonly #name: string
  readonly #cwd: string
  readonly #maxBytes: number
  readonly #warn: (error: unknown) => void
  #pages = new Map<string, PackagePage>()

  /** `name` is a package's name, or `*`. */
  constructor(name: string, cwd: string, maxBytes: number, warn: (error: unknown) => void) {
    this.#name = name
    this.#cwd = cwd
    this.#maxBytes = maxBytes
    this.#warn = warn
  }

  /** A digest that changes with a package's version, and with the files of a linked package that is being edited. */
  async stamp(): Promise<string> {
    const hash = createHash('sha256')
    // Warnings are ignored here and given by `listPages`, so that they are not repeated with every search.
    for (const { label, prefix, folder, files } of await this.#packages(() => {})) {
      hash.update(`${label} ${prefix}\n`)
      for (const name of files) {
        const stats = statSync(folder + name, { throwIfNoEntry: false })
        hash.update(`${name} ${stats?.size} ${stats?.mtimeMs} ${stats?.ctimeMs}\n`)
      }
    }
    return hash.digest('hex')
  }

  async listPages(): Promise<SitePage[]> {
    const pages: PackagePage[] = []
    for (const each of await this.#packages(this.#warn)) pages.push(...(await this.#pagesOf(each)))
    this.#pages = new Map(pages.map((page) => [page.path, page]))
    return pages.map(({ path, title }) => ({ path, title }))
  }

  async file(): Promise<{ kind: 'none' }> {
    return { kind: 'none' }
  }

  async page(path: string): Promise<PageAnswer> {
    return this.#pages.get(path)?.read() ?? { kind: 'none' }
  }

  async #packages(warn: (error: unknown) => void): Promise<DocumentedPackage[]> {
    const packages: DocumentedPackage[] = []
    const names = new Set<string>()
    for (const each of await findPackages(this.#name, this.#cwd, warn)) {
      // Workspaces can have a package at several versions.
      const prefix = this.#name === ALL_PACKAGES ? encodePath(`/${names.has(each.name) ? each.label : each.name}`) : ''
      names.add(each.name)
      packages.push({ ...each, prefix, files: await docFilesOf(each, warn) })
    }
    if (packages.every(({ files }) => files.length === 0)) {
      const which = this.#name === ALL_PACKAGES ? 'no dependency has a' : `${packages[0]?.label} has no`
      throw new Error(`npm:${this.#name}: ${which} README or docs`)
    }
    return packages
  }

  async #pagesOf({ label, folder, prefix, files }: DocumentedPackage): Promise<PackagePage[]> {
    const root = new Folder(folder)
    const read: ReadFile = async (name) => {
      const file = await root.file(name)
      if (file && file.stats.size > this.#maxBytes)
        throw new UnusableContent(`it is larger than maxHtmlBytes, ${this.#maxBytes} bytes`)
      return file && readFile(file.location)
    }
    const { openMarkdownPages } = await import('../folder/markdown-folder.ts')
    const html = htmlPagesOf(files)
    const markdown = await openMarkdownPages(
      files.filter((name) => !/\.html?$/i.test(name)),
      read,
    )
    // The title names the version and the file in every result, and lets a query name the package.
    const pageOf = (path: string, name: string, read: PackagePage['read']): PackagePage => ({
      path: prefix + path,
      title: `${label} ${name.slice(1)}`,
      read,
    })
    return [
      ...[...markdown.names].map(([path, name]) =>
        pageOf(path, name, async () => under(prefix, await markdown.page(name))),
      ),
      ...html.map(({ path, name }) =>
        pageOf(path, name, async () => {
          const bytes = await read(name)
          return bytes ? { kind: 'html', html: bytes } : { kind: 'none' }
        }),
      ),
    ]
  }
}

/** A package's page, with its links and menus moved below `prefix`. */
function under(prefix: string, answer: PageAnswer): PageAnswer {
  if (answer.kind !== 'markdown') return answer
  return {
    ...answer,
    markdown: answer.markdown.replaceAll(UNKNOWN_ORIGIN, () => UNKNOWN_ORIGIN + prefix),
    navigation: answer.navigation?.map((menu) => menu.map((link) => ({ ...link, path: prefix + link.path }))),
    madeFrom: { ...answer.madeFrom, path: prefix + answer.madeFrom.path },
  }
}
