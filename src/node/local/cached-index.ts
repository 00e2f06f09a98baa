import { createHash } from 'node:crypto'
import { accessSync, constants, mkdirSync, readFileSync, rmSync } from 'node:fs'
import { basename, join } from 'node:path'
import envPaths from 'env-paths'
import { messageOf } from '../../http/failure.ts'
import { webUrl } from '../../http/url.ts'
import { viewOf } from '../../serve/indexes/plan.ts'
import type { AgentlaneOptions } from '../../serve/options/options.ts'
import type { IndexView } from '../../site/store/index-view.ts'
import { INDEX_MANIFEST, StoredIndexError } from '../../site/store/stored-format.ts'
import { Draft } from '../files/atomic.ts'
import { withLock } from '../files/lock.ts'
import { IndexFolder } from '../indexing/index-folder.ts'
import type { SiteTarget } from '../indexing/site-target.ts'
import { EmptySiteError, storeSite } from '../indexing/store-site.ts'
import { packageVersion } from '../version.ts'
import { folderStamp } from './folder-stamp.ts'
import type { Listeners, LocalIndex } from './local-index.ts'
import { findMarkdownUrls, MARKDOWN_URLS, type MarkdownUrls } from './markdown-urls.ts'

/** How long a running site's index is used without asking the site, in milliseconds. */
const MAX_AGE = 3_600_000
/** The same after the site, or some of its pages, gave no answer. */
const RETRY_AFTER = 60_000
const STATE_FILE = 'state.json'

/** What is kept beside the index. */
interface State {
  /** The release and, for a folder, the state of its files. */
  readonly stamp: string
  readonly readAt: number
  readonly hasFailures: boolean
  /** For a running site. */
  readonly markdownUrls?: MarkdownUrls
}

/** The index of a folder or a running site, in the user's cache folder. Several processes may share it. */
export class CachedIndex implements LocalIndex {
  readonly #site: SiteTarget
  readonly #place: string
  readonly #isRunning: boolean
  readonly #listeners: Listeners
  readonly #folder: IndexFolder
  #updating?: Promise<void>
  #failedAt = 0
  #open?: { readonly readAt?: number; readonly view: IndexView }

  /** `place` is the site's URL, or the folder's absolute path. */
  constructor(site: SiteTarget, place: string, options: AgentlaneOptions, listeners: Listeners) {
    this.#site = site
    this.#place = place
    this.#isRunning = webUrl(place) !== undefined
    this.#listeners = listeners
    this.#folder = new IndexFolder(cacheFolderOf(place, options))
    this.#createFolder()
  }

  get isReady(): boolean {
    return this.#state() !== undefined
  }

  update(force = false): Promise<void> {
    this.#updating ??= this.#update(force).finally(() => {
      this.#updating = undefined
    })
    return this.#updating
  }

  async use<Result>(work: (view: IndexView) => Promise<Result>): Promise<Result> {
    const { readAt } = this.#state() ?? {}
    try {
      return await work(this.#view())
    } catch (error) {
      if (!(error instanceof StoredIndexError)) throw error
      // An update may have replaced the files meanwhile. If none has, they are damaged.
      await this.update()
      if (this.#state()?.readAt === readAt) this.#forget()
      await this.update()
      return work(this.#view())
    }
  }

  async #update(force: boolean): Promise<void> {
    const startedAt = Date.now()
    const stamp = `${packageVersion()} ${this.#isRunning ? '' : await (this.#site.stamp?.() ?? folderStamp(this.#place))}`
    const isDue = (): boolean => {
      const state = this.#state()
      if (!state || (force && state.readAt < startedAt)) return true
      if (Date.now() - this.#failedAt < RETRY_AFTER) return false
      const maxAge = state.hasFailures ? RETRY_AFTER : this.#isRunning ? MAX_AGE : Number.POSITIVE_INFINITY
      return state.stamp !== stamp || Math.abs(Date.now() - state.readAt) > maxAge
    }
    if (!isDue()) return
    this.#createFolder()
    await withLock(join(this.#folder.path, 'lock'), async () => {
      // The process that had the lock may have done the work.
      if (isDue()) await this.#read(stamp).catch((error: unknown) => this.#keepOrThrow(error))
    })
  }

  async #read(stamp: string): Promise<void> {
    if (!this.isReady) this.#forget()
    const { failed } = await storeSite(this.#site, this.#folder, this.#listeners.onProgress)
    const store = this.#isRunning && this.#folder.open()
    const markdownUrls = store ? await findMarkdownUrls(this.#site.root, store) : undefined
    const state: State = { stamp, readAt: Date.now(), hasFailures: failed > 0, markdownUrls }
    new Draft(join(this.#folder.path, STATE_FILE), JSON.stringify(state)).publish()
  }

  /** A site that gives no answer keeps its index. One that now forbids or lacks every page loses it. */
  #keepOrThrow(error: unknown): void {
    if (error instanceof EmptySiteError) rmSync(this.#folder.path, { recursive: true, force: true })
    const state = this.#state()
    if (!state) throw error
    this.#failedAt = Date.now()
    const time = new Date(state.readAt).toISOString()
    this.#listeners.onError(new Error(`${messageOf(error)}; what was read at ${time} is used`))
  }

  #view(): IndexView {
    const { readAt, markdownUrls } = this.#state() ?? {}
    if (this.#open && this.#open.readAt === readAt) return this.#open.view
    const store = this.#folder.open()
    if (!store) throw new StoredIndexError('the cached index is gone')
    const { settings } = this.#site
    const markdownPathOf = (markdownUrls && MARKDOWN_URLS[markdownUrls]) ?? settings.markdownPathOf
    this.#open = { readAt, view: viewOf(store, { ...settings, markdownPathOf }) }
    return this.#open.view
  }

  /** Undefined when there is no whole index. */
  #state(): State | undefined {
    try {
      const state: State = JSON.parse(readFileSync(join(this.#folder.path, STATE_FILE), 'utf8'))
      return Number.isFinite(state.readAt) && this.#folder.holdsIndex ? state : undefined
    } catch {
      return undefined
    }
  }

  #forget(): void {
    rmSync(join(this.#folder.path, INDEX_MANIFEST), { force: true })
  }

  #createFolder(): void {
    const { path } = this.#folder
    try {
      // The pages of a folder or an intranet are not for the machine's other users.
      mkdirSync(path, { recursive: true, mode: 0o700 })
      if (!this.isReady) accessSync(path, constants.W_OK)
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException
      throw new Error(
        `the cache folder ${path} cannot be written (${code}); search an index that "agentlane index" stored`,
      )
    }
  }
}

/** One folder for each site and set of options that decide its index, so that no run sees what it excludes. */
function cacheFolderOf(place: string, options: AgentlaneOptions): string {
  const { excludePaths, select, remove, comments, markdown, enableAutoConversion, maxHtmlBytes, site = {} } = options
  const deciding = [excludePaths, select, remove, comments, markdown, enableAutoConversion, maxHtmlBytes]
  const key = JSON.stringify([place, deciding, site.baseUrl, site.pages, site.unlisted], (_, value) =>
    typeof value === 'function' ? String(value) : value,
  )
  const name = (webUrl(place)?.host ?? basename(place)).replace(/[^\w.-]+/g, '-').slice(0, 60)
  const digest = createHash('sha256').update(key).digest('hex').slice(0, 16)
  return join(envPaths('agentlane', { suffix: '' }).cache, `${name}-${digest}`)
}
