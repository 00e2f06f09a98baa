// What one use of a term is worth, by the six bits of evidence that its entry has for a passage.
import { fromDensityStep, Place } from '../format/layout.ts'
import { WEIGHTS } from './weights.ts'

const PLACE_DENSITIES = [0, WEIGHTS.aboveDensity, WEIGHTS.titleDensity, WEIGHTS.nameDensity]
const PLACE_BONUSES = [0, 0, WEIGHTS.titleBonus, WEIGHTS.nameBonus]

/** For a word, this is BM25 over the passage's text and its headings together. */
export const WORD_VALUES: readonly number[] = Array.from({ length: 64 }, (_, evidence) => {
  const density = fromDensityStep(evidence & 15) + (PLACE_DENSITIES[evidence >>> 4] as number)
  const saturated = (density * (WEIGHTS.saturation + 1)) / (density + WEIGHTS.saturation)
  return saturated + (PLACE_BONUSES[evidence >>> 4] as number)
})

export const BEST_WORD_VALUE: number = Math.max(...WORD_VALUES)

/** A name counts in full where it is the section's whole name, and less where it is only the end of that. */
export const NAME_VALUES: readonly number[] = Array.from({ length: 64 }, (_, evidence) =>
  evidence >>> 4 === Place.name ? 1 : WEIGHTS.nameEnding,
)
