// Rewrites a term's list for one visitor, so that ranking, spelling and the verdict know only what that visitor sees.
import type { PageTerms } from '../analyse/analyse-page.ts'
import { ByteReader, ByteWriter } from '../format/bytes.ts'
import { countPassages } from '../format/entries.ts'
import type { TermList } from './index-reader.ts'

/** `corrections` has undefined for each hidden page, and the new terms for each page whose text has changed. */
export function correctedList(
  term: number,
  list: TermList,
  corrections: ReadonlyMap<number, PageTerms | undefined>,
): TermList {
  if (corrections.size === 0) return list
  const entries: [page: number, entry: Uint8Array][] = []
  let { passages } = list
  for (let reader = new ByteReader(list.entries), page = 0; !reader.isDone; ) {
    page += reader.varint()
    const entry = reader.block()
    if (corrections.has(page)) passages -= countPassages(entry)
    else entries.push([page, entry])
  }
  for (const [page, terms] of corrections) {
    const entry = terms && entryOf(term, terms)
    if (!entry) continue
    entries.push([page, entry])
    passages += countPassages(entry)
  }
  const writer = new ByteWriter(list.entries.length)
  let previous = 0
  for (const [page, entry] of entries.sort((a, b) => a[0] - b[0])) {
    writer.varint(page - previous)
    writer.block(entry)
    previous = page
  }
  return { pages: entries.length, passages: Math.max(0, passages), entries: writer.view(), links: list.links }
}

function entryOf(term: number, { entries }: PageTerms): Uint8Array | undefined {
  for (const reader = new ByteReader(entries); !reader.isDone; reader.at = reader.blockEnd()) {
    if (reader.int32() === term) return reader.block()
  }
  return undefined
}
