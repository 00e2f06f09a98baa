import { matchAdditional } from './additional.ts'
import { browserRequestKind, hasBrowserFingerprint, namesLanguage } from './browser.ts'
import { type AgentPurpose, CATALOG, type CatalogAgent } from './catalog/index.ts'
import { type DetectionHeaders, headersOf, type RequestLike } from './headers.ts'
import { matchSignatureAgent } from './signature-agent.ts'
import { readUserAgent } from './user-agent.ts'

/** The method that recognised an agent. */
export type DetectionMethod = 'ua-match' | 'signature-agent' | 'heuristic'

/** Who a request claims to come from. */
export type RequestAgent = {
  /** The catalog's name, an entry of `additionalBotUserAgents`, or an unknown agent's product name. */
  name: string
  operator?: string
  purpose: AgentPurpose
  method: DetectionMethod
}

export type DetectionResult = { detected: true; method: DetectionMethod } | { detected: false; method: null }

export type DetectionOptions = {
  /** More User-Agent tokens that identify an agent. */
  additionalBotUserAgents?: readonly string[] | undefined
}

/**
 * Names the AI agent that a request claims to come from. Any client can make or hide the claim.
 *
 * @example
 * getRequestAgent(request) // { name: 'gptbot', operator: 'OpenAI', purpose: 'training', method: 'ua-match' }
 */
export function getRequestAgent(request: RequestLike, options?: DetectionOptions): RequestAgent | undefined {
  const headers: DetectionHeaders = headersOf(request)
  const userAgent = headers.get('user-agent')
  const parsed = userAgent ? readUserAgent(userAgent) : null

  if (parsed && 'agent' in parsed && (parsed.kind !== 'brand' || !browserRequestKind(headers))) {
    return describe(parsed.agent, 'ua-match')
  }
  const additional = options && userAgent && matchAdditional(userAgent, options.additionalBotUserAgents)
  if (additional) return { name: additional, purpose: 'unknown', method: 'ua-match' }

  const signatureAgent = headers.get('signature-agent')
  const signer = signatureAgent && matchSignatureAgent(signatureAgent)
  if (signer) return describe(signer, 'signature-agent')

  if (!parsed || 'agent' in parsed || hasBrowserFingerprint(headers)) return undefined
  if (parsed.kind === 'doubtful' && namesLanguage(headers)) return undefined
  return { name: parsed.name, purpose: 'unknown', method: 'heuristic' }
}

/**
 * Returns whether a request claims to come from an AI agent, and which method detected it.
 *
 * @example
 * isAIAgent(request) // { detected: true, method: 'ua-match' }
 */
export function isAIAgent(request: RequestLike): DetectionResult {
  const agent = getRequestAgent(request)
  return agent ? { detected: true, method: agent.method } : { detected: false, method: null }
}

const REFUSING = new Set(CATALOG.filter((agent) => agent.refusesMarkdownType).map((agent) => agent.name))

/** Whether the agent's web tool needs Markdown to be typed `text/plain`. */
export function refusesMarkdownType(agent: RequestAgent): boolean {
  return REFUSING.has(agent.name)
}

function describe({ name, operator, purpose }: CatalogAgent, method: DetectionMethod): RequestAgent {
  return operator ? { name, operator, purpose, method } : { name, purpose, method }
}
