// Collects the entries of all terms whose hashes start with the same bits, and sorts them by term at the end.
// A few large buffers take far less memory than one for each term would.
import { ByteReader, ByteWriter } from '../format/bytes.ts'
import { countPassages, filterEntry, hasPassage, withBestPassageOnly } from '../format/entries.ts'
import { toLogScale } from '../format/layout.ts'
import type { PassagesByPage } from './boilerplate.ts'
import { type Spill, SpilledBytes } from './spilled-bytes.ts'

export interface TermRecord {
  readonly term: number
  /** The record as it is stored. */
  readonly bytes: Uint8Array
}

interface SiteFacts {
  readonly pageOfTarget: ReadonlyMap<number, number>
  /** These passages are left out. */
  readonly boilerplate: PassagesByPage
  /** If a term's entries take more than this, each keeps only its best passage. */
  readonly maxBytes: number
}

/** A term's links are kept for this many pages, those with the most. */
const MAX_LINKED_PAGES = 2000

export class TermBucket {
  readonly #entries: SpilledBytes
  readonly #links = new ByteWriter()
  #lastPage = 0

  constructor(spill?: Spill) {
    this.#entries = new SpilledBytes(spill)
  }

  /** Roughly how many bytes its records will take. */
  get size(): number {
    return this.#entries.length
  }

  addEntry(term: number, page: number, source: Uint8Array, start: number, end: number): void {
    const writer = this.#entries.end
    writer.int24(term)
    writer.varint(page - this.#lastPage)
    writer.block(source, start, end)
    this.#entries.spillIfFull()
    this.#lastPage = page
  }

  addLink(term: number, target: number): void {
    this.#links.int24(term)
    this.#links.int32(target)
  }

  /** The records in order of term. `highByte` is the top byte of every term here, which the buffers leave out. */
  records(highByte: number, { pageOfTarget, boilerplate, maxBytes }: SiteFacts): TermRecord[] {
    const bytes = this.#entries.read()
    const entries = this.#entriesByTerm(bytes)
    const links = this.#linksByTerm(pageOfTarget)
    const writer = new ByteWriter(this.size + 8 * entries.size)
    const list = new ByteWriter()
    const reader = new ByteReader(bytes)
    const records: TermRecord[] = []
    for (const lowBytes of Int32Array.from(entries.keys()).sort()) {
      const places = entries.get(lowBytes) as number[]
      const term = (highByte << 24) | lowBytes
      const start = writer.length
      const { pages, passages } = writeEntries(list, reader, places, boilerplate)
      if (pages === 0) continue
      if (list.length > maxBytes) keepBestPassages(list)
      writer.int32(term)
      writer.varint(pages)
      writer.varint(passages)
      writer.blockOf(list)
      writeLinks(list, links.get(lowBytes))
      writer.blockOf(list)
      records.push({ term, bytes: writer.view(start) })
    }
    return records
  }

  /** For each term, pairs of a page and the offset of its entry. */
  #entriesByTerm(bytes: Uint8Array): Map<number, number[]> {
    const byTerm = new Map<number, number[]>()
    const reader = new ByteReader(bytes)
    for (let page = 0; !reader.isDone; reader.at = reader.blockEnd()) {
      const term = reader.int24()
      page += reader.varint()
      const places = byTerm.get(term)
      if (places) places.push(page, reader.at)
      else byTerm.set(term, [page, reader.at])
    }
    return byTerm
  }

  /** For each term, how many pages link with it to each page. */
  #linksByTerm(pageOfTarget: ReadonlyMap<number, number>): Map<number, Map<number, number>> {
    const byTerm = new Map<number, Map<number, number>>()
    for (const reader = new ByteReader(this.#links.view()); !reader.isDone; ) {
      const term = reader.int24()
      const page = pageOfTarget.get(reader.int32())
      if (page === undefined) continue
      const counts = byTerm.get(term) ?? new Map<number, number>()
      byTerm.set(term, counts.set(page, (counts.get(page) ?? 0) + 1))
    }
    return byTerm
  }
}

/** Replaces what `list` holds with a term's entries, and counts their pages and passages. */
function writeEntries(
  list: ByteWriter,
  reader: ByteReader,
  places: readonly number[],
  boilerplate: PassagesByPage,
): { pages: number; passages: number } {
  list.length = 0
  let pages = 0
  let passages = 0
  let previous = 0
  for (let index = 0; index < places.length; index += 2) {
    const page = places[index] as number
    reader.at = places[index + 1] as number
    let end = reader.blockEnd()
    let { bytes, at: start } = reader
    const skipped = boilerplate.get(page)
    if (skipped && hasPassage(bytes, start, end, skipped)) {
      const entry = filterEntry(bytes.subarray(start, end), ({ passage }) => !skipped.includes(passage))
      if (!entry) continue
      bytes = entry
      start = 0
      end = entry.length
    }
    list.varint(page - previous)
    list.block(bytes, start, end)
    previous = page
    pages++
    passages += countPassages(bytes, start, end)
  }
  return { pages, passages }
}

function keepBestPassages(list: ByteWriter): void {
  const reader = new ByteReader(list.view().slice())
  for (list.length = 0; !reader.isDone; list.block(withBestPassageOnly(reader.block()))) list.varint(reader.varint())
}

function writeLinks(list: ByteWriter, counts: ReadonlyMap<number, number> | undefined): void {
  list.length = 0
  if (!counts) return
  const kept = [...counts].sort((a, b) => b[1] - a[1] || a[0] - b[0]).slice(0, MAX_LINKED_PAGES)
  let previous = 0
  for (const [page, count] of kept.sort((a, b) => a[0] - b[0])) {
    list.varint(page - previous)
    list.byte(toLogScale(count))
    previous = page
  }
}
