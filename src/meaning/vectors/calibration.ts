// Puts every model's cosines on one scale. MiniLM rates unrelated texts near 0 and E5 near 0.75, so a threshold on
// the cosine itself suits one model only. The scale comes from fixed samples and never from the site, so no page
// affects the score of another, and a page that a visitor may not read leaves no trace in their results.
import { CodeScorer, centred, encode, foldDimensions } from './codes.ts'

export interface Calibration {
  /** The length of the model's own vectors. */
  readonly dimensions: number
  /** The mean of the sample passages. Every code is relative to it, so it must not change while codes are reused. */
  readonly passageCentre: readonly number[]
  /** The mean of the sample questions. */
  readonly queryCentre: readonly number[]
  /** The mean cosine between a sample question and the other samples' passages, and its standard deviation. */
  readonly unrelated: number
  readonly spread: number
  /** The mean cosine between a sample question and its own passage. */
  readonly related: number
}

/** A model helps to decide `answered` only if `related` exceeds `unrelated` by this many times `spread`. */
const MIN_SEPARATION = 3

const meanOf = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length
const rounded = (value: number): number => Number(value.toFixed(4))

function centreOf(vectors: readonly Float32Array[]): number[] {
  const folded = vectors.map(foldDimensions)
  return Array.from(folded[0] ?? [], (_, at) => rounded(meanOf(folded.map((vector) => vector[at] as number))))
}

/** Calibrates from the samples' vectors, in order. Pass the earlier `passageCentre` to keep existing codes valid. */
export function calibrate(
  questions: readonly Float32Array[],
  passages: readonly Float32Array[],
  passageCentre: readonly number[] = centreOf(passages),
): Calibration {
  const queryCentre = centreOf(questions)
  const codes = passages.map((vector) => encode(centred(vector, passageCentre)))
  const [own, others]: [number[], number[]] = [[], []]
  for (const [asked, question] of questions.entries()) {
    const scorer = new CodeScorer(centred(question, queryCentre))
    for (const [at, code] of codes.entries()) (at === asked ? own : others).push(scorer.cosine(code, 0))
  }
  const unrelated = meanOf(others)
  return {
    dimensions: questions[0]?.length ?? 0,
    passageCentre,
    queryCentre,
    unrelated: rounded(unrelated),
    spread: rounded(Math.sqrt(meanOf(others.map((cosine) => (cosine - unrelated) ** 2)))),
    related: rounded(meanOf(own)),
  }
}

/** False for a model that cannot tell the samples' answers from other texts, such as one for another language. */
export function isCalibrated({ unrelated, spread, related }: Calibration): boolean {
  return spread > 0 && related - unrelated >= MIN_SEPARATION * spread
}
