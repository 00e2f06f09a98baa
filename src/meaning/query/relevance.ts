// Rates passages for one query. A relevance of 0 is that of an unrelated text, and 1 that of a typical answer.
import { isCalibrated } from '../vectors/calibration.ts'
import { CodeScorer, centred } from '../vectors/codes.ts'
import { KEY_BYTES, keyAt, NO_KEY, recordBytesOf } from '../vectors/format.ts'
import type { VectorSpace } from '../vectors/manifest.ts'

/** How many standard deviations a model usually puts between an answer and unrelated texts. */
const USUAL_SEPARATION = 5

export class Relevance {
  readonly #scorer: CodeScorer
  readonly #recordBytes: number
  readonly #zero: number
  readonly #unit: number
  readonly #pages = new Map<number, readonly number[]>()

  constructor(query: Float32Array, space: VectorSpace) {
    const { queryCentre, unrelated, related, spread } = space.calibration
    this.#scorer = new CodeScorer(centred(query, queryCentre))
    this.#recordBytes = recordBytesOf(space)
    this.#zero = unrelated
    // A model that does badly on the English samples may still know the site's language, so it gets a default scale.
    this.#unit = isCalibrated(space.calibration) ? related - unrelated : USUAL_SEPARATION * spread || 1
  }

  /** Returns the relevance of each passage of a page, or NaN for a passage that has no vector. */
  ofPage(page: number, records: Uint8Array): readonly number[] {
    const known = this.#pages.get(page)
    if (known) return known
    const relevances: number[] = []
    this.#pages.set(page, relevances)
    for (let start = 0; start < records.length; start += this.#recordBytes) {
      const cosine = keyAt(records, start) === NO_KEY ? Number.NaN : this.#scorer.cosine(records, start + KEY_BYTES)
      relevances.push((cosine - this.#zero) / this.#unit)
    }
    return relevances
  }
}
