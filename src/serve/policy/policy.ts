import { browserRequestKind } from '../../detect/browser.ts'
import { type AgentPurpose, CATALOG } from '../../detect/catalog/index.ts'
import { ROBOTS_READERS } from '../../detect/catalog/robots-tokens.ts'
import type { HeaderReader } from '../../detect/headers.ts'
import { getRequestAgent, type RequestAgent } from '../../detect/index.ts'
import { SEARCH_ENGINE } from '../../detect/signs.ts'
import type { RobotsPolicy } from '../../site/robots/policy.ts'
import type { AgentlaneOptions, PolicyAction } from '../options/options.ts'

/** The options `policy` and `contentSignal`, ready for use. */
export interface PolicyRules {
  /** Undefined when there is nothing to add to robots.txt. */
  readonly robots: RobotsPolicy | undefined
  /** Whether a request is to be refused. Undefined when the policy blocks nobody. */
  readonly isBlocked: ((headers: HeaderReader) => boolean) | undefined
  /** Whether an agent is blocked. It is for agents that name themselves outside the headers, as MCP clients do. */
  readonly blocksAgent: (agent: NamedAgent) => boolean
}

type NamedAgent = Pick<RequestAgent, 'name' | 'purpose'>

const CATALOGUED = new Set(CATALOG.map(({ name }) => name))

/**
 * Finds the policy's action for an agent. A purpose applies only to agents in the catalog, since others' are guessed.
 */
function actionFinder(policy: AgentlaneOptions['policy'] = {}): (agent: NamedAgent) => PolicyAction | undefined {
  const actions = new Map(Object.entries(policy).map(([key, action]) => [key.toLowerCase(), action]))
  return ({ name, purpose }) =>
    actions.get(name.toLowerCase()) ?? (CATALOGUED.has(name) ? actions.get(purpose) : undefined)
}

export function resolveRules(options: AgentlaneOptions): PolicyRules {
  const { policy = {}, contentSignal, additionalBotUserAgents = [] } = options
  const actionFor = actionFinder(policy)
  const additional = additionalBotUserAgents
    .filter((name) => /^[\w .-]+$/.test(name) && !CATALOGUED.has(name.toLowerCase()))
    .map((name) => ({ name, purpose: 'unknown' as AgentPurpose, tokens: [name] }))
  const disallowed = [...ROBOTS_READERS, ...additional]
    .filter((agent) => (actionFor(agent) ?? 'allow') !== 'allow')
    .flatMap(({ tokens }) => tokens)

  const isBlocked = (headers: HeaderReader): boolean => {
    const agent = getRequestAgent({ headers }, options)
    if (!agent || agent.method === 'heuristic' || actionFor(agent) !== 'block') return false
    // The owner's own token may also be a word in a browser's User-Agent.
    if (!CATALOGUED.has(agent.name) && browserRequestKind(headers)) return false
    // An operator may sign its search engine's requests as it does its agent's.
    return !SEARCH_ENGINE.test(headers.get('user-agent')?.toLowerCase() ?? '')
  }
  return {
    robots: disallowed.length > 0 || contentSignal ? { disallowed, contentSignal } : undefined,
    isBlocked: Object.values(policy).includes('block') ? isBlocked : undefined,
    blocksAgent: (agent) => actionFor(agent) === 'block',
  }
}
