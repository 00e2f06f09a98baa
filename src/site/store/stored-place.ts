// An index in files, which a deployment or another command may replace at any time.
import { sameBytes } from '../../http/bytes.ts'
import { messageOf } from '../../http/failure.ts'
import type { IndexPlace } from './current-index.ts'
import { IndexStore } from './store.ts'
import { damaged, INDEX_MANIFEST, isIntact, parseManifest, StoredIndexError } from './stored-format.ts'

/** Gives a file of the index by its name, or undefined when there is none. */
export type ReadIndexFile = (name: string) => Promise<Uint8Array | undefined>

const NO_INDEX = `there is no stored index, as ${INDEX_MANIFEST} is missing; make one with "agentlane index"`

/** Opens the edition with this manifest. Each file is checked against its name as it is read. */
export function openStore(manifest: Uint8Array, read: ReadIndexFile): IndexStore {
  return new IndexStore(parseManifest(manifest), async (name) => {
    const bytes = await read(name)
    if (!bytes) throw damaged(`${name} is missing`)
    if (!(await isIntact(name, bytes))) throw damaged(`${name} has been changed or cut short`)
    return bytes
  })
}

/** Gives access to a stored index. Its manifest is read again after `checkInterval` milliseconds. */
export function storedPlace(name: string, checkInterval: number): IndexPlace<ReadIndexFile> {
  let edition: { manifest: Uint8Array; store: IndexStore; checkedAt: number } | undefined
  /** The latest caller's function for reading files. It does not matter whose is used, because all read anonymously. */
  let latest: ReadIndexFile
  const read: ReadIndexFile = (file) =>
    latest(file).catch((cause: unknown) => {
      const reason = (cause as { code?: unknown } | undefined)?.code ?? messageOf(cause)
      throw new StoredIndexError(`the stored index cannot be read: ${file}: ${reason}`, { cause })
    })
  return {
    name,
    async open(means, again) {
      latest = means
      if (edition && !again && Math.abs(Date.now() - edition.checkedAt) < checkInterval) return edition.store
      const manifest = await read(INDEX_MANIFEST)
      if (!sameBytes(manifest, edition?.manifest)) edition = undefined
      if (!manifest) throw new StoredIndexError(NO_INDEX)
      edition = { manifest, store: edition?.store ?? openStore(manifest, read), checkedAt: Date.now() }
      return edition.store
    },
  }
}
