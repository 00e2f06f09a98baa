import { readFile } from 'node:fs/promises'
import { SiteRoots } from '../../site/sources/site-roots.ts'
import type { SiteSource } from '../../site/sources/source.ts'
import type { Folder } from '../folder/folder.ts'
import { typeOf } from '../server/content-type.ts'
import type { LoadOwn } from './draw-page.ts'
import { withRendering } from './rendering.ts'

/** Gives the browser a folder's files at `root`, without a server. A page that it lacks gets its `index.html`. */
export function folderLoader(folder: Folder, root: string): LoadOwn {
  const roots = new SiteRoots([root])
  return async (url, accept) => {
    const path = roots.pathOf(new URL(url))
    const file =
      path && ((await folder.resolve(path)) ?? (accept.startsWith('text/html') && (await folder.resolve('/'))))
    if (!file) return new Response(null, { status: 404 })
    const bytes = await readFile(file.location)
    return new Response(bytes, { headers: { 'content-type': typeOf(file, bytes) } })
  }
}

export function withRenderedFolder(
  source: SiteSource,
  folder: Folder,
  root: string,
  onError: (error: unknown) => void,
): SiteSource {
  const isMissing = async (path: string): Promise<boolean> => !(await folder.resolve(path))
  return withRendering(source, { root, onError, isMissing, load: folderLoader(folder, root) })
}
