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
  // A new isolate runs this loop in its first request, so the work on each character is left to built-in methods.
  tokens.forEach(({ 0: original, 1: value }) => {
    const token = original.toLowerCase()
    const hash = hashOf(token, 0, token.search(WORD_END))
    const bucket = buckets[hash]
    if (bucket) buckets[hash] = [...bucket, { token, value }].sort((a, b) => b.token.length - a.token.length)
    else buckets[hash] = [{ token, value }]
  })

  return (text: string): TokenHit<Value>[] => {
    const hits: TokenHit<Value>[] = []
    const { length } = text
    for (let at = 0; at < length; at++) {
      const start = at
      while (at < length && isWordCode(text.charCodeAt(at))) at++
      const bucket = at > start ? buckets[hashOf(text, start, at)] : undefined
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
const WORD_END = /[^a-z\d]|$/

/** A hash of a word's length and of its first, middle and last characters. */
function hashOf(text: string, start: number, end: number): number {
  const ends = text.charCodeAt(start) * 961 + text.charCodeAt(end - 1)
  return (ends + text.charCodeAt((start + end) >> 1) * 31 + (end - start) * 29_791) & (BUCKETS - 1)
}

function isWholeAt(text: string, token: string, start: number): boolean {
  if (!text.startsWith(token, start)) return false
  const end = start + token.length
  return end === text.length || !isWordCode(text.charCodeAt(end)) || !isWordCode(text.charCodeAt(end - 1))
}

function isWordCode(code: number): boolean {
  return (code >= 97 && code <= 122) || (code >= 48 && code <= 57)
}
