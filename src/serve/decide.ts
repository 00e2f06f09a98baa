import { readAccept } from '../detect/accept.ts'
import { browserRequestKind } from '../detect/browser.ts'
import { DETECTION_HEADERS, type HeaderReader } from '../detect/headers.ts'
import { getRequestAgent } from '../detect/index.ts'
import { mayBePage, pageCandidates, parseTarget, pathAndQuery } from '../site/paths.ts'
import { type Settings, sitePathOf } from './settings.ts'

/** Why a request gets Markdown. */
export type Signal = 'md-suffix' | 'accept-header' | 'user-agent'

/** What to do with one request. */
export interface Decision {
  readonly action: 'markdown' | 'index' | 'announce' | 'pass'
  /** False when the application answers by itself, and only its headers are added to. */
  readonly intercept: boolean
  readonly signal: Signal | null
  readonly method: 'GET' | 'HEAD'
  /** The path from the site's root, percent-encoded. */
  readonly path: string
  /** '' or the query with its `?`. */
  readonly search: string
  readonly headers: HeaderReader
}

/** True when Markdown goes out at a URL where others get HTML. */
export function isNegotiated({ signal }: Decision): boolean {
  return signal === 'accept-header' || signal === 'user-agent'
}

interface Rule {
  readonly signal: Signal
  /** The request headers that the rule reads, from which Vary is made. */
  reads(settings: Settings): readonly string[]
  /** True for Markdown, false for HTML, undefined to ask the next rule. */
  wantsMarkdown(path: string, headers: HeaderReader, settings: Settings): boolean | undefined
}

/** The first rule that applies decides. */
const RULES: readonly Rule[] = [
  {
    signal: 'md-suffix',
    reads: () => [],
    wantsMarkdown: (path, _, { enableMdSuffix }) => (enableMdSuffix && path.endsWith('.md')) || undefined,
  },
  {
    signal: 'accept-header',
    reads: () => ['accept'],
    wantsMarkdown(_, headers) {
      const quality = readAccept(headers.get('accept'))
      return quality && quality.markdown > 0 && quality.markdown >= quality.html
    },
  },
  {
    signal: 'user-agent',
    reads: ({ enableUserAgentDetection }) => (enableUserAgentDetection ? DETECTION_HEADERS : []),
    wantsMarkdown(_, headers, settings) {
      if (!settings.enableUserAgentDetection) return undefined
      const kind = browserRequestKind(headers)
      if (kind === 'subresource' || (kind === 'navigation' && settings.browserAgents !== 'markdown')) return false
      return getRequestAgent({ headers }, settings) !== undefined
    },
  },
]

/** Every request header that the rules can read under these settings. */
export function decidingHeaders(settings: Settings): string[] {
  const names = new Set(RULES.flatMap((rule) => rule.reads(settings)))
  return [...names].map((name) => name.replace(/\b[a-z]/g, (letter) => letter.toUpperCase()))
}

const INDEX_FILE = /^\/(?:llms(?:-full|-[1-9]\d{0,3})?\.txt|sitemap\.md)$/
/** What the URL parser would change: a target without any of it is already in the form that a Request has. */
const NEEDS_PARSING = /[^!$%&(-;=?-[\]_a-z|~]|\/(?:\.|%2e)/i

/** Decides from a request's method, its path with or without a query, and its headers. Undefined: not ours. */
export function decide(
  settings: Settings,
  method: string,
  target: string,
  headers: HeaderReader,
): Decision | undefined {
  if ((method !== 'GET' && method !== 'HEAD') || target[0] !== '/') return undefined
  const parsed = NEEDS_PARSING.test(target) ? pathAndQuery(parseTarget(target)) : target
  const query = parsed.indexOf('?')
  const path = sitePathOf(settings, query < 0 ? parsed : parsed.slice(0, query))
  if (path === undefined || settings.isExcluded(path)) return undefined

  const isIndex = INDEX_FILE.test(path)
  const signal = isIndex ? null : signalOf(path, headers, settings)
  if (signal === 'md-suffix' && settings.isExcluded(pageCandidates(path)[0] as string)) return undefined
  const announces = settings.announce && mayBePage(path) && browserRequestKind(headers) !== 'subresource'
  const action = isIndex ? 'index' : signal ? 'markdown' : announces ? 'announce' : 'pass'
  if (action !== 'pass' && !mayIntercept(action, signal, headers)) return undefined
  const search = query < 0 ? '' : parsed.slice(query)
  return { action, intercept: action !== 'pass', signal, method, path, search, headers }
}

/** A Fetch Request carries neither a WebSocket's handshake nor a GET's body, which only asking for Markdown gives up. */
function mayIntercept(action: Decision['action'], signal: Signal | null, headers: HeaderReader): boolean {
  if (headers.get('upgrade')?.toLowerCase() === 'websocket') return false
  const unasked = action === 'announce' || signal === 'user-agent'
  return !(unasked && Number(headers.get('content-length')) > 0)
}

function signalOf(path: string, headers: HeaderReader, settings: Settings): Signal | null {
  for (const rule of RULES) {
    const wanted = rule.wantsMarkdown(path, headers, settings)
    if (wanted !== undefined) return wanted ? rule.signal : null
  }
  return null
}
