import { readdirSync, realpathSync, statSync } from 'node:fs'
import { join } from 'node:path'

/**
 * The names of the files below a folder, such as `/guide/index.html`. Unlike `Folder.files` this is synchronous,
 * because the locks become settings, which are fixed before anything is served.
 */
export function listFiles(root: string, folder = '/', above: readonly string[] = []): string[] {
  try {
    const location = realpathSync.native(join(root, folder))
    // A link back up would be followed for ever.
    if (above.includes(location)) return []
    return readdirSync(location, { withFileTypes: true }).flatMap((entry) => {
      const name = folder + entry.name
      if ((entry.name.startsWith('.') && entry.name !== '.well-known') || entry.name === 'node_modules') return []
      const isFolder = entry.isSymbolicLink()
        ? linksToFolder(join(root, name), above[0] ?? location)
        : entry.isDirectory()
      return isFolder ? listFiles(root, `${name}/`, [...above, location]) : name
    })
  } catch {
    // A folder that cannot be listed gives no page either, and the listing of pages warns of it.
    return []
  }
}

function linksToFolder(link: string, root: string): boolean {
  try {
    return statSync(link).isDirectory() && realpathSync.native(link).startsWith(root)
  } catch {
    return false
  }
}
