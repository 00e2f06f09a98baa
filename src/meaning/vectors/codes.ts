// Quantises a vector to a code of at most 96 bytes, and compares a query with codes. Codes are stored data, so a change
// to how they are made needs a new VECTOR_FORMAT.

/** A longer vector is folded to this many dimensions, which keeps its dot products about the same. */
const MAX_WIDTH = 768
/** Up to this many dimensions, each gets two bits. Beyond it, each gets its sign alone. */
const MAX_TWO_BIT_WIDTH = 384
/** What each bit pattern stands for, in standard deviations: Lloyd and Max's levels for a normal distribution. */
const ONE_BIT_LEVELS = [-0.798, 0.798]
const TWO_BIT_LEVELS = [-1.51, -0.453, 0.453, 1.51]
const TWO_BIT_BOUND = 0.982

const bitsOf = (width: number): number => (width <= MAX_TWO_BIT_WIDTH ? 2 : 1)

export const foldedLengthOf = (dimensions: number): number => Math.min(dimensions, MAX_WIDTH)

export const codeBytesOf = (dimensions: number): number =>
  Math.ceil((foldedLengthOf(dimensions) * bitsOf(foldedLengthOf(dimensions))) / 8)

export function foldDimensions(vector: Float32Array): Float32Array {
  const folded = new Float32Array(foldedLengthOf(vector.length))
  for (const [at, value] of vector.entries()) (folded[at % MAX_WIDTH] as number) += value
  return folded
}

/** The direction of a vector as seen from `centre`. Many models put all texts close together, far from zero. */
export function centred(vector: Float32Array, centre: readonly number[]): Float32Array {
  const moved = foldDimensions(vector).map((value, at) => value - (centre[at] as number))
  const length = Math.hypot(...moved) || 1
  return moved.map((value) => value / length)
}

/** Quantises a result of `centred`. The first dimension is in the lowest bits of the first byte. */
export function encode(direction: Float32Array): Uint8Array {
  const bits = bitsOf(direction.length)
  const bound = TWO_BIT_BOUND / Math.sqrt(direction.length)
  const code = new Uint8Array(codeBytesOf(direction.length))
  for (const [at, value] of direction.entries()) {
    const level = bits === 1 ? Number(value > 0) : Number(value > -bound) + Number(value > 0) + Number(value > bound)
    ;(code[(at * bits) >>> 3] as number) |= level << ((at * bits) & 7)
  }
  return code
}

/** Estimates the cosine between one query and many codes, with one table look-up for each byte of a code. */
export class CodeScorer {
  readonly #codeBytes: number
  /** For each byte of a code and each value that it may have, what it adds to the cosine. */
  readonly #table: Float32Array

  /** `query` is a result of `centred`. */
  constructor(query: Float32Array) {
    const bits = bitsOf(query.length)
    const levels = bits === 1 ? ONE_BIT_LEVELS : TWO_BIT_LEVELS
    this.#codeBytes = codeBytesOf(query.length)
    const table = new Float32Array(256 * this.#codeBytes)
    for (let at = 0; at < query.length; at++) {
      const weight = (query[at] as number) / Math.sqrt(query.length)
      const row = 256 * ((at * bits) >>> 3)
      const shift = (at * bits) & 7
      for (let byte = 0; byte < 256; byte++) {
        ;(table[row + byte] as number) += weight * (levels[(byte >>> shift) & (levels.length - 1)] as number)
      }
    }
    this.#table = table
  }

  /** Estimates the cosine with the code that starts at `start`. */
  cosine(bytes: Uint8Array, start: number): number {
    const table = this.#table
    const end = start + this.#codeBytes
    let sum = 0
    let at = start
    let row = 0
    // The loop is unrolled by four, because each addition to `sum` has to wait for the previous one.
    for (; at + 4 <= end; at += 4, row += 1024) {
      const first =
        (table[row + (bytes[at] as number)] as number) + (table[row + 256 + (bytes[at + 1] as number)] as number)
      const second =
        (table[row + 512 + (bytes[at + 2] as number)] as number) +
        (table[row + 768 + (bytes[at + 3] as number)] as number)
      sum += first + second
    }
    for (; at < end; at++, row += 256) sum += table[row + (bytes[at] as number)] as number
    return sum
  }
}
