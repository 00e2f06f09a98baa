// The files of a stored index, which README.md in this folder specifies. Every later release must read version 1.

import { concat } from '../../http/bytes.ts'
import { type Digest, digest } from '../../http/digest.ts'
import { VECTOR_FORMAT, type VectorManifest } from '../../meaning/vectors/manifest.ts'
import { SEARCH_FORMAT } from '../../search/format/layout.ts'
import { decodeJson } from '../page/page-text.ts'
import type { Catalog, ContentPage } from './contents.ts'

/** The one file that has a fixed name. It is written last, and names all others. */
export const INDEX_MANIFEST = 'agentlane-index.json'
export const DATA_FILE = /^[0-9a-f]{20}\.(?:json|bin)$/
export const FORMAT = { format: 'agentlane-index', version: 1 } as const

/** No site has this path, so requesting it shows how the site answers an unknown path. */
export const UNKNOWN_PATH = '/agentlane-no-such-route'

/** What an index's records depend on besides their pages. */
export interface UpdateKeys {
  /** A digest of the options that decide what a page's text holds. The first release did not store it. */
  readonly options?: string
  readonly release?: string
  /** A digest of all options, including those above, and of the release. */
  readonly settings: string
}

export interface IndexManifest {
  readonly format?: string
  readonly version?: number
  readonly pages: number
  readonly rootPath: string
  readonly site: Omit<Catalog, 'entries'>
  /** Files of `CatalogEntry[]`, in reading order. */
  readonly catalog: readonly string[]
  /** Files of `StoredPage[]`, sorted by path, each with its first path. */
  readonly text: readonly (readonly [firstPath: string, file: string])[]
  readonly search: { readonly format: number; readonly parts: Readonly<Record<string, string>> }
  /** Set only if the index was made with an embedding model. */
  readonly vectors?: VectorManifest
  /** Set if the site was read with a login. */
  readonly login?: {
    /** For each route that shows the index, whether strangers were refused it. */
    readonly closed: Readonly<Record<string, boolean>>
    /** The names of the login's headers that do not count as credentials anyway. Their values are never stored. */
    readonly headers: readonly string[]
  }
  /** What the next update needs in order to skip unchanged pages. Readers do not use it. */
  readonly update?: UpdateKeys & {
    readonly isOrdered: boolean
    /** Files of `StoredRecord[]`, in the source's order. */
    readonly findings: readonly string[]
    /** Files of `[digest, JSON][]`. */
    readonly navigations: readonly string[]
  }
}

/** A `StoredPage` as JSON, between `before` and `after`. Its text is JSON already, and is not parsed. */
export async function pageJson({ text, ...heading }: ContentPage, before = '', after = ''): Promise<Uint8Array> {
  const utf8 = new TextEncoder()
  const opening = `${before}${JSON.stringify(heading).slice(0, -1)},"text":`
  return concat([utf8.encode(opening), await text.read(), utf8.encode(`}${after}`)])
}

/** The index cannot be used. The message names no path on the server, so it is safe to send to a client. */
export class StoredIndexError extends Error {}

export const damaged = (what: string): StoredIndexError =>
  new StoredIndexError(`the stored index is damaged or half uploaded: ${what}; upload it whole, or make it again`)

/** A file is named for its content, so that a reader can tell a damaged one and an update can skip an unchanged one. */
export async function dataFileName(bytes: Uint8Array, extension: string, digestOf: Digest = digest): Promise<string> {
  return `${(await digestOf(bytes)).slice(0, 20)}.${extension}`
}

export const isIntact = async (name: string, bytes: Uint8Array): Promise<boolean> =>
  name === (await dataFileName(bytes, name.slice(name.indexOf('.') + 1)))

export function dataFilesOf({ catalog, text, search, vectors, update }: IndexManifest): string[] {
  const forUpdate = update ? [...update.findings, ...update.navigations] : []
  const ofVectors = vectors?.files.map(([file]) => file) ?? []
  // A new isolate runs this for thousands of files, and takes far longer to destructure each pair.
  return [...catalog, ...text.map((pair) => pair[1]), ...Object.values(search.parts), ...ofVectors, ...forUpdate]
}

export class NewerIndexError extends StoredIndexError {}

export function parseManifest(bytes: Uint8Array): IndexManifest {
  try {
    const manifest = decodeJson<IndexManifest>(bytes)
    const { format, version = 0, pages, rootPath, site, search } = manifest
    const hasNewerPart = search?.format > SEARCH_FORMAT || (manifest.vectors?.format ?? 0) > VECTOR_FORMAT
    if (format === FORMAT.format && (version > FORMAT.version || hasNewerPart)) {
      throw new NewerIndexError(`the stored index is of a newer version (${version}); update agentlane to read it`)
    }
    const isSound = format === FORMAT.format && version === FORMAT.version && pages >= 0 && typeof rootPath === 'string'
    if (isSound && site && dataFilesOf(manifest).every((name) => DATA_FILE.test(name))) return manifest
  } catch (error) {
    if (error instanceof NewerIndexError) throw error
  }
  throw damaged(`${INDEX_MANIFEST} cannot be read`)
}
