// The stored format of vector records. Vectors cost money to make, so every later release must read this format.
import { digest } from '../../http/digest.ts'
import { codeBytesOf, foldedLengthOf } from './codes.ts'
import { type ModelSettings, VECTOR_FORMAT, type VectorSpace } from './manifest.ts'

export const KEY_BYTES = 6
/** The key of a passage that has no vector. Its code is all zeros, and is never compared. */
export const NO_KEY = 0
const COUNT_BYTES = 4

/** A record is a passage's key and then its code. */
export const recordBytesOf = ({ calibration }: VectorSpace): number => KEY_BYTES + codeBytesOf(calibration.dimensions)

/** The first six bytes of the SHA-256 of the text that the model is given, without its prefix. */
export async function keyOf(text: string): Promise<number> {
  return Number.parseInt((await digest(new TextEncoder().encode(text))).slice(0, 2 * KEY_BYTES), 16) || 1
}

export function keyAt(bytes: Uint8Array, start: number): number {
  let key = 0
  for (let at = start; at < start + KEY_BYTES; at++) key = key * 256 + (bytes[at] as number)
  return key
}

export function writeKey(bytes: Uint8Array, start: number, key: number): void {
  for (let at = 0; at < KEY_BYTES; at++) bytes[start + at] = Math.floor(key / 256 ** (KEY_BYTES - 1 - at)) % 256
}

/** A page in a file: its number of passages in four bytes, and then a record for each. */
export function encodePage(records: readonly (Uint8Array | undefined)[], recordBytes: number): Uint8Array {
  const bytes = new Uint8Array(COUNT_BYTES + records.length * recordBytes)
  new DataView(bytes.buffer).setUint32(0, records.length)
  for (const [at, record] of records.entries()) if (record) bytes.set(record, COUNT_BYTES + at * recordBytes)
  return bytes
}

/** The records of each page in a file. */
export function decodePages(file: Uint8Array, recordBytes: number): Uint8Array[] {
  const view = new DataView(file.buffer, file.byteOffset, file.length)
  const pages: Uint8Array[] = []
  for (let at = 0; at < file.length; ) {
    const end = at + COUNT_BYTES + view.getUint32(at) * recordBytes
    if (end > file.length) throw new RangeError('a file of vectors ends too soon')
    pages.push(file.subarray(at + COUNT_BYTES, end))
    at = end
  }
  return pages
}

/** Whether parsed JSON is a `VectorSpace` that this release can use. */
export function isVectorSpace<Space extends VectorSpace>(value: Space | undefined): value is Space {
  const { dimensions = 0, passageCentre, queryCentre, unrelated, spread, related } = value?.calibration ?? {}
  return (
    value?.format === VECTOR_FORMAT &&
    [value.model, value.queryPrefix, value.passagePrefix].every((text) => typeof text === 'string') &&
    [passageCentre, queryCentre].every((centre) => dimensions > 0 && centre?.length === foldedLengthOf(dimensions)) &&
    [unrelated, spread, related].every(Number.isFinite)
  )
}

/** Whether a passage gets the same vector under both settings. The query prefix does not affect that. */
export function embedsPassagesAlike(a: ModelSettings, b: ModelSettings): boolean {
  return a.model === b.model && a.pooling === b.pooling && a.passagePrefix === b.passagePrefix
}
