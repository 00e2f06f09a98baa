// The index of a built folder, made from the pages that the build has converted already.

import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { decodeHtml } from '../markdown/decode.ts'
import { MANIFEST_COPY } from '../node/files/manifest.ts'
import { INDEX_FOLDER, IndexFolder } from '../node/indexing/index-folder.ts'
import { crawlSite, MAX_STORED_PAGES } from '../node/indexing/store-site.ts'
import { storeWithVectors } from '../node/indexing/store-vectors.ts'
import { updateKeys } from '../node/indexing/update-keys.ts'
import { planOf } from '../serve/indexes/plan.ts'
import { contentsOf } from '../site/indexer/contents.ts'
import { pageIdentity } from '../site/paths.ts'
import { type SiteSource, UnusableContent } from '../site/sources/source.ts'
import { IndexView } from '../site/store/index-view.ts'
import { IndexStore } from '../site/store/store.ts'
import { finishAtOnce } from '../site/turns.ts'
import { ownFile } from './own-file.ts'
import type { BuiltPage } from './page.ts'
import type { Build } from './plan.ts'

/** Selects the pages as a server would, stores their index, and returns it for writing the index files. */
export async function buildIndex(build: Build, pages: readonly BuiltPage[]): Promise<IndexView> {
  const { settings, root, workers, spool, output } = build
  const byPath = new Map(pages.map((page) => [page.path, page]))
  const byName = new Map(pages.map((page) => [pageIdentity(page.path), page]))
  const source: SiteSource = {
    listPages: async () => pages.map(({ path }) => ({ path })),
    async file(path) {
      const bytes = await ownFile(build, path.slice(1))
      return bytes ? { kind: 'text', text: decodeHtml(bytes) } : { kind: 'none' }
    },
    async page(path) {
      const page = byPath.get(path) ?? byName.get(pageIdentity(path))
      if (!page) throw new UnusableContent('it is not a page of the folder')
      // `site.pages` may spell a page in another way than its file does.
      return page.path === path
        ? { kind: 'read', extracted: await page.extracted(), digests: page.digests }
        : { kind: 'moved', location: root + page.path }
    },
  }
  // The build has the operations' pages already, but `site.pages` would hide them.
  const openapi = settings.site?.pages ? planOf(settings, root).openapi : []
  const plan = {
    ...planOf(settings, root),
    // `BuildContent` has already checked the patterns, and against the excluded pages too.
    patterns: undefined,
    openapi,
    workers,
    maxPages: MAX_STORED_PAGES,
    keep: spool.keep.bind(spool),
  }
  const crawl = await crawlSite(plan, source)
  const contents = finishAtOnce(contentsOf(crawl, plan.rootPath))
  if (!settings.isExcluded(`/${INDEX_FOLDER}/`)) {
    const folder = new IndexFolder(join(output.folder, INDEX_FOLDER))
    output.hasStoredIndex = true
    const update = { crawl, keys: await updateKeys(plan) }
    const { onModelProgress } = build.plan
    // Most generators empty the output folder before each build.
    const job = { workers, embedding: settings.site?.embedding, isTemporary: true, onModelProgress }
    await folder.locked(() => storeWithVectors(folder, { contents, update }, job))
  }
  return new IndexView(IndexStore.inMemory(contents), {
    isListed: () => true,
    markdownPathOf: (path) => byPath.get(path)?.link,
  })
}

/** Removes the stored index if a build wrote it. Only such an index has a copy of the build's manifest beside it. */
export async function removeIndex({ output }: Build): Promise<void> {
  const copy = join(output.folder, MANIFEST_COPY)
  if (!existsSync(copy)) return
  rmSync(copy)
  await new IndexFolder(join(output.folder, INDEX_FOLDER)).remove()
}
