import { clean, type Identity, readAnnounced } from './announced.ts'
import { MARKERS, type Marker, OVERRIDES } from './markers.ts'

/** Variables by name, such as `process.env`. */
export type Environment = Readonly<Record<string, string | undefined>>

/** A variable's value, or '' when it is unset or may not be read, as in Deno without `--allow-env`. */
function read(env: Environment | undefined, variable: string): string {
  try {
    const value = (env ?? process.env)[variable]
    return typeof value === 'string' ? value : ''
  } catch {
    return ''
  }
}

/**
 * Returns the name of the override variable that turns detection off with the value `none`, if any. The first one that
 * is set decides. A person's `AGENTLANE_AGENT=none` also applies to a CLI that has its own override.
 */
export function offSwitchIn(env: Environment | undefined, override?: string): string | undefined {
  const variables = override ? [override, 'AGENTLANE_AGENT'] : OVERRIDES.map(([variable]) => variable)
  const first = variables.find((variable) => read(env, variable).trim())
  return first && /^\s*none\s*$/i.test(read(env, first)) ? first : undefined
}

/** Returns the agent that one marker identifies. `env` defaults to `process.env`. */
export function matchMarker(
  [variable, name, { is = /./s, and, unless, version, weak } = {}]: Marker,
  env: Environment | undefined,
  weakMarkers?: boolean,
): Identity | undefined {
  const value = read(env, variable)
  const isSet = (other: string): string => read(env, other)
  if (!name) {
    const announced = readAnnounced(value)
    // A person's terminal pane inside an agent inherits AI_AGENT, so the `unless` variables cancel that too.
    const cancels = ([, agent, conditions]: Marker): boolean | undefined =>
      agent === announced?.name && conditions?.unless?.some(isSet)
    return variable === 'AI_AGENT' && MARKERS.some(cancels) ? undefined : announced
  }
  const found = typeof is === 'string' ? value === is && [] : is.exec(value)
  if (!found || (weak && !weakMarkers)) return undefined
  if ((and && !isSet(and)) || unless?.some(isSet)) return undefined
  return { name, version: clean(version ? read(env, version) : found[1]) }
}
