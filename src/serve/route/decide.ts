import { browserRequestKind } from '../../detect/browser.ts'
import type { HeaderReader } from '../../detect/headers.ts'
import { mayBePage, pageCandidates, parseTarget, pathAndQuery } from '../../site/paths.ts'
import { type Decision, isMarkdownUrl, type Signal } from '../identify/decision.ts'
import { signalOf } from '../identify/rules.ts'
import { type Settings, sitePathOf } from '../options/settings.ts'
import { findRoute } from './table.ts'

/** Matches anything that the URL parser would change. Other targets are already normalised, and need no parsing. */
const NEEDS_PARSING = /[^!$%&(-;=?-[\]_a-z|~]|\/(?:\.|%2e)/i

/** Decides how to handle a request. `target` is its path and query. Returns undefined if agentlane ignores it. */
export function decide(
  settings: Settings,
  method: string,
  target: string,
  headers: HeaderReader,
): Decision | undefined {
  if (target[0] !== '/') return undefined
  const parsed = NEEDS_PARSING.test(target) ? pathAndQuery(parseTarget(target)) : target
  const query = parsed.indexOf('?')
  const path = sitePathOf(settings, query < 0 ? parsed : parsed.slice(0, query))
  if (path === undefined) return undefined
  const route = findRoute(settings, method, path, headers)?.name
  if (!route && ((method !== 'GET' && method !== 'HEAD') || settings.isExcluded(path))) return undefined

  const search = query < 0 ? '' : parsed.slice(query)
  const signal = route ? null : signalOf({ path, search }, headers, settings)
  if (isMarkdownUrl({ signal, path }) && settings.isExcluded(pageCandidates(path)[0] as string)) return undefined
  const announces =
    (settings.announce || settings.copyButton) && mayBePage(path) && browserRequestKind(headers) !== 'subresource'
  const action = route ? 'route' : signal ? 'markdown' : announces ? 'announce' : 'pass'
  if (action !== 'pass' && !mayIntercept(action, signal, headers)) return undefined
  const startedAt = settings.onVisit || settings.host.onRequest ? performance.now() : undefined
  return { action, route, intercept: action !== 'pass', signal, method, path, search, headers, startedAt }
}

/**
 * A Fetch Request can carry neither a WebSocket handshake nor the body of a GET. A GET with a body is therefore
 * intercepted only if it explicitly asks for Markdown or for one of agentlane's routes.
 */
function mayIntercept(action: Decision['action'], signal: Signal | null, headers: HeaderReader): boolean {
  if (headers.get('upgrade')?.toLowerCase() === 'websocket') return false
  const unasked = action === 'announce' || signal === 'user-agent'
  return !(unasked && Number(headers.get('content-length')) > 0)
}
