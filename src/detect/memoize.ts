const MAX_ENTRIES = 2048
const MAX_KEY_LENGTH = 512

/** Remembers a pure function's results for recent strings, in bounded memory. */
export function memoize<Result>(compute: (key: string) => Result): (key: string) => Result {
  const results = new Map<string, Result>()
  return (key: string): Result => {
    if (key.length > MAX_KEY_LENGTH) return compute(key)
    let result = results.get(key)
    if (result === undefined) {
      if (results.size >= MAX_ENTRIES) results.clear()
      result = compute(key)
      results.set(key, result)
    }
    return result
  }
}
