// The heuristic: whether a User-Agent with no known name in it is an AI agent's. `text` is in lower case.
import {
  ADDRESS,
  AGENT_WORD,
  AI_ADDRESS,
  AI_WORD,
  BOT_PRODUCT,
  BOT_WORD,
  BROWSER_WORDS,
  CAPITAL_AI,
  DESKTOP_BROWSER,
  FALSE_BOT_NAMES,
  OTHER_JOB_HINT,
  PERSONAL_DEVICE,
} from './signs.ts'

/**
 * An agent that is not in the catalog. A `doubtful` one could be a person's software, so it counts only if the request
 * names no language.
 */
export type Guess = { kind: 'bot' | 'doubtful'; name: string }

/** A browser's User-Agent is searched for signs of AI only if it contains one of these, which are cheap to find. */
const CRAWLER_SUBSTRINGS = ['-user', 'compatible', '://', '.ai']

/** Only this many characters are searched for signs of AI, which bounds the cost. Real User-Agents are shorter. */
const MAX_SIGN_LENGTH = 320

/** A quick test of whether the User-Agent has any sign of a bot or of AI. */
export function mayBeBot(text: string, original: string): boolean {
  if (BOT_WORD.test(text)) return true
  if (/^mozilla\/5\.0 \(/.test(text) && !CRAWLER_SUBSTRINGS.some((part) => text.includes(part))) return false
  return mentionsAi(text, original)
}

/** Looks for an agent among the products of a desktop browser's string. */
export function guessInBrowser(products: string, original: string): Guess | null {
  const rest = products.replace(FALSE_BOT_NAMES, ' ')
  if (!BOT_PRODUCT.test(rest) || hintsAtOtherJob(rest, original)) return null
  return { kind: 'doubtful', name: productName(rest, BOT_PRODUCT) }
}

/** Judges the User-Agent of a program, or one that looks like a browser's but follows the conventions of crawlers. */
export function guessAgent(text: string, original: string, followsCrawlerConventions: boolean): Guess | null {
  const rest = text.replace(BROWSER_WORDS, ' ').replace(FALSE_BOT_NAMES, ' ')
  if (BOT_WORD.test(rest)) {
    return hintsAtOtherJob(rest, original) ? null : { kind: 'bot', name: productName(rest, BOT_WORD) }
  }
  if (!mentionsAi(rest, original)) return null
  // People's apps and browsers are named after AI too.
  const certain = followsCrawlerConventions && !PERSONAL_DEVICE.test(text) && !DESKTOP_BROWSER.test(text)
  return { kind: certain ? 'bot' : 'doubtful', name: productName(rest, AI_WORD) }
}

function mentionsAi(text: string, original: string): boolean {
  const start = text.slice(0, MAX_SIGN_LENGTH)
  return (
    AI_ADDRESS.test(start) ||
    foundOutsideAddresses(AI_WORD, start) ||
    foundOutsideAddresses(CAPITAL_AI, original.slice(0, MAX_SIGN_LENGTH))
  )
}

function hintsAtOtherJob(text: string, original: string): boolean {
  const start = text.slice(0, MAX_SIGN_LENGTH)
  return !foundOutsideAddresses(AGENT_WORD, start) && OTHER_JOB_HINT.test(start) && !mentionsAi(text, original)
}

function foundOutsideAddresses(sign: RegExp, text: string): boolean {
  // Most strings fail the first test, which saves the cost of `replace`.
  return sign.test(text) && sign.test(text.replace(ADDRESS, ' '))
}

/**
 * Returns the product name that matches `sign`, or else the first that is not browser boilerplate. It is safe to log.
 */
function productName(text: string, sign: RegExp): string {
  let first: string | undefined
  for (const word of text.match(URL_OR_WORD) ?? []) {
    if (word.includes('://') || BOILERPLATE.test(word)) continue
    first ??= word
    // `Acme Web Crawler` is better known as `acme` than as `crawler`.
    if (sign.test(word)) return (GENERIC_NAME.test(word) ? first : word).slice(0, 64)
  }
  return first?.slice(0, 64) ?? 'unknown'
}

const URL_OR_WORD = /https?:\/\/[^\s;)]*|[a-z\d][\w.-]*/g
const BOILERPLATE =
  /^(?:[\d._]+$|(?:mozilla|compatible|applewebkit|khtml|like|gecko|chrome|safari|msie|version|mobile|firefox|x11|linux|x86_64|windows|nt|win64|x64|macintosh|intel|mac|os|x)$)/
const GENERIC_NAME = /^(?:(?:ro)?bot|agent|fetch(?:er)?|crawl(?:er)?|spider|(?:re)?search|ai)$/
