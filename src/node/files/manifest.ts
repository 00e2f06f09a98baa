/*
 * The record of what a build wrote. Every later release must read version 1, which README.md in this folder specifies.
 *
 * It holds fingerprints and no names, because it is often deployed with the site: it gives away no unlisted page,
 * and no line in it can point a deletion at a file whose bytes are not a build's own.
 */
import { createHash } from 'node:crypto'
import { closeSync, existsSync, openSync, readFileSync, readSync } from 'node:fs'
import { join } from 'node:path'

export const MANIFEST_NAME = '.agentlane-manifest'
/** A build keeps a copy beside its stored index, since `cp *`, CI artifacts and FTP clients leave dotfiles behind. */
export const MANIFEST_COPY = 'llms-index/agentlane-manifest.txt'

const VERSION = 1
const HEADER = /^\uFEFF?agentlane-manifest (\d+)\r?\n/
const FINGERPRINT = /^[0-9a-f]{32}$/gm

/**
 * Identifies a file by its name within the folder and its content. What git and case-blind file systems change by
 * themselves does not count as an edit: line endings, and the name's letter case and Unicode form.
 */
export function fingerprint(name: string, content: Iterable<Buffer>): string {
  const hash = createHash('sha256').update(`${name.normalize('NFC').toLowerCase()}\0`)
  for (const bytes of content) {
    hash.update(bytes.includes('\r') ? Buffer.from(bytes.toString('latin1').replaceAll('\r', ''), 'latin1') : bytes)
  }
  return hash.digest('hex').slice(0, 32)
}

/** The fingerprint that the file at `path` has under `name`. It is read in pieces, as llms-full.txt can be huge. */
export function fingerprintFile(name: string, path: string): string {
  return fingerprint(name, piecesOf(path))
}

function* piecesOf(path: string): Generator<Buffer> {
  const descriptor = openSync(path, 'r')
  const piece = Buffer.allocUnsafe(2 ** 16)
  try {
    for (let size = readSync(descriptor, piece); size > 0; size = readSync(descriptor, piece)) {
      yield piece.subarray(0, size)
    }
  } finally {
    closeSync(descriptor)
  }
}

export function formatManifest(fingerprints: Iterable<string>): string {
  return `${[`agentlane-manifest ${VERSION}`, ...[...fingerprints].sort()].join('\n')}\n`
}

/** The fingerprints in a folder's manifest and in its copy. Throws on a file that it cannot understand. */
export function readManifest(folder: string): Set<string> {
  const copy = join(folder, MANIFEST_COPY)
  return new Set([...fingerprintsIn(join(folder, MANIFEST_NAME)), ...(existsSync(copy) ? fingerprintsIn(copy) : [])])
}

function fingerprintsIn(file: string): string[] {
  let text: string
  try {
    text = readFileSync(file, 'utf8')
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return []
    throw error
  }
  const version = HEADER.exec(text)?.[1]
  if (version === undefined) throw new Error(`${file} is not an agentlane manifest; restore it or delete it`)
  if (Number(version) !== VERSION) throw new Error(`${file} has version ${version}; update agentlane to read it`)
  // Other lines are skipped: half a line from an interrupted run, or the markers of a merge conflict.
  return text.match(FINGERPRINT) ?? []
}
