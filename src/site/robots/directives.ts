// Robots meta tags and X-Robots-Tag, as Google's documentation defines them.
import { ROBOTS_READERS } from '../../detect/catalog/robots-tokens.ts'
import type { MetaTag } from '../../markdown/page.ts'

interface Directive {
  /** The crawler that it addresses, in lower case; absent when it addresses all. */
  readonly bot?: string
  readonly name: string
  readonly value?: string
}

const TAKES_VALUE = /^(?:max-(?:snippet|image-preview|video-preview)|unavailable_after)$/
const BOT_NAME = /^(?:[\w-]*(?:bot|spider|crawler)[\w-]*|slurp|yandex|agentlane)$/
const AGENT_TOKENS = new Set(ROBOTS_READERS.flatMap(({ tokens }) => tokens.map((token) => token.toLowerCase())))
/** A longer header could overflow a proxy's buffer for the response's head. */
const MAX_TAG_LENGTH = 1000

/**
 * A crawler's name applies only up to the next comma. Several headers arrive joined by commas, so what follows may be
 * meant for all crawlers, and an opt-out is read as broadly as possible.
 */
function parseDirectives(text: string | null | undefined, addressed?: string): Directive[] {
  if (!text) return []
  // The comma in a date is followed by a digit.
  return text.split(/[,;](?!\s*\d)/).flatMap((part) => {
    const directives: Directive[] = []
    let bot = addressed
    for (const word of part.matchAll(/([\w.-]+)(\s*:\s*)?/g)) {
      const name = (word[1] as string).toLowerCase()
      const previous = directives.at(-1)
      if (previous?.name === 'unavailable_after') break
      if (previous?.value?.toLowerCase() === name) continue
      if (word[2] && TAKES_VALUE.test(name)) {
        const rest = part.slice(word.index + word[0].length).trim()
        directives.push({ bot, name, value: name === 'unavailable_after' ? rest : /^[\w.-]*/.exec(rest)?.[0] })
      } else if (word[2]) bot = name
      else directives.push({ bot, name })
    }
    return directives
  })
}

function forbidsIndexing({ name, value = '' }: Directive): boolean {
  return name === 'noindex' || name === 'none' || (name === 'unavailable_after' && Date.parse(value) < Date.now())
}

/** A page's robots meta tags as the value of X-Robots-Tag; undefined when it has none. */
export function robotsTagOf(metaTags: readonly MetaTag[]): string | undefined {
  const directives = metaTags.flatMap(({ name, content }) => {
    const bot = name.trim().toLowerCase()
    const text = content.slice(0, MAX_TAG_LENGTH)
    if (bot === 'robots') return parseDirectives(text)
    return BOT_NAME.test(bot) || AGENT_TOKENS.has(bot) ? parseDirectives(text, bot) : []
  })
  // Directives for all crawlers come first, so that no parser applies them to a named crawler alone. Opt-outs come
  // first within each kind, so that they are the last to be cut.
  const rank = (directive: Directive): number => (directive.bot ? 2 : 0) + (forbidsIndexing(directive) ? 0 : 1)
  const written = directives
    .sort((a, b) => rank(a) - rank(b))
    .map(({ bot, name, value }) => `${bot ? `${bot}: ` : ''}${name}${value ? `:${value.replace(/[^ -~]/g, '')}` : ''}`)
  let room = MAX_TAG_LENGTH
  const fitting = [...new Set(written)].filter((each) => {
    room -= each.length + 2
    return room > 0
  })
  return fitting.join(', ') || undefined
}

/** The crawlers that an X-Robots-Tag forbids to index a page, in lower case; `*` stands for all. */
export function noindexFor(robotsTag: string | null | undefined): string[] {
  return parseDirectives(robotsTag).flatMap((directive) => (forbidsIndexing(directive) ? (directive.bot ?? '*') : []))
}

/** Whether an X-Robots-Tag forbids our crawl to follow the page's links. */
export function saysNofollow(robotsTag: string | null | undefined): boolean {
  return parseDirectives(robotsTag).some(
    ({ bot = 'agentlane', name }) => bot === 'agentlane' && (name === 'nofollow' || name === 'none'),
  )
}

/** Whether an X-Robots-Tag keeps a page out of our index; with `toAnyBot`, out of anyone's. */
export function saysNoindex(robotsTag: string | null | undefined, toAnyBot = false): boolean {
  return noindexFor(robotsTag).some((bot) => toAnyBot || bot === '*' || bot === 'agentlane')
}
