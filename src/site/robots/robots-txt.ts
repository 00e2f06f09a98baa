// Reads robots.txt twice: as RFC 9309 says, and with the misspellings that Google accepts. A path is allowed only
// if both allow it, so a typo can close a page but never open one. Lines that cannot be read are skipped.
import { matchesParts } from '../path-patterns.ts'

export interface RobotsRule {
  readonly allows: boolean
  /** The path pattern, with its percent-escapes normalised. */
  readonly pattern: string
}

export interface RobotsGroup {
  /** The names in its `User-agent` lines, in lower case and without a version. */
  readonly agents: readonly string[]
  readonly rules: readonly RobotsRule[]
  /** Its other lines without their comments, such as `Disallow: /a` and `Crawl-delay: 5`. Sitemaps belong to no group. */
  readonly lines: readonly string[]
  /** True for one of `Robots.lenientGroups`. */
  readonly isLenient: boolean
}

export interface Robots {
  readonly groups: readonly RobotsGroup[]
  /** The groups as Google reads them. Empty if that makes no difference. */
  readonly lenientGroups: readonly RobotsGroup[]
  readonly sitemaps: readonly string[]
  /** Whether agentlane itself may read a path. */
  allows(target: string): boolean
}

/** Section 2.5: a reader may stop after 500 KiB. */
export const MAX_LENGTH = 512_000
const RECORD = /^([a-z-]+)[ \t]*:(.*)$/i
/** Google takes a space for a missing colon, on a line of two words. */
const LENIENT_RECORD = /^([^:]+):(.*)$|^(\S+)[ \t]+(\S+)$/
/** The spellings in robots.cc of github.com/google/robotstxt, which compares only the start of a key. */
const LENIENT_KEYS = Object.entries({
  'user-agent': /^user[- ]?agent/,
  allow: /^allow/,
  disallow: /^(?:disallow|dissallow|dissalow|disalow|diasllow|disallaw)/,
  sitemap: /^site-?map/,
})

export function parseRobots(text: string): Robots {
  const lines = text
    .slice(0, MAX_LENGTH)
    .split(/[\r\n]+/)
    .map((line) => (line.split('#', 1)[0] as string).trim())
  const { groups } = readGroups(lines, false)
  const lenient = readGroups(lines, true)
  const meaningOf = (read: readonly RobotsGroup[]): string =>
    JSON.stringify(read.map(({ agents, rules }) => [agents, rules]))
  const lenientGroups = meaningOf(lenient.groups) === meaningOf(groups) ? [] : lenient.groups
  const own = groupsFor({ groups, lenientGroups }, 'agentlane')
  return { groups, lenientGroups, sitemaps: lenient.sitemaps, allows: (target) => isAllowed(own, target) }
}

/** A line's key in lower case, and its value. The key is '' for a line that is no record. */
function recordOf(line: string, isLenient: boolean): [key: string, value: string] {
  const match = (isLenient ? LENIENT_RECORD : RECORD).exec(line)
  const name = (match?.[1] ?? match?.[3] ?? '').toLowerCase()
  const key = isLenient ? LENIENT_KEYS.find(([, spelling]) => spelling.test(name))?.[0] : name
  return [key ?? '', (match?.[2] ?? match?.[4] ?? '').trim()]
}

function readGroups(lines: readonly string[], isLenient: boolean): Pick<Robots, 'groups' | 'sitemaps'> {
  const groups: { agents: string[]; rules: RobotsRule[]; lines: string[]; isLenient: boolean }[] = []
  const sitemaps: string[] = []
  // Google ends a name at any punctuation, as in `GPTBot;`.
  const nameEnd = isLenient ? /\/|(?<=\w)[^\w\s.-]/ : '/'
  // Section 2.2.4: only a rule ends the list of agents; a line such as `Sitemap:` does not.
  let takesAgents = false
  for (const line of lines) {
    const [key, value] = recordOf(line, isLenient)
    if (key === 'sitemap') {
      if (value) sitemaps.push(value)
    } else if (key === 'user-agent') {
      if (!takesAgents) groups.push({ agents: [], rules: [], lines: [], isLenient })
      groups.at(-1)?.agents.push((value.split(nameEnd, 1)[0] as string).trim().toLowerCase())
      takesAgents = true
    } else if (key) {
      groups.at(-1)?.lines.push(line)
      if (key !== 'allow' && key !== 'disallow') continue
      takesAgents = false
      if (value) groups.at(-1)?.rules.push({ allows: key === 'allow', pattern: normalizeEscapes(value) })
    }
  }
  return { groups, sitemaps }
}

/** The groups that name a product token, which may be `*`. */
export function groupsNaming({ groups }: Pick<Robots, 'groups'>, token: string): RobotsGroup[] {
  const wanted = token.toLowerCase()
  return groups.filter(({ agents }) => agents.some((agent) => agent === wanted || agent.split(/\s/, 1)[0] === wanted))
}

/** The groups that a crawler obeys: all that name its token, or else those for `*` (section 2.2.1). */
export function groupsFor(robots: Pick<Robots, 'groups' | 'lenientGroups'>, token: string): RobotsGroup[] {
  return [robots.groups, robots.lenientGroups].flatMap((groups) => {
    const own = groupsNaming({ groups }, token)
    return own.length > 0 ? own : groupsNaming({ groups }, '*')
  })
}

/** Whether the groups that `groupsFor` gave allow a path with its query. */
export function isAllowed(groups: readonly RobotsGroup[], target: string): boolean {
  if (target === '/robots.txt' || groups.length === 0) return true
  const path = normalizeEscapes(target)
  return bestRule(groups, path, false).allows && bestRule(groups, path, true).allows
}

/** The longest matching rule decides, and `Allow` wins a tie (section 2.2.2). */
function bestRule(groups: readonly RobotsGroup[], path: string, isLenient: boolean): RobotsRule {
  let best: RobotsRule = { allows: true, pattern: '' }
  for (const { rules } of groups.filter((group) => group.isLenient === isLenient)) {
    for (const rule of rules) {
      const lead = rule.pattern.length - best.pattern.length
      if ((lead > 0 || (lead === 0 && rule.allows)) && matches(rule.pattern, path)) best = rule
    }
  }
  return best
}

/** Section 2.2.2: unreserved characters are compared bare, and what is not ASCII in escapes of UTF-8. */
function normalizeEscapes(path: string): string {
  return path.replace(/%[\da-f]{2}|[^!-~]+|["<>`{}]/gi, (found) => {
    if (found[0] !== '%') return encodeURIComponent(found.replace(/\p{Cs}/gu, '\ufffd'))
    const character = String.fromCharCode(Number.parseInt(found.slice(1), 16))
    return /[\w.~-]/.test(character) ? character : found.toUpperCase()
  })
}

/** Section 2.2.3: `*` is any text and a last `$` the path's end; escaped, both stand for themselves. */
function matches(pattern: string, path: string): boolean {
  if (!/[*$]|%2[4A]/.test(pattern)) return path.startsWith(pattern)
  const literal = (text: string): string => text.replaceAll('%2A', '*').replaceAll('%24', '$')
  const glob = pattern.endsWith('$') ? pattern.slice(0, -1) : `${pattern}*`
  return matchesParts(glob.split('*').map(literal), literal(path))
}
