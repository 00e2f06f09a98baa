// What a stored index keeps of its crawl, so that the next run converts only the pages that have changed.
import type { CrawlResult, PageRecord, PathRecord } from '../indexer/crawl-result.ts'
import { encodeJson } from '../page/page-text.ts'
import type { IndexStore } from './store.ts'
import type { UpdateKeys } from './stored-format.ts'

export interface StoredRecord extends Pick<PathRecord, 'validators' | 'digest' | 'authoredDigest'> {
  readonly path: string
  readonly page: Omit<PageRecord, 'text'>
  /** The page's links, as the change from those of the record before. Neighbours share most, through their menus. */
  readonly linkChanges?: { readonly added: readonly string[]; readonly removed: readonly string[] }
}

const without = (links: readonly string[], others: readonly string[]): string[] => {
  const unwanted = new Set(others)
  return links.filter((link) => !unwanted.has(link))
}

/** The records of the pages at these paths, in the source's order. */
export function* storedRecords({ pages, records }: CrawlResult, paths: ReadonlySet<string>): Generator<StoredRecord> {
  let before: readonly string[] = []
  for (const { path, record } of pages) {
    if (!paths.has(path)) continue
    const { links, validators, digest, authoredDigest } = records.get(path) ?? {}
    const { text: _, ...page } = record
    const linkChanges = links && { added: without(links, before), removed: without(before, links) }
    before = links ?? before
    yield { path, linkChanges, validators, digest, authoredDigest, page }
  }
}

/**
 * The crawl that a stored index was made from. It is undefined if the index was made with other options, since it may
 * hold text that the new options leave out. Pages stored by another release are used only if their request fails.
 */
export async function earlierCrawl(store: IndexStore, keys: UpdateKeys): Promise<CrawlResult | undefined> {
  const { update, site } = store.manifest
  if (!update || (update.options ?? keys.options) !== keys.options) return undefined
  let links: readonly string[] = []
  const records = new Map<string, PathRecord>()
  for (const { path, page, linkChanges, ...known } of await store.list<StoredRecord>(update.findings)) {
    if (linkChanges) links = [...without(links, linkChanges.removed), ...linkChanges.added].sort()
    const read = async (): Promise<Uint8Array> => encodeJson((await store.page(path))?.text)
    records.set(path, {
      ...(update.settings === keys.settings && known),
      links: linkChanges && links,
      page: page.isHtmlOnly ? page : { ...page, text: { size: page.length, read } },
    })
  }
  return {
    pages: Array.from(records, ([path, { page }]) => ({ path, record: page as PageRecord })),
    isOrdered: update.isOrdered,
    records,
    navigations: new Map(await store.list<[string, string]>(update.navigations)),
    cut: site.cut,
  }
}
