// Warns of options that need code to run for each request, which the chosen host cannot do.
import type { AgentlaneOptions } from '../../serve/options/options.ts'
import type { HostKind } from './plan.ts'

interface HostRequirement {
  readonly hosts: readonly HostKind[]
  /** A value with which the option needs nothing from the host. */
  readonly idle?: unknown
}

const NEEDS: Readonly<Record<string, HostRequirement>> = {
  additionalBotUserAgents: { hosts: ['nginx', 'function'] },
  enableUserAgentDetection: { hosts: ['nginx', 'function'], idle: false },
  sharedCache: { hosts: ['nginx', 'function'], idle: false },
  browserAgents: { hosts: ['function'], idle: 'html' },
  notFoundStatus: { hosts: ['fallback', 'function'], idle: 404 },
  search: { hosts: ['fallback', 'function'], idle: false },
  sectionLinks: { hosts: ['function'], idle: false },
  mcp: { hosts: ['fallback', 'function'] },
  onVisit: { hosts: [] },
  verify: { hosts: [] },
}

const REMEDIES: Readonly<Record<HostKind, string>> = {
  files: 'files alone cannot honour it: add --platform, or run "agentlane serve"',
  nginx: 'nginx cannot honour it: put "agentlane serve" behind it',
  fallback: 'files are served without the Worker: add --worker-first',
  function: 'code cannot be copied into the function: add it to the generated file',
}

/** A warning for each option that neither the build nor the host honours. */
export function unhonouredOptions(options: AgentlaneOptions, host: HostKind): string[] {
  const warnings = Object.entries(options).flatMap(([name, value]) => {
    const need = NEEDS[name]
    const isMet = !need || value === undefined || value === need.idle || need.hosts.includes(host)
    if (isMet) return []
    // Options that are functions work on no host, so running the Worker first would not help.
    return `${name} is ignored, as ${REMEDIES[host === 'fallback' && need.hosts.length === 0 ? 'function' : host]}`
  })
  if (options.site?.index !== undefined)
    warnings.push('site.index is ignored, as a build makes its own, in llms-index/')
  return warnings
}
