import { ROBOTS_READERS } from '../detect/catalog/robots-tokens.ts'
import { groupsFor, isAllowed, parseRobots, type Robots } from '../site/robots/robots-txt.ts'
import { type Agent, KNOWN_NAMES } from './count/clients.ts'
import { pathAndQueryOf } from './count/target.ts'
import type { LoggedRequest } from './formats/request.ts'
import { readText } from './input/files.ts'

/** Whether robots.txt denies an agent what it asked for. */
export type RobotsCheck = (agent: Agent, request: LoggedRequest) => boolean

/** Reads the file that `--robots` names. */
export async function readRobotsFile(file: string): Promise<RobotsCheck> {
  const text = await readText('--robots', file)
  const robots = parseRobots(text)
  if (robots.groups.length + robots.sitemaps.length === 0 && /^\s*[^\s#]/m.test(text)) {
    throw new Error(`--robots: "${file}" is no robots.txt, as it has no User-agent line`)
  }
  return robotsCheck(robots)
}

function robotsCheck(robots: Robots): RobotsCheck {
  const readers = new Map(
    ROBOTS_READERS.map(({ name, purpose, tokens }) => [
      `${purpose} ${name}`,
      tokens.map((token) => ({ token: token.toLowerCase(), groups: groupsFor(robots, token) })),
    ]),
  )
  return ({ name, purpose }, { userAgent, target }) => {
    if (!KNOWN_NAMES.has(name)) return !isAllowed(groupsFor(robots, name), pathAndQueryOf(target))
    // A coding agent or a browser acts as its user would, and no line addresses it.
    const tokens = readers.get(`${purpose} ${name}`)
    if (!tokens) return false
    // If the agent has several tokens, use the one that this request sent.
    const text = tokens.length > 1 ? userAgent.toLowerCase() : ''
    const { groups = [] } = tokens.find(({ token }) => text.includes(token)) ?? tokens[0] ?? {}
    return !isAllowed(groups, pathAndQueryOf(target))
  }
}
