// What src/meaning needs of an index: the passages of its pages, and the vectors that it has stored.
import { type KeyedPages, withKeys } from '../../meaning/vectors/embed-site.ts'
import type { VectorFiles } from '../../meaning/vectors/files.ts'
import { isVectorSpace } from '../../meaning/vectors/format.ts'
import { passagesOf } from '../../search/passage-texts.ts'
import { decodeJson, type PageText } from '../page/page-text.ts'
import type { ContentPage, IndexContents } from '../store/contents.ts'
import type { IndexStore } from '../store/store.ts'
import { inTurn } from '../turns.ts'

/** With `inTurns`, as in a server, pages are split into passages in short turns, so that requests are not blocked. */
export function keyedPagesOf({ pages }: IndexContents, { inTurns = false } = {}): Promise<KeyedPages> {
  return withKeys({
    paths: pages.map(({ path }) => path),
    async passages(number) {
      const { title, text } = pages[number] as ContentPage
      const json = await text.read()
      const cut = (): ReturnType<typeof passagesOf> => passagesOf({ title, ...decodeJson<PageText>(json) })
      return inTurns ? inTurn(cut) : cut()
    },
  })
}

/** Undefined for an index that has none, or whose description of them is damaged. */
export function storedVectorsOf(store: IndexStore | undefined): VectorFiles | undefined {
  const manifest = store?.manifest.vectors
  return store && isVectorSpace(manifest) ? { manifest, read: store.file } : undefined
}
