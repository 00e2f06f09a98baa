import { readAccept } from '../../detect/accept.ts'
import { refusesMarkdownType } from '../../detect/agent.ts'
import { getRequestAgent } from '../../detect/index.ts'
import { inheritPolicy, makePrivate } from '../../http/caching.ts'
import { isUnchanged, validatorsOf } from '../../http/conditions.ts'
import { digest } from '../../http/digest.ts'
import { addVary } from '../../http/headers.ts'
import type { Rendered } from '../../site/page/render.ts'
import { estimateTokens } from '../../site/page/tokens.ts'
import type { Answer, Exchange } from '../exchange.ts'
import { isNegotiated } from '../identify/decision.ts'
import { addIndexLink, indexLinkOf } from './discovery.ts'

export type MarkdownText = Pick<Rendered, 'body' | 'digest' | 'tokens' | 'htmlTokens'>

export async function markdownText(text: string): Promise<MarkdownText> {
  const body = new TextEncoder().encode(text)
  return { body, digest: await digest(body), tokens: estimateTokens(body) }
}

/** Some agents' tools refuse `text/markdown`; they get the same text as `text/plain` unless they name the type. */
export function markdownType({ decision, settings }: Exchange): 'text/markdown' | 'text/plain' {
  if (!settings.enableUserAgentDetection || readAccept(decision.headers.get('accept'))?.markdown) return 'text/markdown'
  const agent = getRequestAgent(decision, settings)
  return agent && refusesMarkdownType(agent) ? 'text/plain' : 'text/markdown'
}

/** Sets the headers that every text response from agentlane has. */
export function labelMarkdown({ decision, settings, vary }: Exchange, headers: Headers, type: string): void {
  headers.set('content-type', `${type}; charset=utf-8`)
  headers.set('x-content-type-options', 'nosniff')
  if (settings.contentSignal) headers.set('content-signal', settings.contentSignal)
  addVary(headers, vary)
  if (isNegotiated(decision) && !settings.sharedCache) makePrivate(headers)
  else inheritPolicy(headers, decision.headers)
}

/** Answers with Markdown, or with a 304 when the client has it. `headers` are the ones that carry over. */
export function markdownAnswer(
  exchange: Exchange,
  text: MarkdownText,
  status: number,
  headers: Headers,
  type: string = markdownType(exchange),
): Answer {
  labelMarkdown(exchange, headers, type)
  if (exchange.decision.signal && status < 300) addIndexLink(headers, indexLinkOf(exchange.settings))
  // The ETag is weak, so that it stays valid when a proxy compresses the text.
  const etag = `W/"${type === 'text/plain' ? 'txt' : 'md'}-${text.digest}"`
  headers.set('etag', etag)
  headers.set('x-markdown-tokens', String(text.tokens))
  const unchanged = status < 300 && isUnchanged(exchange.decision.headers, validatorsOf(headers))
  if (!unchanged) headers.set('content-length', String(text.body.length))
  const body = unchanged || exchange.decision.method === 'HEAD' ? null : text.body
  const response = { status: unchanged ? 304 : status, headers, body }
  const tokens = { ...(text.htmlTokens !== undefined && { before: text.htmlTokens }), after: text.tokens }
  return { response, outcome: { isPage: true, format: 'markdown', status: response.status, tokens } }
}
