// The negotiation rules as nginx maps. Where a map cannot express a rule of src/serve/identify, the client gets HTML.
import { FETCH_TOOLS } from '../../detect/catalog/fetch-tools.ts'
import { CATALOG, type CatalogAgent, shellToken } from '../../detect/catalog/index.ts'
import { SEARCH_ENGINE } from '../../detect/signs.ts'
import type { AgentlaneOptions } from '../../serve/options/options.ts'
import { resolveRules } from '../../serve/policy/policy.ts'
import { globsOf } from '../../site/path-patterns.ts'
import { decodePath } from '../../site/paths.ts'
import type { PlatformPlan } from './plan.ts'

/**
 * Escapes a name for a regular expression. Only letters, digits, `_` and `-` stay, so it cannot end an nginx string.
 */
const literal = (name: string): string =>
  [...Buffer.from(name)]
    .map((byte) =>
      /[\w-]/.test(String.fromCharCode(byte)) ? String.fromCharCode(byte) : `\\x${byte.toString(16).padStart(2, '0')}`,
    )
    .join('')

/** One line of a map for each agent, since nginx limits the length of one parameter. */
function agentLines(names: readonly (readonly string[])[], value: string): string {
  const lines = names.filter((each) => each.length > 0)
  return lines.map((each) => `  "~*(?<![a-z0-9])(?:${each.map(literal).join('|')})(?![a-z0-9])" ${value};\n`).join('')
}

/** Brands are left out: they also name people's apps. */
const tokensOf = (agent: CatalogAgent): string[] => [
  ...(agent.tokens ?? []),
  ...(agent.shell ? [shellToken(agent)] : []),
]

/** A map from Accept to the first decimal of a weight: 0 to 9, or `full`. The first of `types` that is named counts. */
function weightMap(variable: string, types: readonly string[]): string {
  const lines = types.flatMap((type) => {
    const member = `(?:^|,)\\s*${type}\\s*`
    return [
      `  "~*${member};(?:[^,]*;)?\\s*q\\s*=\\s*0(?![.0-9])" 0;`,
      `  "~*${member};(?:[^,]*;)?\\s*q\\s*=\\s*0?\\.(?<${variable}_digit>[0-9])" $${variable}_digit;`,
      `  "~*${member}(?:[;,]|$)" full;`,
    ]
  })
  return `map $http_accept $${variable} {\n${lines.join('\n')}\n}`
}

export function clientMaps({
  additionalBotUserAgents = [],
  enableUserAgentDetection = true,
}: AgentlaneOptions): string {
  const needsHtml = Object.entries(FETCH_TOOLS).flatMap(([token, tool]) =>
    tool.parsesAllAsHtml || tool.isBrowser ? [[token]] : [],
  )
  const agents = [
    agentLines(needsHtml, '""'),
    ...CATALOG.map((agent) => agentLines([tokensOf(agent)], agent.refusesMarkdownType ? 'plain' : 'markdown')),
    agentLines(
      additionalBotUserAgents.map((name) => [name]),
      'markdown',
    ),
  ]
  const atLeastHtml = [1, 2, 3, 4, 5, 6, 7, 8, 9].map((digit) => `${digit}:[0-${digit}]?`).join('|')
  return `# The weights of Markdown and of HTML in Accept.
${weightMap('agentlane_markdown_q', ['text/(?:x-)?markdown'])}
${weightMap('agentlane_html_q', ['text/html', 'application/xhtml\\+xml', 'text/\\*', '\\*/\\*'])}

# The type of text that a known agent reads.
map $http_user_agent $agentlane_agent {
${enableUserAgentDetection ? agents.join('') : ''}  default "";
}

# Accept decides where it names Markdown. Otherwise a known agent gets it, unless a browser sent the request.
map $request_method:$agentlane_markdown_q:$agentlane_html_q:$agentlane_agent:$http_sec_fetch_dest:$http_sec_fetch_mode $agentlane_wants {
  "~^(?:GET|HEAD):(?:full:\\w*|${atLeastHtml}):" 1;
  "~^(?:GET|HEAD)::\\w*:\\w+::(?:cors)?$" 1;
  default 0;
}
`
}

/** One of `excludePaths` as a regular expression. */
function pathPattern(pattern: string): string {
  const globs = globsOf(pattern).map(({ parts, subject }) => {
    const endings = subject === 'page' ? '(?:/|(?:/index)?(?:\\.html?)?(?:\\.md)?)' : ''
    return parts.map(literal).join('.*') + endings
  })
  return `(?:${globs.join('|')})`
}

/** The maps that give `$agentlane_refused`; undefined when the policy blocks nobody. */
export function policyMaps({ options, rootPath }: PlatformPlan): string | undefined {
  const { isBlocked } = resolveRules(options)
  if (!isBlocked) return undefined
  const line = (tokens: readonly string[], value: string): string =>
    agentLines([tokens], isBlocked(new Map([['user-agent', tokens[0]]])) ? value : '""')
  const agents = [
    ...CATALOG.map((agent) => line(tokensOf(agent), 'listed')),
    ...(options.additionalBotUserAgents ?? []).map((name) => line([name], 'additional')),
  ]
  const root = literal(decodePath(rootPath))
  const open = ['/robots.txt', ...(options.excludePaths ?? [])].map(
    (each) => `  "~*^${root}${pathPattern(each)}$" 0;\n`,
  )
  return `# The policy: the agents that it blocks, and the paths on which it does.
map $http_user_agent $agentlane_blocked {
  "~*${SEARCH_ENGINE.source}" "";
${agents.join('')}}
map $uri $agentlane_guarded {
${open.join('')}  "~^${root}(?:/|$)" 1;
}
# A name of the owner's may also be a word in a browser's User-Agent.
map $agentlane_guarded:$request_method:$agentlane_blocked:$http_sec_fetch_dest $agentlane_refused {
  "~^1:(?:GET|HEAD|POST):(?:listed:|additional:$)" 1;
}
`
}
