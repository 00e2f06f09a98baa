import { createHash } from 'node:crypto'
import { findLocks } from '../folder/locks/index.ts'
import { SourceFolder } from '../folder/source-folder.ts'

/** No page is made from these. Any other file may be included in one, or be part of an OpenAPI description. */
const MEDIA = /\.(?:avif|gif|ico|jpe?g|mp[34]|pdf|png|svg|ttf|web[mp]|woff2?)$/i

/** A digest that changes with any file that a folder's index is made from. Only the access rules' files are opened. */
export async function folderStamp(path: string): Promise<string> {
  const folder = new SourceFolder(path)
  // The indexer warns of what cannot be read.
  const names = (await folder.files(() => {})).filter((name) => !MEDIA.test(name))
  const hash = createHash('sha256').update(findLocks(folder.root).patterns.join('\n'))
  for (const name of names) {
    const stats = (await folder.file(name).catch(() => undefined))?.stats
    if (stats) hash.update(`${name} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}\n`)
  }
  return hash.digest('hex')
}
