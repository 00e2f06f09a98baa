// The integers of the stored format: bytes, little-endian 32-bit integers, and unsigned LEB128 ("varint").
import { damagedIndex } from './damage.ts'

export function varintSize(value: number): number {
  return value < 0x80 ? 1 : Math.ceil((32 - Math.clz32(value)) / 7)
}

/** Writes a varint where there is room for it, and gives the offset after it. */
export function putVarint(bytes: Uint8Array, offset: number, value: number): number {
  let at = offset
  let rest = value
  for (; rest > 0x7f; rest >>>= 7) bytes[at++] = rest | 0x80
  bytes[at] = rest
  return at + 1
}

export function concatenate(pieces: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0))
  let at = 0
  for (const piece of pieces) {
    whole.set(piece, at)
    at += piece.length
  }
  return whole
}

export class ByteWriter {
  #bytes: Uint8Array
  length = 0

  constructor(capacity = 32) {
    this.#bytes = new Uint8Array(capacity)
  }

  byte(value: number): void {
    if (this.length === this.#bytes.length) this.#grow(1)
    this.#bytes[this.length++] = value
  }

  /** Writes the low three bytes. */
  int24(value: number): void {
    if (this.length + 3 > this.#bytes.length) this.#grow(3)
    for (let shift = 0; shift < 24; shift += 8) this.#bytes[this.length++] = value >>> shift
  }

  int32(value: number): void {
    this.int24(value)
    this.byte(value >>> 24)
  }

  varint(value: number): void {
    if (this.length + 5 > this.#bytes.length) this.#grow(5)
    this.length = putVarint(this.#bytes, this.length, value)
  }

  /** Writes the length of a range, then its bytes. */
  block(source: Uint8Array, start = 0, end: number = source.length): void {
    this.varint(end - start)
    if (this.length + end - start > this.#bytes.length) this.#grow(end - start)
    const bytes = this.#bytes
    let at = this.length
    // Most blocks are a few bytes, for which a loop is quicker than making a view to copy.
    for (let index = start; index < end; index++) bytes[at++] = source[index] as number
    this.length = at
  }

  blockOf(other: ByteWriter): void {
    this.block(other.#bytes, 0, other.length)
  }

  /** What has been written from an offset on. */
  view(start = 0): Uint8Array {
    return this.#bytes.subarray(start, this.length)
  }

  #grow(needed: number): void {
    const factor = this.length < 1024 ? 4 : this.length < 16_384 ? 2 : 1.25
    const larger = new Uint8Array(Math.ceil(Math.max(this.length * factor, this.length + needed)))
    larger.set(this.#bytes)
    this.#bytes = larger
  }
}

/** Throws where the bytes end too soon, so that a damaged length cannot make a loop run on. */
export class ByteReader {
  readonly bytes: Uint8Array
  at = 0

  constructor(bytes: Uint8Array) {
    this.bytes = bytes
  }

  get isDone(): boolean {
    return this.at >= this.bytes.length
  }

  byte(): number {
    const byte = this.bytes[this.at++]
    if (byte === undefined) throw damagedIndex('a part ends too soon')
    return byte
  }

  int24(): number {
    return this.byte() | (this.byte() << 8) | (this.byte() << 16)
  }

  int32(): number {
    return this.int24() | (this.byte() << 24)
  }

  varint(): number {
    let byte = this.byte()
    let value = byte & 0x7f
    for (let shift = 7; byte > 0x7f; shift += 7) {
      byte = this.byte()
      value |= (byte & 0x7f) << shift
    }
    return value >>> 0
  }

  /** Reads a block's length, and gives the offset at which it ends. */
  blockEnd(): number {
    const length = this.varint()
    if (this.at + length > this.bytes.length) throw damagedIndex('a part ends too soon')
    return this.at + length
  }

  block(): Uint8Array {
    const end = this.blockEnd()
    const block = this.bytes.subarray(this.at, end)
    this.at = end
    return block
  }
}
