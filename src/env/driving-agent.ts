import { clean, type Identity, readClient } from './announced.ts'
import { MARKERS, type Marker, OVERRIDES } from './markers.ts'
import { type Environment, matchMarker, offSwitchIn } from './match.ts'
import type { CanonicalAgentName } from './names.ts'

/** The agent that claims to be running this process. Use it for attribution, never for authorization. */
export interface DrivingAgent {
  name: CanonicalAgentName
  /** The name of the variable that identified the agent, or `mcp-client`. */
  source: string
  version?: string
  /** Every agent found, in order of precedence, when there are two or more: one agent has started another. */
  markers?: CanonicalAgentName[]
  /** What an agent named `other` calls itself. */
  otherValue?: string
}

/** The options of `getDrivingAgent`. */
export interface DrivingAgentOptions {
  /** Your own override variable, read in place of `AGENTLANE_AGENT` and `NETLIFY_AGENT`. `none` turns detection off. */
  override?: string | undefined
  /** For an MCP server: the `clientInfo` of the handshake. */
  client?: { name: string; version?: string | undefined } | undefined
  /** Also count the markers that a person's shell can carry. It finds older agents, and some people. */
  weakMarkers?: boolean | undefined
}

/** Drops the fields that have no value. */
export function withoutAbsent<Fields extends object>(fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value)) as Fields
}

/**
 * The AI agent that is running this process, or undefined for a person or a script. It reads `env` alone,
 * `process.env` by default, and never throws.
 *
 * @example
 * getDrivingAgent({ AI_AGENT: 'claude-code_2-1-0_agent' }) // { name: 'claude', source: 'AI_AGENT', version: '2.1.0' }
 */
export function getDrivingAgent(env?: Environment, options?: DrivingAgentOptions): DrivingAgent | undefined {
  const { override, client, weakMarkers } = options ?? {}
  if (offSwitchIn(env, override)) return undefined
  const match = (marker: Marker): [string, Identity | undefined] => [marker[0], matchMarker(marker, env, weakMarkers)]
  const found = [
    ...(override ? [[override] as const] : OVERRIDES).map(match),
    ['mcp-client', readClient(client)] as const,
    ...MARKERS.map(match),
  ].flatMap(([source, identity]) => (identity ? { source, ...identity } : []))
  if (!found[0]) return undefined
  const { name, source, version, otherValue } = found[0]
  const markers = [...new Set(found.map((each) => each.name))]
  return withoutAbsent({ name, source: clean(source), version, markers: markers[1] && markers, otherValue })
}
