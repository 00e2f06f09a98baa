// Finds one term's record, or one page's, in the part that holds it.
import type { PageMap } from '../markdown/page-map.ts'
import { ByteReader } from './bytes.ts'
import { decodePageMap } from './page-maps.ts'

/** The pages and passages that have a term. */
export interface TermList {
  readonly pages: number
  readonly passages: number
  readonly entries: Uint8Array
  readonly links: Uint8Array
}

export interface MappedPage {
  readonly path: string
  readonly map: PageMap
}

const NOWHERE: TermList = { pages: 0, passages: 0, entries: new Uint8Array(), links: new Uint8Array() }
const BLOCKS_PER_PAGE = 3

export function findList(part: Uint8Array, term: number): TermList {
  for (const reader = new ByteReader(part); !reader.isDone; ) {
    const isWanted = reader.int32() === term
    const pages = reader.varint()
    const passages = reader.varint()
    // The bytes are copied, since a view of them would keep the whole part in the cache.
    if (isWanted)
      return { pages, passages, entries: new Uint8Array(reader.block()), links: new Uint8Array(reader.block()) }
    reader.at = reader.blockEnd()
    reader.at = reader.blockEnd()
  }
  return NOWHERE
}

/** `position` counts from the first page of the part. */
export function mappedPageIn(part: Uint8Array, position: number): MappedPage {
  const reader = new ByteReader(part)
  for (let left = BLOCKS_PER_PAGE * position; left > 0; left--) reader.at = reader.blockEnd()
  const path = new TextDecoder().decode(reader.block())
  const map = { ...decodePageMap(reader.block()), boilerplate: new Set<number>() }
  for (const list = new ByteReader(reader.block()); !list.isDone; ) map.boilerplate.add(list.varint())
  return { path, map }
}
