// Adds to a site the pages of its OpenAPI descriptions: those that are named, listed or shown by a viewer.
import { digest } from '../../../http/digest.ts'
import { decodeHtml } from '../../../markdown/decode.ts'
import type { MadeFrom } from '../../page/extract.ts'
import { UNKNOWN_ORIGIN } from '../../page/page-text.ts'
import { splitQuery } from '../../paths.ts'
import { optsOut } from '../opt-out.ts'
import { type HtmlAnswer, type MarkdownAnswer, type SitePage, type SiteSource, UnusableContent } from '../source.ts'
import { SiteFiles } from './site-files.ts'
import { embeddedDescription, hasOwnText, mayShowDescription } from './viewers.ts'

export interface ApiSettings {
  /** The paths that `site.openapi` names. */
  readonly openapi?: readonly string[]
  readonly roots: readonly string[]
  readonly rootPath: string
  readonly isExcluded: (path: string) => boolean
  readonly onError: (error: unknown) => void
}

type EarlierPage = { readonly path: string; readonly madeFrom?: MadeFrom }

const ABOVE_ROOT = /^(?:\/\.\.)+/

/** The path of a description's overview: `/specs/v2` for `/specs/v2.json`. */
export const overviewPathOf = (description: string): string =>
  splitQuery(description)
    .path.replace(ABOVE_ROOT, '')
    .replace(/(?:\.(?:json|ya?ml|js)|\/)$/i, '') || '/openapi'

/**
 * Whether a page is an API's overview or below it. A page rendered in a browser is not: its `madeFrom` is an HTML
 * shell.
 */
export function isApiPage(path: string, madeFrom?: MadeFrom): boolean {
  if (!madeFrom || madeFrom.path === path || madeFrom.path.endsWith('/')) return false
  return `${path}/`.startsWith(`${overviewPathOf(madeFrom.path)}/`)
}

/** It holds the pages that it has written, so each crawl has its own. */
export class ApiFinder {
  readonly #settings: ApiSettings
  readonly #files: SiteFiles
  readonly #allows: (path: string) => boolean
  /** The overview of each description, by the overview's path: `openapi.json` and `openapi.yaml` are one API. */
  readonly #overviews = new Map<string, Promise<MarkdownAnswer | undefined>>()
  readonly #pages = new Map<string, MarkdownAnswer>()
  /** The pages that `morePages` has named. The site's own pages are read before these, so they take precedence. */
  #listed = new Map<string, MarkdownAnswer | Error>()
  #named?: readonly string[]

  /** `allows` applies robots.txt. A description that the owner names is read even if robots.txt forbids it. */
  constructor(settings: ApiSettings, allows: (path: string) => boolean = () => true) {
    this.#allows = allows
    this.#settings = settings
    this.#files = new SiteFiles(settings.roots, settings.rootPath)
  }

  /** `source` with the APIs' pages. A viewer's empty page gets the overview of its API. */
  extend(source: SiteSource): SiteSource {
    return {
      listPages: source.listPages?.bind(source),
      listDescriptions: source.listDescriptions?.bind(source),
      hostFile: source.hostFile?.bind(source),
      file: (path) => source.file(path),
      morePages: async (hasList) => [...((await source.morePages?.(hasList)) ?? []), ...(await this.pages(source))],
      page: async (path, validators) => {
        const own = this.#listed.get(path)
        if (own instanceof Error) throw own
        const answer = own ?? (await source.page(path, validators))
        return answer.kind === 'html' ? this.#examine(source, path, answer) : answer
      },
    }
  }

  /**
   * The pages of all descriptions so far. `earlier` are the last crawl's pages, for a crawl that may not have seen
   * their viewer. The pages of a description that gives no answer are named too, and then fail as temporary.
   */
  async pages(source: SiteSource, earlier: readonly EarlierPage[] = []): Promise<SitePage[]> {
    const known = earlier.flatMap(({ path, madeFrom }) =>
      madeFrom && isApiPage(path, madeFrom) ? { path, description: madeFrom.path } : [],
    )
    this.#named ??= [...(this.#settings.openapi ?? []), ...((await source.listDescriptions?.()) ?? [])]
    const failed = new Map<string, Error>()
    for (const path of new Set([...this.#named, ...known.map(({ description }) => description)])) {
      await this.#open(source, path).catch((error: Error) => {
        failed.set(overviewPathOf(path), error)
        for (const page of known) if (page.description === path) failed.set(page.path, error)
      })
    }
    this.#listed = new Map<string, MarkdownAnswer | Error>([...this.#listed, ...this.#pages, ...failed])
    return [...this.#listed.keys()].map((path) => ({ path }))
  }

  async #examine(source: SiteSource, path: string, answer: HtmlAnswer): Promise<HtmlAnswer | MarkdownAnswer> {
    if (!mayShowDescription(answer.html)) return answer
    const html = decodeHtml(answer.html, answer.contentType)
    if (optsOut(answer, html)) return answer
    const overviews: MarkdownAnswer[] = []
    const { paths, elsewhere } = await this.#files.shownBy(source, path, html)
    if (paths.length === 0 && elsewhere[0])
      this.#settings.onError(
        new Error(`${path} shows the OpenAPI description ${elsewhere[0]}, which is on another origin and is not read`),
      )
    for (const description of paths) {
      const overview = await this.#open(source, description)
      if (overview) overviews.push(overview)
    }
    if (!overviews[0]) return answer
    // Without validators the page is read again each time, and so leads to its description again.
    if (hasOwnText(html)) return { ...answer, validators: undefined }
    return overviews[0]
  }

  #isExcluded(path: string): boolean {
    return this.#settings.isExcluded(splitQuery(path).path.replace(ABOVE_ROOT, ''))
  }

  #open(source: SiteSource, path: string): Promise<MarkdownAnswer | undefined> {
    const home = overviewPathOf(path)
    const overview = this.#overviews.get(home) ?? this.#write(source, path, home)
    this.#overviews.set(home, overview)
    return overview
  }

  /** A broken description is reported, and only its own pages are lost. This throws if the site does not answer. */
  async #write(source: SiteSource, path: string, home: string): Promise<MarkdownAnswer | undefined> {
    const report = (message: string): undefined => void this.#settings.onError(new Error(message))
    const isNamed = this.#settings.openapi?.includes(path)
    if (this.#isExcluded(path) || this.#isExcluded(home))
      return isNamed ? report(`site.openapi: ${path} is not read, as excludePaths covers it`) : undefined
    if (!isNamed && !this.#allows(path)) return undefined
    const { apiPages, DescriptionError } = await import('./api-pages.ts')
    try {
      const file = await this.#files.read(source, path)
      if (!file) return report(`${path}: the site has no such OpenAPI description`)
      const madeFrom = { path: file.path, digest: await digest(file.bytes ?? new TextEncoder().encode(file.text)) }
      // In a document `UNKNOWN_ORIGIN` stands for the site's root, which is the host's root only without a path.
      const { roots, rootPath } = this.#settings
      const origin = rootPath ? new URL(roots.at(-1) as string).origin : UNKNOWN_ORIGIN
      const { pages, problems } = await apiPages(
        embeddedDescription(file.text) ?? file.text,
        { path: file.path, home, origin },
        {
          resolve: (reference, from) => this.#files.resolve(reference, from),
          read: async (each) => (this.#isExcluded(each) ? undefined : (await this.#files.read(source, each))?.text),
        },
      )
      if (problems[0])
        report(problems[0] + (problems.length > 1 ? ` (and ${problems.length - 1} more such faults)` : ''))
      for (const [page, document] of pages) this.#pages.set(page, { kind: 'markdown', madeFrom, ...document })
      return this.#pages.get(home)
    } catch (error) {
      if (error instanceof UnusableContent) return report(`${path}: ${error.message}; its operations are left out`)
      if (error instanceof DescriptionError) return report(`${error.message}; its operations are left out`)
      throw error
    }
  }
}
