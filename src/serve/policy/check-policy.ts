import { CATALOG } from '../../detect/catalog/index.ts'
import { ROBOTS_READERS } from '../../detect/catalog/robots-tokens.ts'
import { SEARCH_ENGINE } from '../../detect/signs.ts'
import type { AgentlaneOptions } from '../options/options.ts'

const ACTIONS: readonly unknown[] = ['allow', 'disallow', 'block']
const PURPOSES = [...new Set<string>(CATALOG.map(({ purpose }) => purpose))]
/** These govern the use of what another crawler fetched, and no request names them. */
const NEVER_SENT = ['google-extended', 'applebot-extended']

/** Throws one line that names the first wrong entry of `policy`. */
export function checkPolicy({ policy = {}, additionalBotUserAgents = [] }: AgentlaneOptions): void {
  const known = [...PURPOSES, ...CATALOG.map(({ name }) => name), ...additionalBotUserAgents]
  const seen = new Set<string>()
  for (const [key, action] of Object.entries(policy)) {
    const name = key.toLowerCase()
    const refuse = (reason: string): never => {
      throw new TypeError(`policy: ${JSON.stringify(key)} ${reason}`)
    }
    if (!known.some((each) => each.toLowerCase() === name)) refuse(whyUnknown(name))
    if (SEARCH_ENGINE.test(name) && !NEVER_SENT.includes(name)) refuse(whyUnknown(name))
    if (action !== undefined && !ACTIONS.includes(action)) refuse('must be "allow", "disallow" or "block"')
    if (seen.has(name)) refuse('is given twice, in different letter case')
    seen.add(name)
  }
}

function whyUnknown(name: string): string {
  if (SEARCH_ENGINE.test(name)) return 'is a search engine, which the policy never stops'
  const sender = CATALOG.find(({ tokens = [], brands = [] }) =>
    [...tokens, ...brands].some((token) => token.toLowerCase() === name),
  )
  return sender
    ? `is a token of the agent "${sender.name}"; use that name`
    : `is no purpose (${PURPOSES.join(', ')}), no agent of the catalog and not in additionalBotUserAgents`
}

/** Warnings about the entries of a valid policy that have no effect. `rootPath` is where the site is mounted. */
export function policyWarnings({ policy = {} }: AgentlaneOptions, rootPath: string): string[] {
  const stated = Object.entries(policy).filter(([, action]) => action === 'disallow' || action === 'block')
  const warnings = stated.flatMap(([key, action]) => {
    const name = key.toLowerCase()
    const isNamed = (agent: { name: string; purpose: string }): boolean => [agent.name, agent.purpose].includes(name)
    if (action === 'disallow' && CATALOG.some(isNamed) && !ROBOTS_READERS.some(isNamed)) {
      return `policy: "${key}" reads no robots.txt, so "disallow" has no effect; use "block"`
    }
    return action === 'block' && NEVER_SENT.includes(name)
      ? `policy: no request names "${key}", so "block" only states "disallow"`
      : []
  })
  if (stated.length === 0 || rootPath === '') return warnings
  return [
    ...warnings,
    `policy: not stated in robots.txt, as crawlers read that at the host's root, outside ${rootPath}`,
  ]
}
