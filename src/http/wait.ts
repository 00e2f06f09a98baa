/** Resolves with the result of `work`, or with undefined after `waitMs`. The work is not cancelled. */
export function within<Result>(waitMs: number, work: Promise<Result> | undefined): Promise<Result | undefined> {
  let timer: ReturnType<typeof setTimeout> | undefined
  const late = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), waitMs)
  })
  return Promise.race([work, late]).finally(() => clearTimeout(timer))
}
