import { readFile } from 'node:fs/promises'
import { SiteRoots } from '../../site/sources/site-roots.ts'
import type { Folder } from '../folder/folder.ts'
import { typeOf } from '../server/content-type.ts'
import type { RenderedSite } from './rendering.ts'

/** A folder as the browser gets it, at `root` and without a server. */
export function folderSite(folder: Folder, root: string, onError: (error: unknown) => void): RenderedSite {
  const roots = new SiteRoots([root])
  const isMissing = async (path: string): Promise<boolean> => !(await folder.resolve(path))
  return {
    root,
    onError,
    isMissing,
    async load(url, accept) {
      const path = roots.pathOf(new URL(url))
      const isRoute = path !== undefined && accept.startsWith('text/html') && (await isMissing(path))
      const file = path === undefined ? undefined : await folder.resolve(isRoute ? '/' : path)
      const bytes = file && (await readFile(file.location))
      return file && bytes
        ? new Response(bytes, { headers: { 'content-type': typeOf(file, bytes) } })
        : new Response(null, { status: 404 })
    },
  }
}
