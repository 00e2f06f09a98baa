// The index of a folder or a running site, in the user's cache folder. Several processes may share it.

import { createHash } from 'node:crypto'
import { readFileSync, rmSync } from 'node:fs'
import { basename, join } from 'node:path'
import envPaths from 'env-paths'
import { messageOf } from '../../http/failure.ts'
import { webUrl } from '../../http/url.ts'
import { saveVectors, type VectorFiles } from '../../meaning/vectors/files.ts'
import { planOf } from '../../serve/indexes/plan.ts'
import { splitQuery } from '../../site/paths.ts'
import type { IndexPlace } from '../../site/store/current-index.ts'
import { AT_ONCE, HOUR, type Pace, type Schedule, scheduleAfter } from '../../site/store/schedule.ts'
import type { IndexStore } from '../../site/store/store.ts'
import { dataFileName } from '../../site/store/stored-format.ts'
import { storedPlace } from '../../site/store/stored-place.ts'
import { Draft } from '../files/atomic.ts'
import { IndexFolder } from '../indexing/index-folder.ts'
import type { SiteTarget } from '../indexing/site-target.ts'
import { PACKAGE_VERSION } from '../version.ts'
import { folderStamp } from './folder-stamp.ts'
import type { IndexListeners } from './local-index.ts'
import { findMarkdownUrls, type MarkdownUrls } from './markdown-urls.ts'
import { makePrivateFolder, writableCache } from './writable-cache.ts'

/** A folder is indexed again only when its stamp changes. A running site is crawled again after an hour. */
const PACES = { folder: { rest: 1e6 * HOUR, retry: 60_000 }, running: { rest: HOUR, retry: 60_000 } } satisfies Record<
  string,
  Pace
>
const STATE_FILE = 'state.json'

/** The indexer is loaded on demand, because a search of a cached index spends most of its time loading modules. */
const loadIndexer = (): Promise<typeof import('../indexing/store-site.ts')> => import('../indexing/store-site.ts')

/** What is kept beside the index. */
interface CacheState {
  /** A digest of agentlane's version, the folder's files, and the results of the owner's option functions. */
  readonly stamp: string
  readonly readAt: number
  readonly schedule: Schedule
  /** How a running site spells its `.md` URLs. */
  readonly markdownUrls?: MarkdownUrls
}

/** The site could not be read again, so its earlier index is used. The `cause` says why. */
export class OutdatedIndexError extends Error {}

export class CachePlace implements IndexPlace<void> {
  /** The site's URL, or the folder's absolute path. */
  readonly name: string
  readonly #site: SiteTarget
  readonly #isRunning: boolean
  readonly #listeners: IndexListeners
  readonly #folder: IndexFolder
  readonly #stored = storedPlace('the cached index', 0)
  #opened?: IndexStore
  /** After a failed update, the old index is used without another attempt until this time. */
  #pausedUntil = 0

  constructor(site: SiteTarget, name: string, listeners: IndexListeners) {
    this.name = name
    this.#site = site
    this.#isRunning = webUrl(name) !== undefined
    this.#listeners = listeners
    this.#folder = new IndexFolder(writableCache(cacheFolderOf(name, site), listeners.onError))
  }

  /** The saved state, or undefined if there is no complete index. */
  get state(): CacheState | undefined {
    try {
      const state: CacheState = JSON.parse(readFileSync(join(this.#folder.path, STATE_FILE), 'utf8'))
      return Number.isFinite(state.schedule.dueAt) && this.#folder.holdsIndex ? state : undefined
    } catch {
      return undefined
    }
  }

  /**
   * `again` means that files were missing. Unless another process has replaced the index, it is damaged and is rebuilt.
   */
  async open(_: undefined, again = false): Promise<IndexStore> {
    const open = (): Promise<IndexStore> => this.#stored.open(this.#folder.read)
    const found = await open().catch(() => undefined)
    if (!found || (again && found === this.#opened)) {
      this.#folder.forget()
      await this.update(undefined, true)
    }
    const store = await open()
    // A rebuilt index may have the same manifest. It is opened as a new store, because callers retry only with a new
    // one.
    this.#opened = again && store === this.#opened ? (this.#folder.open() as IndexStore) : store
    return this.#opened
  }

  async update(_: undefined, force: boolean): Promise<void> {
    const startedAt = Date.now()
    const files = this.#isRunning ? '' : await (this.#site.stamp?.() ?? folderStamp(this.name))
    const isDue = async (): Promise<boolean> => {
      const { state } = this
      if (!state || (force && state.readAt < startedAt)) return true
      if (Date.now() < this.#pausedUntil) return false
      return (
        Date.now() >= state.schedule.dueAt ||
        Date.now() < state.readAt ||
        state.stamp !== (await this.#stampOf(files).catch(() => ''))
      )
    }
    if (!(await isDue())) return
    // The cache may be deleted at any time.
    makePrivateFolder(this.#folder.path)
    await this.#folder.locked(async () => {
      // The process that had the lock may have done the work.
      if (await isDue()) await this.#store(files).catch((error: unknown) => this.#keepOrThrow(error))
    })
  }

  get path(): string {
    return this.#folder.path
  }

  /** Adds vectors to the version of the index that they were made for, unless an update has replaced it meanwhile. */
  addVectors({ manifest }: IndexStore, vectors: VectorFiles): Promise<void> {
    const folder = new IndexFolder(this.path)
    const save = async (bytes: Uint8Array): Promise<string> => {
      const name = await dataFileName(bytes, 'bin')
      folder.write(name, bytes)
      return name
    }
    return folder.locked(async () => {
      if (JSON.stringify(folder.open()?.manifest) !== JSON.stringify(manifest)) return
      await folder.publish({ ...manifest, vectors: await saveVectors(vectors, save) })
    })
  }

  async #store(files: string): Promise<void> {
    const startedAt = Date.now()
    if (!this.state) this.#folder.forget()
    // The index is stored without vectors, so that search by words works at once. They are added when a search needs
    // them.
    const { settings } = this.#site
    const withoutModel = { ...settings, site: { ...settings.site, embedding: undefined } }
    const { storeSite } = await loadIndexer()
    const { crawl } = await storeSite(
      { ...this.#site, settings: withoutModel },
      this.#folder,
      this.#listeners.onProgress,
    )
    const store = this.#isRunning && this.#folder.open()
    const state: CacheState = {
      stamp: await this.#stampOf(files),
      readAt: Date.now(),
      schedule: scheduleAfter(crawl, startedAt, AT_ONCE, PACES[this.#isRunning ? 'running' : 'folder']),
      markdownUrls: store ? await findMarkdownUrls(this.#site, store) : undefined,
    }
    new Draft(join(this.#folder.path, STATE_FILE), JSON.stringify(state)).publish()
  }

  /**
   * The owner's functions may read files or a database, so the stamp hashes their results and not their source code.
   */
  async #stampOf(files: string): Promise<string> {
    const { settings, root } = this.#site
    const { pages, authored } = planOf(settings, root)
    const hash = createHash('sha256').update(JSON.stringify([PACKAGE_VERSION, files, await pages?.()]))
    const listed = settings.markdown ? (await this.#folder.open()?.catalog())?.entries : undefined
    for (const { path } of listed ?? []) hash.update(JSON.stringify([await authored?.(splitQuery(path).path)]))
    return hash.digest('hex')
  }

  /** If the site does not answer, its index is kept. If it now forbids or lacks every page, its index is deleted. */
  async #keepOrThrow(error: unknown): Promise<void> {
    const { EmptySiteError } = await loadIndexer()
    if (error instanceof EmptySiteError) rmSync(this.#folder.path, { recursive: true, force: true })
    const { state } = this
    if (!state) throw error
    this.#pausedUntil = Date.now() + PACES.running.retry
    const time = new Date(state.readAt).toISOString()
    this.#listeners.onError(
      new OutdatedIndexError(`${messageOf(error)}; what was read at ${time} is used`, { cause: error }),
    )
  }
}

/**
 * There is one cache folder for each site, login and set of options, so that no run sees pages that it has excluded.
 */
function cacheFolderOf(place: string, { settings, headers, render }: SiteTarget): string {
  const { excludePaths, select, remove, comments, markdown, enableAutoConversion, maxHtmlBytes, site = {} } = settings
  const deciding = [excludePaths, select, remove, comments, markdown, enableAutoConversion, maxHtmlBytes, headers]
  const { model } = site.embedding ?? {}
  const modelName = typeof model === 'string' ? model : model?.modelId
  const key = JSON.stringify(
    [place, modelName, deciding, site.baseUrl, site.pages, site.unlisted, site.openapi, render],
    (_, value) => (typeof value === 'function' ? String(value) : value),
  )
  const name = (webUrl(place)?.host ?? basename(place)).replace(/[^\w.-]+/g, '-').slice(0, 60)
  const digest = createHash('sha256').update(key).digest('hex').slice(0, 16)
  return join(envPaths('agentlane', { suffix: '' }).cache, `${name}-${digest}`)
}
