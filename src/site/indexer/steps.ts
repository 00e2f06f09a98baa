import pMap from 'p-map'
import type { SiteSource } from '../sources/source.ts'

/** Makes about one request, and never rejects. */
export type Step = (source: SiteSource) => Promise<void>

/**
 * Yields batches of steps. It resumes when the previous batch is done, and each step is created just before it runs.
 */
export type Stages<Result = void> = Generator<Iterable<Step>, Result, void>

/** Runs stages to their end, and gives their result. */
export async function runStages<Result>(
  stages: Stages<Result>,
  source: SiteSource,
  concurrency: number,
): Promise<Result> {
  for (let batch = stages.next(); ; batch = stages.next()) {
    if (batch.done) return batch.value
    await pMap(batch.value, (step) => step(source), { concurrency })
  }
}

/** Runs stages, and can stop between steps: an edge platform limits the subrequests of each request. */
export class Steps {
  isDone = false
  readonly #stages: Stages
  #batch?: Iterator<Step>

  constructor(stages: Stages) {
    this.#stages = stages
  }

  /** Runs until all is done or `budget` steps are spent. */
  async run(source: SiteSource, concurrency: number, budget: number): Promise<void> {
    const left = { steps: budget }
    while (!this.isDone && left.steps > 0) {
      this.#batch ??= this.#stages.next().value?.[Symbol.iterator]()
      if (this.#batch) await pMap(this.#take(this.#batch, left), (step) => step(source), { concurrency })
      else this.isDone = true
    }
  }

  *#take(batch: Iterator<Step>, left: { steps: number }): Generator<Step> {
    for (; left.steps > 0; left.steps--) {
      const { done, value } = batch.next()
      if (done) {
        this.#batch = undefined
        return
      }
      yield value
    }
  }
}
