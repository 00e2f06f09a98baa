// An entry says where one term stands on one page. README.md in this folder describes the bytes.
import { ByteReader } from './bytes.ts'

export function countPassages(entry: Uint8Array): number {
  const reader = new ByteReader(entry)
  let count = 0
  for (reader.at = 1; !reader.isDone; count++) {
    reader.varint()
    const followers = reader.byte() >>> 6
    reader.at += followers
  }
  return count
}
