// Rewrites the list of a term's pages for one search.
import type { PageTerms } from '../analyse/analyse-page.ts'
import { ByteReader, ByteWriter } from '../format/bytes.ts'
import { countPassages, filterEntry } from '../format/entries.ts'
import type { TermList } from '../format/records.ts'

/** The pages that differ from the index for a visitor, each with its current terms, or undefined if it is hidden. */
export type Corrections = ReadonlyMap<number, PageTerms | undefined>

type PageEntry = [page: number, entry: Uint8Array]

/** The list as a visitor sees it, so that hidden pages affect neither ranking, spelling corrections nor `answered`. */
export function correctedList(term: number, list: TermList, corrections: Corrections): TermList {
  if (corrections.size === 0) return list
  const before = entriesOf(list)
  const after = before.filter(([page]) => !corrections.has(page))
  for (const [page, terms] of corrections) {
    const entry = terms && entryIn(terms, term)
    if (entry) after.push([page, entry])
  }
  after.sort(([a], [b]) => a - b)
  // The list of a very common term holds fewer passages than it counts, so the count is adjusted and not recomputed.
  return listOf(after, Math.max(0, list.passages - passagesIn(before)) + passagesIn(after), list.links)
}

/** The list with only the passages that have the term in this form. */
export function listOfForm(list: TermList, form: number): TermList {
  const entries = entriesOf(list).flatMap(([page, entry]): PageEntry[] => {
    const filtered = filterEntry(entry, ({ forms }) => (forms & (1 << form)) !== 0)
    return filtered ? [[page, filtered]] : []
  })
  return listOf(entries, passagesIn(entries), list.links)
}

function entriesOf(list: TermList): PageEntry[] {
  const entries: PageEntry[] = []
  for (let reader = new ByteReader(list.entries), page = 0; !reader.isDone; ) {
    page += reader.varint()
    entries.push([page, reader.block()])
  }
  return entries
}

function listOf(entries: readonly PageEntry[], passages: number, links: Uint8Array): TermList {
  const writer = new ByteWriter()
  let previous = 0
  for (const [page, entry] of entries) {
    writer.varint(page - previous)
    writer.block(entry)
    previous = page
  }
  return { pages: entries.length, passages, entries: writer.view(), links }
}

function passagesIn(entries: readonly PageEntry[]): number {
  return entries.reduce((sum, [, entry]) => sum + countPassages(entry), 0)
}

function entryIn({ entries }: PageTerms, term: number): Uint8Array | undefined {
  for (const reader = new ByteReader(entries); !reader.isDone; reader.at = reader.blockEnd()) {
    if (reader.int32() === term) return reader.block()
  }
  return undefined
}
