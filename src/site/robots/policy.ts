// Adds the owner's policy to a robots.txt. The site's own lines stay as they are, and no crawler gains any access.

import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding.js'
import { concat } from '../../http/bytes.ts'
import { groupsNaming, MAX_LENGTH, parseRobots, type Robots, type RobotsGroup } from './robots-txt.ts'

/** What robots.txt is to say. */
export interface RobotsPolicy {
  /** The product tokens of the crawlers that may read nothing. */
  readonly disallowed: readonly string[]
  readonly contentSignal?: string | undefined
}

const START = '# agentlane: policy'
const END = '# agentlane: end'
const ADDED = new RegExp(String.raw`(?:\r?\n)?${START}\r?\n.*?\n${END}(?:\r?\n)?`, 's')
const AGENT_LINE = /^[^\S\r\n]*user-agent[ \t]*:([^#\r\n]*)/gim
const EVERY_PATH = /^\/?\**$/

/** Appends the policy to the file. If the file already says the same, its bytes are returned unchanged. */
export function withPolicy(own: Uint8Array, policy: RobotsPolicy): Uint8Array {
  const text = legacyHookDecode(own)
  const robots = parseRobots(text)
  const hasSignal = robots.groups.some(({ lines }) => lines.some((line) => /^content-signal/i.test(line)))
  const signal = policy.contentSignal && !hasSignal ? [`Content-Signal: ${policy.contentSignal}`] : []
  const groups = [...disallowingGroups(robots, policy.disallowed, signal), ...signalGroups(text, signal)]
  if (groups.length === 0) return own

  // Only a rule ends a list of agents (RFC 9309, section 2.2.4), so a last group without one would join ours.
  const isOpen = robots.groups.at(-1)?.lines.some((line) => /^(?:dis)?allow[ \t]*:/i.test(line)) === false
  const lines = [
    START,
    ...(isOpen ? ['Disallow:', ''] : []),
    ...groups.flatMap((group) => ['', ...group]).slice(1),
    END,
  ]
  const lineEnd = text.includes('\r') ? '\r\n' : '\n'
  const encoder = new TextEncoder()
  // Crawlers read UTF-8. A file in an older encoding keeps its bytes, which its rules are compared with.
  const start = getBOMEncoding(own)?.startsWith('utf-16') ? encoder.encode(text) : own
  const whole = concat([start, encoder.encode((text && lineEnd) + lines.join(lineEnd) + lineEnd)])
  if (whole.length > MAX_LENGTH) throw new Error('robots.txt would pass the 500 KiB that crawlers read')
  return whole
}

/** The file as it was before `withPolicy`. Each character of `text` may stand for one byte. */
export function withoutPolicy(text: string): string {
  // The owner may have written more lines below, which must not join the line above.
  return text.replace(ADDED, (added, at: number) =>
    at > 0 && text[at - 1] !== '\n' && at + added.length < text.length ? '\n' : '',
  )
}

/** One group for each set of lines that some of the crawlers need. */
function disallowingGroups(robots: Robots, tokens: readonly string[], signal: readonly string[]): string[][] {
  // A crawler with a group of its own no longer reads `*`. `Disallow: /` covers the rules there, but not these lines.
  const inherited = groupsNaming(robots, '*')
    .flatMap(({ lines }) => lines)
    .filter((line) => /^(?:content-|crawl-delay)/i.test(line))
  const byRules = new Map<string, string[]>()
  for (const token of tokens) {
    const own = groupsNaming(robots, token)
    const rules = own.length > 0 ? outweighing(own) : [...inherited, ...signal, 'Disallow: /']
    const key = rules.join('\n')
    if (rules.length > 0) byRules.set(key, [...(byRules.get(key) ?? []), `User-agent: ${token}`])
  }
  return [...byRules].map(([rules, agents]) => [...agents, ...rules.split('\n')])
}

/** The rules that close the site to a crawler that has these groups. An `Allow` of a part stays an exception. */
function outweighing(groups: readonly RobotsGroup[]): string[] {
  const general = groups.flatMap(({ rules }) => rules).filter(({ pattern }) => EVERY_PATH.test(pattern))
  const longest = (allows: boolean): number =>
    general.reduce((most, rule) => (rule.allows === allows ? Math.max(most, rule.pattern.length) : most), 0)
  // The longer rule decides, and `Allow` wins a tie.
  return longest(false) > longest(true) ? [] : [`Disallow: /${'*'.repeat(longest(true))}`]
}

/** Crawlers merge the groups that name them, so this one gives the signal to every group and changes no rule. */
function signalGroups(text: string, signal: readonly string[]): string[][] {
  if (signal.length === 0) return []
  const named = Array.from(text.matchAll(AGENT_LINE), ([, token = '']) => token.trim()).filter(Boolean)
  const group = (tokens: Iterable<string>): string[] => [
    ...Array.from(tokens, (token) => `User-agent: ${token}`),
    ...signal,
    'Disallow:',
  ]
  // `*` gets a group of its own, because some parsers ignore the other names in any group that has it.
  const others = new Set(named.filter((token) => token !== '*'))
  return others.size > 0 ? [group(['*']), group(others)] : [group(['*'])]
}
