import { readAnnounced } from './announced.ts'
import { MARKERS, type Marker, OVERRIDES } from './markers.ts'
import { type Environment, matchMarker, offSwitchIn } from './match.ts'
import type { CanonicalAgentName } from './names.ts'

/** Variables that look like markers but never count, grouped by the reason. */
export const IGNORED: Readonly<Record<string, readonly string[]>> = {
  "set in a person's terminal too": [
    'CURSOR_TRACE_ID',
    'CURSOR_CLI',
    'TERM_PROGRAM',
    'ZED_TERM',
    'CODEIUM_EDITOR_APP_ROOT',
    'REPL_ID',
    'OPENCODE_CLIENT',
  ],
  "not shown to be absent from a person's terminal": [
    'ANTIGRAVITY_CLI_ALIAS',
    'CODEX_SHELL',
    'CODEX_INTERNAL_ORIGINATOR_OVERRIDE',
    'CURSOR_CONVERSATION_ID',
    'GEMINI_CLI_VERSION',
    'HERMES_SESSION_ID',
    'KILOCODE_FEATURE',
    'KIRO',
    'WINDSURF_AGENT',
  ],
  'a setting that a person exports': [
    'COPILOT_MODEL',
    'COPILOT_ALLOW_ALL',
    'COPILOT_GITHUB_TOKEN',
    'GOOSE_PROVIDER',
    'AIDER_API_KEY',
    'ANTHROPIC_API_KEY',
    'CODEX_HOME',
    'OR_APP_NAME',
    'GIT_PAGER',
  ],
  'a script is not an agent': ['CI', 'GITHUB_ACTIONS'],
}

/** The variables that were considered. Only names are given, because values can be keys, run ids or paths. */
export interface Explanation {
  /** In order of precedence. */
  seen: { variable: string; agent: CanonicalAgentName }[]
  ignored: { variable: string; reason: string }[]
}

function whyNot(marker: Marker, env: Environment): string {
  const [variable, agent, { and, unless } = {}] = marker
  const veto = unless?.find((other) => env[other])
  if (!agent)
    return readAnnounced(env[variable] ?? '') ? "inherited by that agent's terminal pane" : 'its value names no agent'
  if (veto) return `${veto} is set`
  if (and && !env[and]) return `counts only together with ${and}`
  if (matchMarker(marker, env, true)) return "a person's shell can carry it, so it counts only with weakMarkers"
  return 'its value is not the one that an agent sets'
}

/** Lists the markers that `getDrivingAgent` finds in an environment, and the variables that it ignores on purpose. */
export function explainEnvironment(env: Environment): Explanation {
  const present = [...OVERRIDES, ...MARKERS].filter(([variable]) => env[variable])
  const offSwitch = offSwitchIn(env)
  if (offSwitch) {
    const variables = new Set(present.map(([variable]) => variable))
    const reason = `detection is turned off by ${offSwitch}=none`
    return { seen: [], ignored: [...variables].map((variable) => ({ variable, reason })) }
  }
  const seen = present.flatMap((marker) => {
    const identity = matchMarker(marker, env)
    return identity ? { variable: marker[0], agent: identity.name } : []
  })
  // A Map, because one variable can have several rows.
  const reasons = new Map([
    ...present.map((marker) => [marker[0], whyNot(marker, env)] as const),
    ...Object.entries(IGNORED).flatMap(([reason, variables]) => variables.map((each) => [each, reason] as const)),
  ])
  const ignored = [...reasons]
    .filter(([variable]) => env[variable] && !seen.some((each) => each.variable === variable))
    .map(([variable, reason]) => ({ variable, reason }))
  return { seen, ignored }
}
