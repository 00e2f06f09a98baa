import { clean } from './announced.ts'
import { type DrivingAgent, withoutAbsent } from './driving-agent.ts'
import type { CanonicalAgentName } from './names.ts'

/** The fields of a `DrivingAgent`, under the names that they have in a telemetry event. */
export type AgentProperties = {
  agent?: CanonicalAgentName
  agent_source?: string
  agent_version?: string
  agent_markers?: CanonicalAgentName[]
  agent_other_value?: string
}

/**
 * Fields to spread into a telemetry event. Absent ones are left out, so there are none without an agent.
 *
 * @example
 * track('deploy', { site, ...agentProperties(getDrivingAgent()) })
 */
export function agentProperties(agent: DrivingAgent | undefined): AgentProperties {
  return withoutAbsent({
    agent: agent?.name,
    agent_source: agent?.source,
    agent_version: agent?.version,
    agent_markers: agent?.markers,
    agent_other_value: agent?.otherValue,
  })
}

/**
 * The User-Agent with one ` agent/<name>` token, which `getRequestAgent` reads on the server.
 *
 * @example
 * withAgentUserAgent('acme/1.0', getDrivingAgent()) // 'acme/1.0 agent/claude'
 */
export function withAgentUserAgent(userAgent: string, agent: DrivingAgent | undefined): string {
  if (!agent) return userAgent
  const token = `agent/${clean(agent.name)}`
  const words = userAgent.split(' ')
  if (words.includes(token)) return userAgent
  // Another agent's token is removed, because a server would read the first one and miss ours.
  return [...words.filter((word) => !/^agent\/([a-z][a-z-]*|v0)$/.test(word)), token].join(' ').trim()
}

/**
 * A login or sign-up URL with `utm_content=<name>`, and `utm_term` for what an unknown agent calls itself.
 * A URL that has a `utm_content` is returned unchanged, and an existing `utm_term` is kept.
 *
 * @example
 * withAgentParams('https://example.com/login?ticket=1', getDrivingAgent()) // '…?ticket=1&utm_content=claude'
 */
export function withAgentParams(url: string | URL, agent: DrivingAgent | undefined): string {
  if (!agent) return `${url}`
  // The query is joined as text: URLSearchParams would encode the other parameters anew and break their signature.
  const [, path, query = '', fragment] = /^([^?#]*)\??([^#]*)(.*)/s.exec(`${url}`) ?? []
  const given = new URLSearchParams(query)
  if (given.has('utm_content')) return `${url}`
  const params = [...query.split('&').filter(Boolean), `utm_content=${clean(agent.name)}`]
  if (agent.otherValue && !given.has('utm_term')) params.push(`utm_term=${clean(agent.otherValue)}`)
  return `${path}?${params.join('&')}${fragment}`
}
