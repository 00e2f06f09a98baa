// `serve` starts from the index that a build has left in the folder, and converts only the pages that have changed.
import { join } from 'node:path'
import type { PathRecord } from '../../site/indexer/crawl-result.ts'
import { type IndexPlan, keepInMemory } from '../../site/indexer/plan.ts'
import type { EarlierIndex } from '../../site/store/memory-place.ts'
import { StoredIndexError } from '../../site/store/stored-format.ts'
import { earlierCrawl } from '../../site/store/update-records.ts'
import { INDEX_FOLDER, IndexFolder } from '../indexing/index-folder.ts'
import { updateKeys } from '../indexing/update-keys.ts'

/**
 * Undefined if the folder has no whole index of this release and these options. All of it is read now, since the
 * next build may replace its files.
 */
export async function builtIndexIn(root: string, plan: IndexPlan): Promise<EarlierIndex | undefined> {
  try {
    const store = new IndexFolder(join(root, INDEX_FOLDER)).open()
    const { update, search } = store?.manifest ?? {}
    const { options, release } = await updateKeys(plan)
    if (!store?.hasSearchFiles || update?.release !== release || store.size > 2 * plan.maxPages) return undefined
    // The build's address and patterns may differ, as they do not change a page's text.
    const crawl = await earlierCrawl(store, { options, settings: update.settings })
    if (!crawl) return undefined
    const records = new Map<string, PathRecord>(crawl.records)
    const pages = []
    for (const page of (await store.contents()).pages) {
      const [text, record] = [keepInMemory(await page.text.read()), records.get(page.path)]
      if (record?.page) records.set(page.path, { ...record, page: { ...record.page, text } })
      pages.push({ ...page, text })
    }
    const searchFiles = new Map<string, Uint8Array>()
    for (const name of Object.keys(search?.parts ?? {})) searchFiles.set(name, await store.searchPart(name))
    return { crawl: { ...crawl, pages: [], records }, pages, searchFiles }
  } catch (error) {
    if (error instanceof StoredIndexError) return undefined
    throw error
  }
}
