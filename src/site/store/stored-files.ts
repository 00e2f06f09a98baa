// Makes the files of a stored index. The same site gives the same bytes, and a small change makes few new files.

import { concat } from '../../http/bytes.ts'
import { saveVectors, type VectorFiles } from '../../meaning/vectors/files.ts'
import type { Spill } from '../../search/build/spilled-bytes.ts'
import { SEARCH_FORMAT } from '../../search/format/layout.ts'
import { hashOf } from '../../search/terms/hash.ts'
import type { CrawlResult } from '../indexer/crawl-result.ts'
import type { IndexPlan } from '../indexer/plan.ts'
import { searchParts } from '../indexer/search-parts.ts'
import { encodeJson } from '../page/page-text.ts'
import type { ContentPage, IndexContents } from './contents.ts'
import { dataFileName, FORMAT, type IndexManifest, pageJson, type UpdateKeys } from './stored-format.ts'
import { storedRecords } from './update-records.ts'

/** One item of a list in a file: its key, and its JSON. */
type ListMember = readonly [key: string, json: Uint8Array]

/** A search reads one text file for each result, while the catalog is only ever read whole. */
const TEXT_FILE_BYTES = 24_000
const LIST_FILE_BYTES = 500_000

const [OPEN, COMMA, CLOSE] = [Uint8Array.of(0x5b), Uint8Array.of(0x2c), Uint8Array.of(0x5d)]

export interface IndexToStore {
  readonly contents: IndexContents
  readonly login?: IndexManifest['login']
  readonly vectors?: VectorFiles
  /** If this is stored, the next run can skip unchanged pages. */
  readonly update?: { readonly crawl: CrawlResult; readonly keys: UpdateKeys }
  /** Leaves the search files to the reader, which makes them from the text when it needs them. */
  readonly withoutSearch?: boolean
}

/** Hands each data file to `write`, and gives the manifest. */
export async function storeIndex(
  { contents, login, vectors, update, withoutSearch }: IndexToStore,
  { workers, onProgress, spill }: Pick<IndexPlan, 'workers' | 'onProgress'> & { readonly spill?: Spill },
  write: (name: string, bytes: Uint8Array) => void | Promise<void>,
): Promise<IndexManifest> {
  const save = async (bytes: Uint8Array, extension: string): Promise<string> => {
    const name = await dataFileName(bytes, extension, workers.digest)
    await write(name, bytes)
    return name
  }
  const saveList = async (
    items: Iterable<ListMember> | AsyncIterable<ListMember>,
    size: number,
  ): Promise<[string, string][]> => {
    const files: [string, string][] = []
    for await (const [firstKey, bytes] of inFiles(items, size)) files.push([firstKey, await save(bytes, 'json')])
    return files
  }
  const saveValues = async <Value>(values: Iterable<Value>, keyOf: (value: Value) => string): Promise<string[]> =>
    (await saveList(itemsOf(values, keyOf), LIST_FILE_BYTES)).map(([, file]) => file)

  const { entries: listed, ...site } = contents.catalog
  const entries = listed.filter(({ path }) => !contents.withheld.has(path))
  const catalog = await saveValues(entries, ({ path }) => path)
  const text = await saveList(textItems(contents.pages), TEXT_FILE_BYTES)
  const updateFiles = update && {
    ...update.keys,
    isOrdered: update.crawl.isOrdered,
    findings: await saveValues(
      storedRecords(update.crawl, new Set(entries.map(({ path }) => path))),
      ({ path }) => path,
    ),
    navigations: await saveValues(update.crawl.navigations, ([digest]) => digest),
  }
  // The search files come last, because another thread may still be analysing pages.
  const parts: Record<string, string> = {}
  for await (const [name, bytes] of withoutSearch ? [] : searchParts(contents, workers, onProgress, spill))
    parts[name] = await save(bytes, 'bin')
  return {
    ...FORMAT,
    pages: entries.length,
    rootPath: contents.rootPath,
    site,
    catalog,
    text,
    search: { format: withoutSearch ? 0 : SEARCH_FORMAT, parts },
    vectors: vectors && (await saveVectors(vectors, (bytes) => save(bytes, 'bin'))),
    login,
    update: updateFiles,
  }
}

function* itemsOf<Value>(values: Iterable<Value>, keyOf: (value: Value) => string): Generator<ListMember> {
  for (const value of values) yield [keyOf(value), encodeJson(value)]
}

async function* textItems(pages: readonly ContentPage[]): AsyncGenerator<ListMember> {
  for (const page of pages) yield [page.path, await pageJson(page)]
}

/**
 * Cuts a list into JSON arrays of one to three times `size` bytes. An item's own key decides whether a file ends
 * with it, so that adding or removing one moves no other file's bounds.
 */
async function* inFiles(
  items: Iterable<ListMember> | AsyncIterable<ListMember>,
  size: number,
): AsyncGenerator<ListMember> {
  let [firstKey, pieces, length] = ['', [] as Uint8Array[], 0]
  const finish = (): ListMember => {
    const file: ListMember = [firstKey, concat([OPEN, ...pieces.slice(1), CLOSE])]
    ;[pieces, length] = [[], 0]
    return file
  }
  for await (const [key, json] of items) {
    if (length > 0 && length + json.length > 3 * size) yield finish()
    if (length === 0) firstKey = key
    pieces.push(COMMA, json)
    length += json.length
    if (length >= size && (hashOf(key) >>> 0) / 2 ** 32 < (2 * json.length) / size) yield finish()
  }
  if (length > 0) yield finish()
}
