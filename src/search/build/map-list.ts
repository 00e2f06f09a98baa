// All that a search needs to show a page's passages: its path, and its map.
import type { PageTerms } from '../analyse/analyse-page.ts'
import { ByteReader, ByteWriter } from '../format/bytes.ts'
import { MAX_SHARD_BITS, PART } from '../format/layout.ts'
import type { PassagesByPage } from './boilerplate.ts'

const USUAL_PART_BYTES = 16_000
/** On a very large site the parts grow instead, since hosts limit the number of files. */
const USUAL_MAX_PARTS = 512
const encoder = new TextEncoder()

export class MapList {
  /** Each map as a block. An array for each would take more memory than the map itself. */
  readonly #maps = new ByteWriter()
  #pages = 0
  #size = 0

  /** Each part holds 2 to this power pages. A power of two seldom changes, so an edit changes one part. */
  get bits(): number {
    const pages = this.#pages
    const perPart = Math.max(1, (USUAL_PART_BYTES * pages) / (this.#size || 1), pages / USUAL_MAX_PARTS)
    return Math.min(MAX_SHARD_BITS, Math.round(Math.log2(perPart)))
  }

  add({ path, map }: PageTerms): void {
    this.#maps.block(map)
    this.#pages++
    this.#size += path.length + map.length
  }

  *parts(paths: readonly string[], boilerplate: PassagesByPage): Generator<[string, Uint8Array]> {
    const perPart = 2 ** this.bits
    const maps = new ByteReader(this.#maps.view())
    for (let start = 0; start < this.#pages; start += perPart) {
      const writer = new ByteWriter(USUAL_PART_BYTES)
      for (let page = start; page < start + perPart && !maps.isDone; page++) {
        writer.block(encoder.encode(paths[page]))
        writer.block(maps.block())
        const skipped = new ByteWriter()
        for (const passage of boilerplate.get(page) ?? []) skipped.varint(passage)
        writer.blockOf(skipped)
      }
      yield [PART.maps(start / perPart), writer.view().slice()]
    }
  }
}
