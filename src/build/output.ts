import { appendFileSync, type Dirent, existsSync, lstatSync, readdirSync, rmdirSync, unlinkSync } from 'node:fs'
import { join } from 'node:path'
import { DRAFT_NAME, Draft, type FileCounts } from '../node/files/atomic.ts'
import {
  fingerprint,
  fingerprintFile,
  formatManifest,
  MANIFEST_COPY,
  MANIFEST_NAME,
  readManifest,
} from '../node/files/manifest.ts'

const WRITTEN_TYPES = /\.(?:md|txt|js|html?)$|skills\/index\.json$/i

/**
 * The name under which the manifest records a copy of one of the site's files. It differs from a generated file's.
 * Otherwise, if the output were copied over the site, a later build there would treat the originals as generated.
 */
const copyName = (name: string): string => `/${name}`

/**
 * A folder that a build shares with its owner. It replaces and deletes only files that the manifest lists. Names are
 * relative to the folder, with forward slashes.
 */
export class Output {
  readonly counts: FileCounts = { written: 0, unchanged: 0, removed: 0 }
  readonly folder: string
  /** The site's own files are elsewhere, so this folder may hold copies of them. */
  readonly isSeparate: boolean
  /** Set once this build has stored an index, beside which the manifest is then copied. */
  hasStoredIndex = false
  readonly #manifest: string
  readonly #earlier: ReadonlySet<string>
  readonly #current = new Set<string>()

  constructor(folder: string, isSeparate: boolean) {
    this.folder = folder
    this.isSeparate = isSeparate
    this.#manifest = join(folder, MANIFEST_NAME)
    this.#earlier = readManifest(folder)
  }

  /** Whether an earlier build wrote here. */
  get wasBuilt(): boolean {
    return this.#earlier.size > 0
  }

  /** Writes a file. It returns false and writes nothing if the owner has something of that name. */
  write(name: string, content: Buffer): boolean {
    return this.#place(name, fingerprint(name, [content]), () => new Draft(join(this.folder, name), content))
  }

  /** Like `write`, for a text that is too large to hold in memory. */
  async writeInPieces(name: string, pieces: AsyncIterable<string>): Promise<boolean> {
    const draft = new Draft(join(this.folder, name))
    try {
      for await (const piece of pieces) draft.append(piece)
      return this.#place(name, fingerprintFile(name, draft.path), () => draft)
    } finally {
      draft.discard()
    }
  }

  /**
   * Like `write`, for a copy of the owner's file. An existing file is not adopted just because it has the same bytes.
   */
  copy(name: string, content: Buffer): boolean {
    if (this.isOwners(name)) return false
    return this.#place(name, fingerprint(copyName(name), [content]), () => new Draft(join(this.folder, name), content))
  }

  /** Whether the name belongs to the site's owner: no build wrote the file, or it has been edited since. */
  isOwners(name: string): boolean {
    return this.#fingerprintsOf(name)?.every((each) => !this.#earlier.has(each) && !this.#current.has(each)) ?? false
  }

  /** Deletes the files that earlier builds wrote and this one did not, and rewrites the manifest for this build. */
  finish(): void {
    this.#sweep('', new Set([...this.#earlier].filter((each) => !this.#current.has(each))))
    const manifest = formatManifest(this.#current)
    new Draft(this.#manifest, manifest).publish()
    if (this.hasStoredIndex) new Draft(join(this.folder, MANIFEST_COPY), manifest).publish()
  }

  #place(name: string, wanted: string, draft: () => Draft): boolean {
    const found = this.#fingerprintsOf(name)
    // A file that already has the right bytes is adopted as generated, which rebuilds a lost manifest.
    const isRight = found?.includes(wanted)
    if (!isRight && found?.every((each) => !this.#earlier.has(each))) return false
    this.#current.add(wanted)
    if (!this.#earlier.has(wanted)) this.#record(wanted)
    if (!isRight) draft().publish()
    this.counts[isRight ? 'unchanged' : 'written']++
    return true
  }

  /** A file is recorded before it is written, so that a killed run never leaves a file that the manifest lacks. */
  #record(wanted: string): void {
    if (existsSync(this.#manifest)) appendFileSync(this.#manifest, `\n${wanted}\n`)
    else new Draft(this.#manifest, formatManifest([wanted])).publish()
  }

  /** Undefined if nothing has the name. The list is empty for a link, a folder or a file that cannot be read. */
  #fingerprintsOf(name: string): string[] | undefined {
    const path = join(this.folder, name)
    const names = this.isSeparate ? [name, copyName(name)] : [name]
    try {
      const stats = lstatSync(path, { throwIfNoEntry: false })
      return stats && (stats.isFile() ? names.map((each) => fingerprintFile(each, path)) : [])
    } catch {
      return []
    }
  }

  #isStale(name: string, stale: ReadonlySet<string>): boolean {
    const found = (stale.size > 0 && WRITTEN_TYPES.test(name) && this.#fingerprintsOf(name)) || []
    return found.some((each) => stale.has(each)) && !found.some((each) => this.#current.has(each))
  }

  /** Removes stale files and drafts below `prefix`. True when that emptied the folder. */
  #sweep(prefix: string, stale: ReadonlySet<string>): boolean {
    const entries = entriesOf(join(this.folder, prefix))
    let left = entries.length
    for (const entry of entries) {
      const name = prefix + entry.name
      const isStale = this.#isStale(name, stale)
      if (entry.isDirectory() && this.#sweep(`${name}/`, stale)) rmdirSync(join(this.folder, name))
      else if (isStale || (entry.isFile() && DRAFT_NAME.test(entry.name))) unlinkSync(join(this.folder, name))
      else continue
      if (isStale) this.counts.removed++
      left--
    }
    return entries.length > 0 && left === 0
  }
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
  } catch {
    // A folder that cannot be listed has no pages, and listing the pages has already warned of it.
    return []
  }
}
