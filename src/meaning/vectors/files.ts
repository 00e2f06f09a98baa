// Writes a site's vectors as files, and reads them back for the next update.
import { concat } from '../../http/bytes.ts'
import { SEARCH_FORMAT } from '../../search/format/layout.ts'
import { hashOf } from '../../search/terms/hash.ts'
import type { KeyedPages } from './embed-site.ts'
import { decodePages, encodePage } from './format.ts'
import type { VectorManifest } from './manifest.ts'
import { VectorTable } from './table.ts'

/** A site's vectors, on a disk, at a URL or in memory. */
export interface VectorFiles {
  readonly manifest: VectorManifest
  read(name: string): Promise<Uint8Array>
}

/** Within both limits, a query is compared with every passage. That takes about a millisecond per megabyte. */
const MAX_SCANNED_BYTES = 8 * 2 ** 20
const MAX_SCANNED_PAGES = 20_000
/**
 * An edge function may make only a few requests, so a site that is scanned whole gets at most about this many files.
 */
const SCANNED_FILES = 8
/** The usual file size on a larger site, where a query reads only some of the files. */
const SMALL_FILE_BYTES = 2 ** 15

export const isScannedWhole = (pages: number, bytes: number): boolean =>
  pages <= MAX_SCANNED_PAGES && bytes <= MAX_SCANNED_BYTES

/** The files for these pages, in memory. A passage that the table lacks gets no vector. */
export function vectorFilesOf({ paths, keys }: KeyedPages, table: VectorTable): VectorFiles {
  const total = keys.reduce((sum, page) => sum + page.length, 0) * table.recordBytes
  const share = isScannedWhole(paths.length, total) ? total / SCANNED_FILES : 0
  const size = Math.max(SMALL_FILE_BYTES, 2 ** Math.ceil(Math.log2(share)))
  const files: [name: string, pages: number, bytes: number][] = []
  const contents: Uint8Array[] = []
  let [pages, bytes] = [[] as Uint8Array[], 0]
  for (const [page, path] of paths.entries()) {
    const records = (keys[page] ?? []).map((key) => table.get(key))
    const own = encodePage(records, table.recordBytes)
    pages.push(own)
    bytes += own.length
    // File boundaries depend on a hash of the page's path, so an edit changes one file and not all that follow.
    const endsHere = bytes >= size && (hashOf(path) >>> 0) / 2 ** 32 < (2 * own.length) / size
    if (!endsHere && bytes < 2 * size && page < paths.length - 1) continue
    files.push([String(contents.length), pages.length, bytes])
    contents.push(concat(pages))
    ;[pages, bytes] = [[], 0]
  }
  const missing = keys.reduce((sum, page) => sum + page.filter((key) => !table.has(key)).length, 0)
  const manifest = { ...table.space, searchFormat: SEARCH_FORMAT, missing, files }
  return { manifest, read: async (name) => contents[Number(name)] as Uint8Array }
}

/** Reads the records of an earlier index. If a file cannot be read, only its own records are lost. */
export async function readTable(vectors: VectorFiles): Promise<VectorTable> {
  const { files, searchFormat: _searchFormat, missing: _missing, ...space } = vectors.manifest
  const table = new VectorTable(space)
  for (const [name] of files) {
    const file = await vectors.read(name).catch(() => new Uint8Array())
    for (const records of decodePages(file, table.recordBytes)) table.add(records)
  }
  return table
}

/** Passes each file to `save`, which returns its stored name. Returns the manifest with those names. */
export async function saveVectors(
  { manifest, read }: VectorFiles,
  save: (bytes: Uint8Array) => Promise<string>,
): Promise<VectorManifest> {
  const files: [name: string, pages: number, bytes: number][] = []
  for (const [name, ...sizes] of manifest.files) files.push([await save(await read(name)), ...sizes])
  return { ...manifest, files }
}
