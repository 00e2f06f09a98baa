/** A token found in a text, with the value that it was indexed under. */
export type TokenHit<Value> = { value: Value; start: number; end: number }

type TokenEntry<Value> = { token: string; value: Value }

/**
 * Builds a search for many tokens at once, each as whole words, in a lower-case text.
 * Tokens are filed under a hash of their first word, so a search is one pass whatever their number.
 * Hits come in the text's order, and the longer first where two start together.
 */
export function createTokenIndex<Value>(
  tokens: readonly (readonly [token: string, value: Value])[],
): (text: string) => TokenHit<Value>[] {
  const buckets: (TokenEntry<Value>[] | undefined)[] = new Array(BUCKETS).fill(undefined)
  for (const [original, value] of tokens.toSorted(([a], [b]) => b.length - a.length)) {
    const token = original.toLowerCase()
    let hash = 0
    for (let at = 0; isWordCode(token.charCodeAt(at)); at++) hash = mix(hash, token.charCodeAt(at))
    buckets[hash] = [...(buckets[hash] ?? []), { token, value }]
  }

  return (text: string): TokenHit<Value>[] => {
    const hits: TokenHit<Value>[] = []
    const { length } = text
    for (let at = 0; at < length; at++) {
      const start = at
      let hash = 0
      for (; at < length; at++) {
        const code = text.charCodeAt(at)
        if (!isWordCode(code)) break
        hash = mix(hash, code)
      }
      const bucket = at > start ? buckets[hash] : undefined
      if (!bucket) continue
      for (const { token, value } of bucket) {
        if (isWholeAt(text, token, start)) hits.push({ value, start, end: start + token.length })
      }
    }
    return hits
  }
}

/** Whether `token` is in `text` as whole words. Both are in lower case. */
export function includesWhole(text: string, token: string): boolean {
  for (let at = text.indexOf(token); at !== -1; at = text.indexOf(token, at + 1)) {
    if (!isWordCode(text.charCodeAt(at - 1)) && isWholeAt(text, token, at)) return true
  }
  return false
}

const BUCKETS = 8192

function mix(hash: number, code: number): number {
  return (hash * 31 + code) & (BUCKETS - 1)
}

function isWholeAt(text: string, token: string, start: number): boolean {
  if (!text.startsWith(token, start)) return false
  const end = start + token.length
  return end === text.length || !isWordCode(text.charCodeAt(end)) || !isWordCode(text.charCodeAt(end - 1))
}

function isWordCode(code: number): boolean {
  return (code >= 97 && code <= 122) || (code >= 48 && code <= 57)
}
