// Writes a stored index again from its own text, with search files of today's format. The site is not needed.

import type { Settings } from '../../serve/options/settings.ts'
import { splitQuery } from '../../site/paths.ts'
import type { IndexManifest } from '../../site/store/stored-format.ts'
import { WorkersOnDemand } from '../workers/on-demand.ts'
import type { IndexFolder } from './index-folder.ts'
import type { Progress } from './store-site.ts'
import { storeWithVectors } from './store-vectors.ts'

export async function renewIndex(
  from: IndexFolder,
  to: IndexFolder,
  settings: Settings,
  onProgress?: Progress,
): Promise<IndexManifest> {
  const isListed = (page: { path: string }): boolean => {
    const { path } = splitQuery(page.path)
    return !settings.isExcluded(path) && !settings.isUnlisted(path)
  }
  const workers = new WorkersOnDemand()
  const renew = async (): Promise<IndexManifest> => {
    const store = from.open()
    if (!store) throw new Error(`${from.path} holds no index`)
    const { pages, catalog, ...rest } = await store.contents()
    const contents = {
      ...rest,
      pages: pages.filter(isListed),
      catalog: { ...catalog, entries: catalog.entries.filter(isListed) },
    }
    workers.expect(contents.pages.length)
    return storeWithVectors(
      to,
      { contents, login: store.manifest.login },
      {
        workers,
        embedding: settings.site?.embedding,
        copiedFrom: from,
        onModelProgress: onProgress,
        onPageStored: (done, total) => onProgress?.(done, total, 'storing'),
      },
    )
  }
  return to.locked(renew).finally(() => workers.close())
}
