// Turns the stored bytes of the index into parts of a score.
import { fromDensityStep, IN_SUMMARY, IN_TITLE, LOG_SCALE, Place } from '../format/layout.ts'
import { WEIGHTS } from './weights.ts'

const PLACE_DENSITIES = [0, WEIGHTS.aboveDensity, WEIGHTS.titleDensity, WEIGHTS.nameDensity]
const PLACE_BONUSES = [0, 0, WEIGHTS.titleBonus, WEIGHTS.nameBonus]

/** What a word is worth in a passage, by the six bits of place and density: BM25 over the text and headings together. */
export const WORD_VALUES: Float64Array = Float64Array.from({ length: 64 }, (_, evidence) => {
  const density = fromDensityStep(evidence & 15) + (PLACE_DENSITIES[evidence >>> 4] as number)
  const saturated = (density * (WEIGHTS.saturation + 1)) / (density + WEIGHTS.saturation)
  return saturated + (PLACE_BONUSES[evidence >>> 4] as number)
})

/** A name counts in full where it is the section's whole name, and less where it is only the end of that. */
export const NAME_VALUES: Float64Array = Float64Array.from({ length: 64 }, (_, evidence) =>
  evidence >>> 4 === Place.name ? 1 : WEIGHTS.nameEnding,
)

// The tables below are indexed by a count of links on the log scale.

/** What a term adds to a page's score if it is in the text of links to that page. */
const LINK_TEXT_VALUES: Float64Array = LOG_SCALE.map((links) => (WEIGHTS.linkText * 3 * links) / (links + 2))

/** The factor for the scores on a page that other pages link to. */
export const PAGE_LINK_FACTORS: Float64Array = LOG_SCALE.map((links) => 1 + WEIGHTS.pageLinks * Math.log2(1 + links))

/** The factor for the score of a passage that other pages link to. */
export const PASSAGE_LINK_FACTORS: Float64Array = LOG_SCALE.map((_, step) =>
  step === 0 ? 1 : 1 + (WEIGHTS.passageLinks * (step + 3)) / 4,
)

/**
 * What a term is worth to a whole page: BM25 over its text, and a bonus for its title, its summary and the links to it.
 * `pageByte` is the first byte of the term's entry, and `relativeLength` is 1 for a page of average length.
 */
export function pageValue(pageByte: number, relativeLength: number, linkStep: number): number {
  const { pageSaturation, pageLengthEffect } = WEIGHTS
  const count = LOG_SCALE[pageByte & 0x3f] as number
  const lengthFactor = 1 - pageLengthEffect + pageLengthEffect * relativeLength
  return (
    (count * (pageSaturation + 1)) / (count + pageSaturation * lengthFactor) +
    (pageByte & IN_TITLE ? WEIGHTS.pageTitle : 0) +
    (pageByte & IN_SUMMARY ? WEIGHTS.pageSummary : 0) +
    (LINK_TEXT_VALUES[linkStep] as number)
  )
}
