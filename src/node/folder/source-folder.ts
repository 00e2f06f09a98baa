import { type Stats, statSync } from 'node:fs'
import { join, relative, sep } from 'node:path'
import { fingerprintFile, MANIFEST_NAME, readManifest } from '../files/manifest.ts'
import { Folder, type SiteFile } from './folder.ts'

const GENERATED_TYPES = /\.(?:md|txt)$|skills[\\/]index\.json$/

const versionOf = (stats?: Stats): string => `${stats?.ino} ${stats?.ctimeMs} ${stats?.size}`

/**
 * A folder without the files that a build generated in it. They are not the site's own: they may be out of date,
 * and they link to the address that the build was given.
 */
export class SourceFolder extends Folder {
  #manifestVersion?: string
  #fingerprints: ReadonlySet<string> = new Set()
  /** It is keyed by real location, so it cannot have more entries than there are files. */
  readonly #verdicts = new Map<string, { version: string; isGenerated: boolean }>()

  override async file(name: string): Promise<SiteFile | undefined> {
    const file = await super.file(name)
    return file && GENERATED_TYPES.test(file.location) && this.#isGenerated(file) ? undefined : file
  }

  #isGenerated({ location, stats }: SiteFile): boolean {
    this.#followManifest()
    if (this.#fingerprints.size === 0) return false
    const version = versionOf(stats)
    const known = this.#verdicts.get(location)
    if (known?.version === version) return known.isGenerated
    const name = relative(this.root, location).replaceAll(sep, '/')
    const isGenerated = this.#fingerprints.has(fingerprintFile(name, location))
    this.#verdicts.set(location, { version, isGenerated })
    return isGenerated
  }

  /** A build may run while the folder is served. */
  #followManifest(): void {
    const version = versionOf(statSync(join(this.root, MANIFEST_NAME), { throwIfNoEntry: false }))
    if (version === this.#manifestVersion) return
    this.#manifestVersion = version
    this.#verdicts.clear()
    try {
      this.#fingerprints = readManifest(this.root)
    } catch {
      // Nothing is deleted because of this result, so it is safe to treat all files as the site's own.
      this.#fingerprints = new Set()
    }
  }
}
