// Indexing shares its thread with the site's visitors, so it works in short turns and pauses between them.

/** The length of a turn, in milliseconds. A turn ends after the first piece of work that exceeds it. */
const TURN = 4
/** The shortest pause. A request needs several rounds of the event loop, so the pause is longer after longer work. */
const MIN_REST = 2
const MAX_REST = 100
const ITEMS_PER_STEP = 100

/** When the current turn began. It is undefined during a pause. */
let turnBeganAt: number | undefined
let restEndsAt = 0
let lastWorkTook = 0

/**
 * Runs `work` in the current turn, or else in the next. Turns are measured by the clock, so other work in the process
 * counts too. It waits on timers and not in a queue, because an edge runtime can suspend the request at a queue's head.
 */
export async function inTurn<Result>(work: () => Result): Promise<Result> {
  for (let hasWaited = false; ; hasWaited = true) {
    const now = performance.now()
    if (turnBeganAt !== undefined) {
      if (Math.abs(now - turnBeganAt) < TURN) break
      turnBeganAt = undefined
      restEndsAt = now + Math.min(Math.max(MIN_REST, lastWorkTook / 2), MAX_REST)
    }
    const left = restEndsAt - now
    // More than the longest pause can be left only if the clock has been set back.
    if (hasWaited && (left < 1 || left > MAX_REST + 1)) {
      turnBeganAt = now
      break
    }
    await new Promise((resolve) => setTimeout(resolve, Math.min(Math.max(left, 0), MAX_REST)))
  }
  const start = performance.now()
  try {
    return work()
  } finally {
    lastWorkTook = performance.now() - start
  }
}

/** Lets other requests in, if the turn is over. */
export const yieldWhenDue = (): Promise<void> => inTurn(() => {})

/** Long work over a whole site. It may pause at each `yield`. */
export type Task<Result> = Generator<void, Result, void>

export function* mapInSteps<Item, Result>(items: Iterable<Item>, change: (item: Item) => Result): Task<Result[]> {
  const results: Result[] = []
  for (const item of items) if (results.push(change(item)) % ITEMS_PER_STEP === 0) yield
  return results
}

/** Runs a task without pauses, as in a command, which has no visitors to answer. */
export function finishAtOnce<Result>(task: Task<Result>): Result {
  for (let step = task.next(); ; step = task.next()) if (step.done) return step.value
}

export async function finishInTurns<Result>(task: Task<Result>): Promise<Result> {
  for (;;) {
    const step = await inTurn(() => task.next())
    if (step.done) return step.value
  }
}
