// What an index's manifest says of its vectors. src/site/store/README.md specifies it.
import type { Calibration } from './calibration.ts'

export const VECTOR_FORMAT = 1

/** The model and the options that decide a text's vector. */
export interface ModelSettings {
  readonly model: string
  /** Only for a local model. */
  readonly pooling?: string
  readonly queryPrefix: string
  readonly passagePrefix: string
}

/** What all codes of one index have in common. */
export interface VectorSpace extends ModelSettings {
  readonly format: number
  readonly calibration: Calibration
}

export interface VectorManifest extends VectorSpace {
  /** The search format that divided the pages into passages. If it is outdated, records are matched by their keys. */
  readonly searchFormat: number
  /** How many passages have no vector, because the index was updated without the model. */
  readonly missing: number
  /** The files hold the pages in the order of the search index. */
  readonly files: readonly (readonly [name: string, pages: number, bytes: number])[]
}
