import { existsSync, readdirSync, readFileSync, rmdirSync, rmSync, statSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { Spill } from '../../search/index.ts'
import type { IndexPlan } from '../../site/indexer/plan.ts'
import { encodeJson } from '../../site/page/page-text.ts'
import type { IndexStore } from '../../site/store/store.ts'
import { type IndexToStore, storeIndex } from '../../site/store/stored-files.ts'
import {
  DATA_FILE,
  dataFilesOf,
  INDEX_MANIFEST,
  type IndexManifest,
  isIntact,
  StoredIndexError,
} from '../../site/store/stored-format.ts'
import { openStore, type ReadIndexFile } from '../../site/store/stored-place.ts'
import { DRAFT_NAME, Draft, type FileCounts } from '../files/atomic.ts'
import { withLock } from '../files/lock.ts'
import { Spool } from '../files/spool.ts'

/** The folder in which a build stores its index, within the output folder. */
export const INDEX_FOLDER = 'llms-index'

/** The folder of a stored index. Other files in it are left alone. */
export class IndexFolder {
  readonly path: string
  readonly counts: FileCounts = { written: 0, unchanged: 0, removed: 0 }
  #assertLocked?: () => void

  constructor(path: string) {
    if (statSync(path, { throwIfNoEntry: false })?.isFile()) throw new Error(`${path} is a file, not a folder`)
    this.path = path
  }

  get holdsIndex(): boolean {
    return existsSync(join(this.path, INDEX_MANIFEST))
  }

  /** The index in it, if there is one. Throws a `StoredIndexError` for one that is damaged or newer. */
  open(): IndexStore | undefined {
    return this.holdsIndex ? openStore(readFileSync(join(this.path, INDEX_MANIFEST)), this.read) : undefined
  }

  readonly read: ReadIndexFile = async (name) =>
    existsSync(join(this.path, name)) ? readFile(join(this.path, name)) : undefined

  /** Runs `work` while no other process writes here. Calls may be nested. */
  locked<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.#assertLocked) return work()
    return withLock(this.path, (assertHeld) => {
      this.#assertLocked = assertHeld
      return work().finally(() => {
        this.#assertLocked = undefined
      })
    })
  }

  /** Deletes the manifest, so that the next update starts from nothing. */
  forget(): void {
    rmSync(join(this.path, INDEX_MANIFEST), { force: true })
  }

  /** Writes an index's files and then switches readers to it. Call it within `locked`. */
  async store(index: IndexToStore, plan: Pick<IndexPlan, 'workers' | 'onProgress'>): Promise<IndexManifest> {
    const spool = new Spool()
    try {
      const spill: Spill = (bytes) => spool.spill(bytes)
      const manifest = await storeIndex(index, { ...plan, spill }, (name, bytes) => this.write(name, bytes))
      await this.publish(manifest)
      return manifest
    } finally {
      spool.close()
    }
  }

  write(name: string, bytes: Uint8Array): void {
    const path = join(this.path, name)
    if (statSync(path, { throwIfNoEntry: false })?.size === bytes.length && readFileSync(path).equals(bytes)) {
      this.counts.unchanged++
      return
    }
    new Draft(path, bytes).publish()
    this.counts.written++
  }

  /** Switches readers to the new index in one step, and then removes the files that it does not name. */
  async publish(manifest: IndexManifest): Promise<void> {
    this.#assertLocked?.()
    const earlier = new Set(this.#namedFiles())
    const current = new Set(dataFilesOf(manifest))
    this.write(INDEX_MANIFEST, encodeJson(manifest))
    for (const entry of readdirSync(this.path, { withFileTypes: true })) {
      const { name } = entry
      const path = join(this.path, name)
      if (DRAFT_NAME.test(name)) rmSync(path, { force: true })
      if (!entry.isFile() || !DATA_FILE.test(name) || current.has(name)) continue
      // A file that no manifest names is deleted only if its name is its digest, which shows that an interrupted run
      // left it.
      if (!earlier.has(name) && !(await isIntact(name, readFileSync(path)))) continue
      rmSync(path, { force: true })
      this.counts.removed++
    }
  }

  /** Deletes the index, and its folder if nothing else is in it. */
  async remove(): Promise<void> {
    await this.locked(async () => {
      for (const name of [INDEX_MANIFEST, ...this.#namedFiles()]) rmSync(join(this.path, name), { force: true })
    })
    if (readdirSync(this.path).length === 0) rmdirSync(this.path)
  }

  #namedFiles(): string[] {
    try {
      const store = this.open()
      return store ? dataFilesOf(store.manifest) : []
    } catch (error) {
      if (error instanceof StoredIndexError) return []
      throw error
    }
  }
}
