// Where a build's pages come from: the folder's HTML and Markdown, its OpenAPI descriptions, and a browser.
import pMap from 'p-map'
import type { Folder } from '../node/folder/folder.ts'
import { folderSource } from '../node/folder/folder-source.ts'
import { withRenderedFolder } from '../node/render/folder-site.ts'
import { unmatchedPatterns } from '../serve/indexes/patterns.ts'
import { planOf } from '../serve/indexes/plan.ts'
import type { Settings } from '../serve/options/settings.ts'
import { decodePath, pageIdentity, siblingMarkdownPath } from '../site/paths.ts'
import { ApiFinder } from '../site/sources/openapi/api-finder.ts'
import type { PageAnswer, SiteSource } from '../site/sources/source.ts'
import type { UnmatchedPatterns } from '../site/unmatched-patterns.ts'
import { type PageFile, pageFiles } from './page-files.ts'
import type { BuildPlan } from './plan.ts'

const DRAWN_AT_ONCE = 4

export class BuildContent {
  readonly patterns: UnmatchedPatterns
  hasExcluded = false
  readonly #folder: Folder
  readonly #settings: Settings
  readonly #plan: BuildPlan
  readonly #source: SiteSource
  /** The `pageIdentity` of each page so far. */
  readonly #taken = new Set<string>()
  /** With `render`, the pages that have been read and not yet written. */
  readonly #read = new Map<string, Promise<PageAnswer>>()

  constructor(folder: Folder, root: string, settings: Settings, plan: BuildPlan) {
    this.patterns = unmatchedPatterns(settings, true)
    this.#folder = folder
    this.#settings = settings
    this.#plan = plan
    const files = folderSource(folder, settings.maxHtmlBytes, settings.onError)
    const source = plan.render ? withRenderedFolder(files, folder, root, settings.onError) : files
    // A framework's server finds its descriptions itself.
    this.#source = plan.snapshotFile ? source : new ApiFinder(planOf(settings, root)).extend(source)
  }

  /**
   * The folder's pages. With `render` they are rendered first, so that links to newly found pages can be rewritten too.
   */
  async files(out: string): Promise<PageFile[]> {
    const listed = ((await this.#source.listPages?.()) ?? []).map(({ path }) => path)
    this.#note(listed)
    const { html, others } = await pageFiles(this.#folder, listed, out, this.#settings, this.#plan)
    for (const { sourcePath } of html) this.#taken.add(pageIdentity(sourcePath))
    const files = [...this.#withoutHtml(this.#plan.snapshotFile ? [] : others), ...html]
    if (!this.#plan.render) return files
    const drawn: PageFile[] = []
    let done = 0
    for (let next = files; next.length > 0; next = await this.moreFiles()) {
      const total = done + next.length
      const isPage = async ({ sourcePath }: PageFile): Promise<boolean> => {
        const answer = this.#source.page(sourcePath)
        // A page that fails is kept, so that the build warns of it.
        const { kind, ...rest } = await answer.catch(() => ({ kind: 'html', madeFrom: true }))
        if ('madeFrom' in rest) this.#read.set(sourcePath, answer)
        this.#plan.onProgress?.(++done, total)
        return kind === 'html' || kind === 'markdown'
      }
      const verdicts = await pMap(next, isPage, { concurrency: DRAWN_AT_ONCE })
      drawn.push(...next.filter((_, at) => verdicts[at]))
    }
    return drawn
  }

  /** The extra pages that reading has revealed so far, such as an API's operations. */
  async moreFiles(): Promise<PageFile[]> {
    const paths = ((await this.#source.morePages?.(true)) ?? []).map(({ path }) => path)
    this.#note(paths)
    return this.#withoutHtml(paths)
  }

  page(sourcePath: string): Promise<PageAnswer> {
    const answer = this.#read.get(sourcePath) ?? this.#source.page(sourcePath)
    this.#read.delete(sourcePath)
    return answer
  }

  #note(paths: readonly string[]): void {
    for (const path of paths) this.patterns.note(path)
    this.hasExcluded ||= paths.some(this.#settings.isExcluded)
  }

  #withoutHtml(paths: readonly string[]): PageFile[] {
    return paths.flatMap((path) => {
      if (this.#taken.has(pageIdentity(path)) || this.#settings.isExcluded(path)) return []
      this.#taken.add(pageIdentity(path))
      const markdownName = decodePath(siblingMarkdownPath(path)).slice(1)
      // A script's link could name any path, and nothing may be written outside the folder.
      const isSafe = markdownName.split('/').every((segment) => /^[^.\\\0][^\\\0]*$/.test(segment))
      return isSafe ? { name: markdownName, markdownName, path, sourcePath: path } : []
    })
  }
}
