import { pMapIterable } from 'p-map'
import type { PageTerms } from '../../search/analyse/analyse-page.ts'
import { SearchIndexBuilder } from '../../search/build/builder.ts'
import type { Spill } from '../../search/build/spilled-bytes.ts'
import type { IndexContents } from '../store/contents.ts'
import { yieldWhenDue } from '../turns.ts'
import type { IndexWorkers } from './workers.ts'

const CONCURRENCY = 16
/** Adding several pages in a row keeps the builder's tables in the processor's cache, which is faster. */
const BATCH = 48

/** The parts of the search index. Its paths begin with the root's own, as the links in the pages do. */
export async function* searchParts(
  { pages, rootPath }: IndexContents,
  workers: IndexWorkers,
  onProgress?: (done: number, total: number) => void,
  spill?: Spill,
): AsyncGenerator<[name: string, bytes: Uint8Array]> {
  const builder = new SearchIndexBuilder(spill)
  const analysed = pMapIterable(
    pages,
    async (page) => workers.analyse({ ...page, path: rootPath + page.path, text: await page.text.read() }),
    { concurrency: CONCURRENCY },
  )
  const pause = (): Promise<void> | undefined => (workers.neverPauses ? undefined : yieldWhenDue())
  const batch: PageTerms[] = []
  let done = 0
  for await (const terms of analysed) {
    batch.push(terms)
    done++
    onProgress?.(done, pages.length)
    if (batch.length < BATCH && done < pages.length) continue
    for (const each of batch.splice(0)) {
      builder.add(each)
      await pause()
    }
  }
  for (const part of builder.parts()) {
    yield part
    await pause()
  }
}
