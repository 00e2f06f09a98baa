import { pMapIterable } from 'p-map'
import { SearchIndexBuilder } from '../../search/index.ts'
import type { IndexContents } from '../store/contents.ts'
import { yieldWhenDue } from '../turns.ts'
import type { IndexWorkers } from './workers.ts'

const CONCURRENCY = 8

/** The parts of the search index. Its paths begin with the root's own, as the links in the pages do. */
export async function* searchParts(
  { pages, rootPath }: IndexContents,
  workers: IndexWorkers,
  onProgress?: (done: number, total: number) => void,
): AsyncGenerator<[name: string, bytes: Uint8Array]> {
  const builder = new SearchIndexBuilder()
  const analysed = pMapIterable(
    pages,
    async (page) => workers.analyse({ ...page, path: rootPath + page.path, text: await page.text.read() }),
    { concurrency: CONCURRENCY },
  )
  let done = 0
  for await (const terms of analysed) {
    builder.add(terms)
    onProgress?.(++done, pages.length)
  }
  for (const part of builder.parts()) {
    yield part
    await yieldWhenDue()
  }
}
