import { ByteWriter, concatenate } from '../format/bytes.ts'

/** Moves bytes out of memory, such as to a temporary file. It gives a function that reads them back. */
export type Spill = (bytes: Uint8Array) => () => Uint8Array

/** With 1,024 buckets, the entries that stay in memory take at most about 20 MB. */
const CHUNK_BYTES = 16_384

/** A long run of bytes, of which only the end is kept in memory if there is a place for the rest. */
export class SpilledBytes {
  /** The next bytes are written here. */
  readonly end = new ByteWriter()
  readonly #spill?: Spill
  readonly #chunks: (() => Uint8Array)[] = []
  #spilledLength = 0

  constructor(spill?: Spill) {
    this.#spill = spill
  }

  get length(): number {
    return this.#spilledLength + this.end.length
  }

  spillIfFull(): void {
    if (!this.#spill || this.end.length < CHUNK_BYTES) return
    this.#chunks.push(this.#spill(this.end.view()))
    this.#spilledLength += this.end.length
    this.end.length = 0
  }

  read(): Uint8Array {
    if (this.#chunks.length === 0) return this.end.view()
    return concatenate([...this.#chunks.map((read) => read()), this.end.view()])
  }
}
