// Finds the folders that hold one version of the docs, so that a query can name one.
import type { VersionFolder } from '../format/layout.ts'

/** The groups are the folder's parent, any prefix such as `v`, and the version. */
const VERSION_FOLDER = /^(.*?\/)((?:version|release)-v?|v)?(\d{1,4}(?:\.\d+){0,3}(?:\.x)?)\//i
const MAX_FOLDERS = 1000

/** `paths` are in order, so the pages of one folder follow each other. */
export function versionFolders(paths: readonly string[], isSecondary: (page: number) => boolean): VersionFolder[] {
  const folders: { path: string; parent: string; version: string; isSure: boolean; start: number; end: number }[] = []
  const parentsOfEditions = new Set<string>()
  for (const [page, pagePath] of paths.entries()) {
    const [path, parent = '', prefix, version = ''] = VERSION_FOLDER.exec(pagePath) ?? []
    if (!path) continue
    const last = folders.at(-1)
    if (last?.path === path) last.end = page + 1
    else folders.push({ path, parent, version, isSure: !!prefix || version.includes('.'), start: page, end: page + 1 })
    if (isSecondary(page)) parentsOfEditions.add(parent)
  }
  // A bare number may be a year or an id. It is a version only if it or a folder beside it holds an old edition.
  return folders
    .filter(({ isSure, parent }) => isSure || parentsOfEditions.has(parent))
    .slice(0, MAX_FOLDERS)
    .map(({ version, start, end }) => [version.replace(/\.x$/i, ''), start, end])
}
