import { CATALOG, type CatalogAgent, shellToken } from './catalog/index.ts'
import { type Guess, guessAgent, guessInBrowser, mayBeBot } from './guess.ts'
import { MAX_HEADER_LENGTH } from './headers.ts'
import { memoize } from './memoize.ts'
import { OTHER_BOTS } from './other-bots.ts'
import { BROWSER_WORDS, CRAWLER_CONVENTIONS, DESKTOP_BROWSER, OTHER_JOB, PERSONAL_DEVICE } from './signs.ts'
import { createTokenIndex, type TokenHit } from './token-index.ts'

/**
 * A token from the catalog. `shell` and `product` tokens are conclusive, but a `brand` can also name a person's app.
 */
export type CatalogMatch = { kind: 'shell' | 'product' | 'brand'; agent: CatalogAgent; token: string; rank: number }

/** What the User-Agent alone reveals. It is `null` for people and for bots that are not AI agents. */
export type ParsedUserAgent = CatalogMatch | Guess | null

// Each index is built on first use. Browsers and known agents never need the second, which is far larger.
let findTokens: ((text: string) => TokenHit<CatalogMatch>[]) | undefined
let findOtherBots: ((text: string) => TokenHit<string>[]) | undefined

/** Reads a User-Agent, in time linear in its first 2 KiB. */
export const readUserAgent: (userAgent: string) => ParsedUserAgent = memoize(read)

function read(userAgent: string): ParsedUserAgent {
  const original = userAgent.slice(0, MAX_HEADER_LENGTH)
  const text = original.toLowerCase()
  findTokens ??= createTokenIndex(indexEntries())

  let best: CatalogMatch | undefined
  for (const { value, start, end } of findTokens(text)) {
    if (standsAlone(value, text, start, end) && (!best || value.rank < best.rank)) best = value
  }
  if (best && best.kind !== 'brand') return best
  if (!best && !mayBeBot(text, original)) return null
  findOtherBots ??= createTokenIndex(OTHER_BOTS.map((token) => [token, token]))
  if (findOtherBots(text).length > 0) return null

  const crawler = CRAWLER_CONVENTIONS.test(text)
  if (!crawler && PERSONAL_DEVICE.test(text)) return null
  if (OTHER_JOB.test(text.replace(BROWSER_WORDS, ' '))) return null
  if (!crawler && DESKTOP_BROWSER.test(text)) {
    // Ignore the first comment, which holds the platform and toolbars' names, and any brand, which here names an app.
    const products = text.replace(/\([^()]*\)/, '')
    return guessInBrowser(best ? products.replace(best.token.toLowerCase(), '') : products, original)
  }
  return best ?? guessAgent(text, original, crawler)
}

/** Lists every token with its rank. The lowest rank wins: first by kind, then by the order of the catalog. */
function indexEntries(): [string, CatalogMatch][] {
  const matches = [
    ...CATALOG.flatMap((agent) => (agent.shell ? [{ kind: 'shell', agent, token: shellToken(agent) } as const] : [])),
    ...CATALOG.flatMap((agent) => (agent.tokens ?? []).map((token) => ({ kind: 'product', agent, token }) as const)),
    ...CATALOG.flatMap((agent) => (agent.brands ?? []).map((token) => ({ kind: 'brand', agent, token }) as const)),
  ]
  return matches.map((match, rank) => [match.token, { rank, ...match }])
}

/** Rules out `my-agent/pi`, and a brand in somebody else's address: `bard.edu`, `/blog/cursor`, `thank-you.com`. */
function standsAlone({ kind, token }: CatalogMatch, text: string, start: number, end: number): boolean {
  if (kind === 'product') return true
  const before = text[start - 1] ?? ' '
  // `agent/v0.3` is some program's version, and not the agent v0.
  if (kind === 'shell') return before === ' ' && !/^\.\d/.test(text.slice(end, end + 2))
  if (/^(?:@|\.[a-z])/.test(text.slice(end, end + 2))) return false
  return token.includes('.') ? before !== '-' : before !== '/'
}
