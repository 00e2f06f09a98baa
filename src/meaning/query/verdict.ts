// Judges whether a search found an answer, from the words' confidence and the relevance of the best shown passage.
import { isCalibrated } from '../vectors/calibration.ts'
import { recordBytesOf } from '../vectors/format.ts'
import type { VectorManifest } from '../vectors/manifest.ts'
import { WORDS_ARE_SURE } from './weights.ts'

export interface WordsVerdict {
  readonly answered: boolean
  /** From 0 to 1. */
  readonly confidence: number
}

/** The weight of the word search's confidence when it is added to the relevance. */
const WORDS_WEIGHT = 0.4
/** With more passages, the best one is more relevant by chance, so the threshold rises with each tenfold increase. */
const BAR = { least: 0.47, most: 0.95, perTenfold: 0.25, start: -0.06 }

export const strengthOf = (relevance: number, { confidence }: WordsVerdict): number =>
  relevance + WORDS_WEIGHT * confidence

/** If a passage has all of the query's words, the word search decides: a model knows a site's own terms no better. */
export function isAnswer(relevance: number, byWords: WordsVerdict, manifest: VectorManifest): boolean {
  if (!isCalibrated(manifest.calibration) || (byWords.answered && byWords.confidence >= WORDS_ARE_SURE))
    return byWords.answered
  const { related, unrelated, spread } = manifest.calibration
  const passages = manifest.files.reduce((sum, [, , bytes]) => sum + bytes, 0) / recordBytesOf(manifest)
  const bySize = Math.min(BAR.most, Math.max(BAR.least, BAR.start + BAR.perTenfold * Math.log10(passages)))
  // The threshold is also higher for a model whose ratings of unrelated texts vary more.
  return strengthOf(relevance, byWords) >= bySize + spread / (related - unrelated)
}
