// An entry says where one term stands on one page. README.md in this folder describes the bytes.
import { ByteReader, ByteWriter } from './bytes.ts'

/** One passage of an entry. */
export interface Posting {
  readonly passage: number
  /** The term's place in bits 5 and 4, and its density in bits 3 to 0. */
  readonly evidence: number
  /** One bit for each form in which the term is written. */
  readonly forms: number
  readonly followers: Uint8Array
}

/** This runs for every entry of a site, so it reads the bytes directly. */
export function countPassages(bytes: Uint8Array, start = 0, end: number = bytes.length): number {
  let count = 0
  for (let at = start + 1; at < end; count++) {
    while ((bytes[at++] as number) > 0x7f);
    at += 2 + ((bytes[at] as number) >>> 6)
  }
  return count
}

/** Whether the entry in a range of bytes has one of these passages. */
export function hasPassage(bytes: Uint8Array, start: number, end: number, passages: readonly number[]): boolean {
  const reader = new ByteReader(bytes)
  reader.at = start + 1
  for (let passage = 0; reader.at < end; reader.at += 2 + ((bytes[reader.at] as number) >>> 6)) {
    passage += reader.varint()
    if (passages.includes(passage)) return true
  }
  return false
}

function postingsOf(entry: Uint8Array): Posting[] {
  const postings: Posting[] = []
  const reader = new ByteReader(entry)
  reader.at = 1
  for (let passage = 0; !reader.isDone; ) {
    passage += reader.varint()
    const [byte, forms] = [reader.byte(), reader.byte()]
    const followers = entry.subarray(reader.at, reader.at + (byte >>> 6))
    reader.at += followers.length
    postings.push({ passage, evidence: byte & 0x3f, forms, followers })
  }
  return postings
}

export function entryOf(pageByte: number, postings: readonly Posting[]): Uint8Array {
  const writer = new ByteWriter()
  writer.byte(pageByte)
  let previous = 0
  for (const { passage, evidence, forms, followers } of postings) {
    writer.varint(passage - previous)
    for (const byte of [(followers.length << 6) | evidence, forms, ...followers]) writer.byte(byte)
    previous = passage
  }
  return writer.view()
}

/** The entry with only the passages that pass a test, or undefined if none does. */
export function filterEntry(entry: Uint8Array, keeps: (posting: Posting) => boolean): Uint8Array | undefined {
  const postings = postingsOf(entry).filter(keeps)
  return postings.length > 0 ? entryOf(entry[0] as number, postings) : undefined
}

export function withBestPassageOnly(entry: Uint8Array): Uint8Array {
  const best = postingsOf(entry).reduce((first, next) => (next.evidence > first.evidence ? next : first))
  return entryOf(entry[0] as number, [{ ...best, followers: new Uint8Array() }])
}
