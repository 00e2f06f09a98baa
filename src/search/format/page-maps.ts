// Writes and reads a page map. README.md in this folder describes the bytes.
import {
  MAPPED_KINDS,
  type MappedBlock,
  type MappedPassage,
  type MappedSection,
  type PageMap,
} from '../markdown/page-map.ts'
import { ByteReader, ByteWriter } from './bytes.ts'
import { damagedIndex } from './damage.ts'

const encoder = new TextEncoder()
const decoder = new TextDecoder()

export function encodePageMap({ length, passages, sections, blocks }: PageMap): Uint8Array {
  const writer = new ByteWriter(64 * sections.length + 64)
  let offset = 0
  const writeRange = (start: number, end: number, extra: number): void => {
    writer.varint(start - offset)
    writer.varint(end - start)
    writer.varint(extra)
    offset = end
  }
  writer.varint(length)
  writer.varint(passages.length)
  for (const { start, end, section } of passages) writeRange(start, end, section + 1)
  offset = 0
  writer.varint(blocks.length)
  for (const { start, end, kind } of blocks) writeRange(start, end, MAPPED_KINDS.indexOf(kind))
  writer.varint(sections.length)
  // The decoder would drop a byte order mark at the very start, so the text starts with a space.
  let text = ' '
  for (const { id, name, end, parent } of sections) {
    writer.varint(end)
    writer.varint(parent + 1)
    writer.varint(id.length)
    writer.varint(name.length)
    text += id + name
  }
  writer.block(encoder.encode(text))
  return writer.view().slice()
}

export function decodePageMap(bytes: Uint8Array): PageMap {
  const reader = new ByteReader(bytes)
  const length = reader.varint()
  const readRanges = <Item>(make: (start: number, end: number, extra: number) => Item): Item[] => {
    const items: Item[] = []
    for (let left = reader.varint(), end = 0; left > 0; left--) {
      const start = end + reader.varint()
      end = start + reader.varint()
      items.push(make(start, end, reader.varint()))
    }
    return items
  }
  const passages = readRanges((start, end, section): MappedPassage => ({ start, end, section: section - 1 }))
  const blocks = readRanges((start, end, kind): MappedBlock => ({ kind: MAPPED_KINDS[kind] ?? 'code', start, end }))
  const numbers: number[] = []
  for (let left = 4 * reader.varint(); left > 0; left--) numbers.push(reader.varint())
  const text = decoder.decode(reader.block())
  const sections: MappedSection[] = []
  for (let index = 0, at = 1; index < numbers.length; index += 4) {
    const parent = (numbers[index + 1] as number) - 1
    const nameAt = at + (numbers[index + 2] as number)
    const next = nameAt + (numbers[index + 3] as number)
    if (parent >= sections.length) throw damagedIndex('a section lies in one that the page does not have')
    sections.push({ id: text.slice(at, nameAt), name: text.slice(nameAt, next), end: numbers[index] as number, parent })
    at = next
  }
  if (passages.some(({ section }) => section >= sections.length)) {
    throw damagedIndex('a passage lies in a section that the page does not have')
  }
  return { length, passages, sections, blocks }
}
