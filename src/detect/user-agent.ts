import { CATALOG, type CatalogAgent, shellToken } from './catalog/index.ts'
import { MAX_HEADER_LENGTH } from './headers.ts'
import { memoize } from './memoize.ts'
import { OTHER_BOTS } from './other-bots.ts'
import {
  BOT_PRODUCT,
  BOT_WORD,
  CRAWLER_MANNERS,
  DESKTOP_BROWSER,
  INNOCENT_NAMES,
  OTHER_JOB,
  PERSONAL_DEVICE,
} from './signs.ts'
import { createTokenIndex, type TokenHit } from './token-index.ts'

/** A catalogued token. `shell` and `product` are conclusive; a `brand` is also what people's apps are called. */
export type CatalogMatch = { kind: 'shell' | 'product' | 'brand'; agent: CatalogAgent; token: string; rank: number }

/** An uncatalogued bot, on its own (`bot`) or as one more product in a desktop browser's string (`browser-bot`). */
export type Guess = { kind: 'bot' | 'browser-bot'; name: string }

/** What a User-Agent says by itself; `null` for people and for bots that are no agents. */
export type UserAgentReading = CatalogMatch | Guess | null

const OTHER_BOT = 'other-bot'

let findTokens: ((text: string) => TokenHit<CatalogMatch | typeof OTHER_BOT>[]) | undefined

/** Reads a User-Agent, in time linear in its first 2 KiB. */
export const readUserAgent: (userAgent: string) => UserAgentReading = memoize(read)

function read(userAgent: string): UserAgentReading {
  const text = userAgent.slice(0, MAX_HEADER_LENGTH).toLowerCase()
  findTokens ??= createTokenIndex(indexEntries())

  let best: CatalogMatch | undefined
  let otherBot = false
  for (const { value, start, end } of findTokens(text)) {
    if (value === OTHER_BOT) otherBot = true
    else if (standsAlone(value, text, start, end) && (!best || value.rank < best.rank)) best = value
  }
  if (best && best.kind !== 'brand') return best
  if (otherBot || (!best && !BOT_WORD.test(text)) || OTHER_JOB.test(text)) return null

  const crawler = CRAWLER_MANNERS.test(text)
  if (!crawler && PERSONAL_DEVICE.test(text)) return null
  if (!crawler && DESKTOP_BROWSER.test(text)) {
    // The first comment holds the platform and whatever toolbars have written there, and a brand is an app's name.
    const products = text.replace(/\([^()]*\)/, '')
    return guess('browser-bot', best ? products.replace(best.token.toLowerCase(), '') : products, BOT_PRODUCT)
  }
  return best ?? guess('bot', text, BOT_WORD)
}

/** The rank is the precedence: by kind, then by the catalog's order. */
function indexEntries(): [string, CatalogMatch | typeof OTHER_BOT][] {
  const matches = [
    ...CATALOG.flatMap((agent) => (agent.shell ? [{ kind: 'shell', agent, token: shellToken(agent) } as const] : [])),
    ...CATALOG.flatMap((agent) => (agent.tokens ?? []).map((token) => ({ kind: 'product', agent, token }) as const)),
    ...CATALOG.flatMap((agent) => (agent.brands ?? []).map((token) => ({ kind: 'brand', agent, token }) as const)),
  ]
  return [
    ...matches.map((match, rank): [string, CatalogMatch] => [match.token, { ...match, rank }]),
    ...OTHER_BOTS.map((token): [string, typeof OTHER_BOT] => [token, OTHER_BOT]),
  ]
}

/** Rules out `my-agent/pi`, and a brand in somebody else's address: `bard.edu`, `/blog/cursor`, `thank-you.com`. */
function standsAlone({ kind, token }: CatalogMatch, text: string, start: number, end: number): boolean {
  if (kind === 'product') return true
  const before = text[start - 1] ?? ' '
  if (kind === 'shell') return before === ' '
  if (/^(?:@|\.[a-z])/.test(text.slice(end, end + 2))) return false
  return token.includes('.') ? before !== '-' : before !== '/'
}

function guess(kind: Guess['kind'], text: string, botWord: RegExp): Guess | null {
  const rest = text.replace(INNOCENT_NAMES, ' ')
  if (!botWord.test(rest)) return null
  return { kind, name: productName(rest, botWord) }
}

/** The product that has the bot word, else the first that is no browser boilerplate. Safe to log. */
function productName(text: string, botWord: RegExp): string {
  const words = text.replace(/https?:\/\/[^\s;)]*/g, ' ').match(/[a-z\d][\w.-]*/g) ?? []
  const products = words.filter((word) => !BOILERPLATE.test(word))
  const at = products.findIndex((word) => botWord.test(word))
  // `Acme Web Crawler` is better known as `acme` than as `crawler`.
  const name = at === -1 || GENERIC_NAME.test(products[at] ?? '') ? products[0] : products[at]
  return name?.slice(0, 64) ?? 'unknown'
}

const BOILERPLATE = /^(?:[\d._]+$|(?:mozilla|compatible|applewebkit|khtml|like|gecko|chrome|safari|msie)$)/
const GENERIC_NAME = /^(?:(?:ro)?bot|agent|fetch(?:er)?|crawl(?:er)?|spider|(?:re)?search)$/
