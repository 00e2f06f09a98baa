// Who sent a request. The middleware and `agentlane report` share these rules, so that their counts agree.

import { readAccept } from '../../detect/accept.ts'
import { type HeaderReader, MAX_HEADER_LENGTH } from '../../detect/headers.ts'
import { type DetectionOptions, getRequestAgent, type RequestAgent } from '../../detect/index.ts'
import { memoize } from '../../detect/memoize.ts'
import { CRAWLER_CONVENTIONS, OTHER_JOB, PERSONAL_DEVICE } from '../../detect/signs.ts'
import { isFromOwnPage, ownRequestOf, SELF_FETCH_MARK } from './own-requests.ts'
import type { Visit } from './visit.ts'

export type Visitor = Pick<Visit, 'client' | 'agent' | 'method' | 'userAgent' | 'referrer'>

/** Longer headers are cut, so that no client can make a log's lines large. */
const MAX_USER_AGENT_LENGTH = 512
const BROWSER = /\b(?:mozilla|opera)\/|^(?:lynx|e?links|w3m|dillo|netsurf)\b/
const AUTOMATED_BROWSER = /headless|phantomjs|lighthouse|ptst\/|googleother|-google\b|\bgoogle-[a-z]/
const HOST_NAME = /^[a-z][a-z\d+.-]{0,30}:\/\/(?:[^/?#@]{0,200}@)?([\w.-]{1,253})(?:[:/?#]|$)/i

/** A doubtful case counts as a person, because people's User-Agents are kept out of logs. */
const isPersonsProgram = memoize((userAgent: string): boolean => {
  const text = userAgent.slice(0, MAX_HEADER_LENGTH).toLowerCase()
  if (CRAWLER_CONVENTIONS.test(text) || AUTOMATED_BROWSER.test(text)) return false
  return PERSONAL_DEVICE.test(text) || (BROWSER.test(text) && !OTHER_JOB.test(text))
})

/** The kind of client, and its name if it is an agent that gives one. */
export function identify(
  headers: HeaderReader,
  options?: DetectionOptions,
): { client: Visit['client']; agent?: RequestAgent } {
  if (ownRequestOf(headers)) return { client: 'bot' }
  const agent = getRequestAgent({ headers }, options)
  if (agent) return { client: 'agent', agent }
  const client = isPersonsProgram(headers.get('user-agent') ?? '') ? 'person' : 'bot'
  const quality = readAccept(headers.get('accept'))
  if (!quality || quality.markdown === 0 || quality.markdown < quality.html) return { client }
  // A person who clicks the copy button asks for Markdown too.
  return { client: client === 'person' && isFromOwnPage(headers) ? 'person' : 'agent' }
}

/**
 * Marks a request that passes a visitor's headers on to the site's public address, so that the host's log does not
 * show the visitor twice. A person's User-Agent stays as it is, because a session can be bound to it.
 */
export function markSelfFetch(headers: Headers): void {
  if (ownRequestOf(headers) || identify(headers).client === 'person') return
  headers.set('user-agent', (headers.get('user-agent') ?? 'unknown') + SELF_FETCH_MARK)
}

/** Describes the client for a visit. Set `isAgentsRoute` for an endpoint that only agents call. */
export function describeVisitor(headers: HeaderReader, options?: DetectionOptions, isAgentsRoute = false): Visitor {
  const { client: identified, agent } = identify(headers, options)
  const client = isAgentsRoute && !ownRequestOf(headers) ? 'agent' : identified
  const userAgent = client !== 'person' && headers.get('user-agent')?.slice(0, MAX_USER_AGENT_LENGTH)
  const referrer = hostNameOf(headers.get('referer') ?? '')
  return {
    client,
    ...(agent && { agent }),
    method: agent?.method ?? null,
    ...(userAgent && { userAgent }),
    ...(referrer && { referrer }),
  }
}

/** An IP address is left out, because it could be the visitor's own. */
function hostNameOf(url: string): string | undefined {
  const host = HOST_NAME.exec(url)?.[1]?.toLowerCase()
  return host && /[a-z]/.test(host) ? host : undefined
}
