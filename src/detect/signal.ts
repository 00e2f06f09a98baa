import { readAccept } from './accept.ts'
import { matchAdditional } from './additional.ts'
import type { DetectionOptions } from './agent.ts'
import { readUserAgent } from './user-agent.ts'

export type LlmSignalMdSuffix = { type: 'md-suffix'; originalPath: string }
export type LlmSignalAcceptHeader = { type: 'accept-header'; quality: number }
export type LlmSignalUserAgent = { type: 'user-agent'; botName: string }
export type LlmSignal = LlmSignalMdSuffix | LlmSignalAcceptHeader | LlmSignalUserAgent

export type LlmSignalOptions = DetectionOptions & {
  /** Whether a path that ends in `.md` is a signal. Default: true. */
  enableMdSuffix?: boolean | undefined
  /** Whether a catalogued or additional User-Agent token is a signal. Default: true. */
  enableUserAgentDetection?: boolean | undefined
}

/**
 * The first sign that a request wants Markdown: a `.md` path, Markdown in Accept, or an agent's token.
 * It reports a signal and does not negotiate, so Markdown counts with any quality above 0.
 *
 * @example
 * detectLlmSignal('/pricing.md', null, null) // { type: 'md-suffix', originalPath: '/pricing' }
 */
export function detectLlmSignal(
  pathname: string,
  accept: string | null | undefined,
  userAgent: string | null | undefined,
  options?: LlmSignalOptions,
): LlmSignal | null {
  const { enableMdSuffix = true, enableUserAgentDetection = true, additionalBotUserAgents } = options ?? {}
  if (enableMdSuffix && pathname.endsWith('.md')) {
    return { type: 'md-suffix', originalPath: pathname.slice(0, -'.md'.length) || '/' }
  }

  const quality = readAccept(accept)?.markdown
  if (quality) return { type: 'accept-header', quality }

  if (!enableUserAgentDetection || !userAgent) return null
  const parsed = readUserAgent(userAgent)
  const botName = parsed && 'token' in parsed ? parsed.token : matchAdditional(userAgent, additionalBotUserAgents)
  return botName ? { type: 'user-agent', botName } : null
}

/** Whether `detectLlmSignal` finds a signal. */
export function isLlmRequest(
  pathname: string,
  accept: string | null | undefined,
  userAgent: string | null | undefined,
  options?: LlmSignalOptions,
): boolean {
  return detectLlmSignal(pathname, accept, userAgent, options) !== null
}
