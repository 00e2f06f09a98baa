import { readAccept } from '../../detect/accept.ts'
import { browserRequestKind } from '../../detect/browser.ts'
import { fetchToolOf } from '../../detect/fetch-tool.ts'
import { DETECTION_HEADERS, type HeaderReader } from '../../detect/headers.ts'
import { getRequestAgent } from '../../detect/index.ts'
import { asksForFormat } from '../negotiate/page-query.ts'
import type { Settings } from '../options/settings.ts'
import type { Signal } from './decision.ts'

interface NegotiationRule {
  readonly signal: Signal
  /** The request headers that the rule reads. Vary is made from them. */
  reads(settings: Settings): readonly string[]
  /** True for Markdown, false for HTML, undefined to ask the next rule. */
  wantsMarkdown(
    target: { path: string; search: string },
    headers: HeaderReader,
    settings: Settings,
  ): boolean | undefined
}

/** The first rule that applies decides. */
const RULES: readonly NegotiationRule[] = [
  {
    signal: 'md-suffix',
    reads: () => [],
    wantsMarkdown: ({ path, search }, _, { enableMdSuffix }) =>
      (enableMdSuffix && (path.endsWith('.md') || (search !== '' && asksForFormat(search)))) || undefined,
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
      if (!getRequestAgent({ headers }, settings)) return false
      const tool = fetchToolOf(headers)
      return !tool.parsesAllAsHtml && (!tool.isBrowser || settings.browserAgents === 'markdown')
    },
  },
]

/** Every request header that the rules can read under these settings. */
export function decidingHeaders(settings: Settings): string[] {
  const names = new Set(RULES.flatMap((rule) => rule.reads(settings)))
  return [...names].map((name) => name.replace(/\b[a-z]/g, (letter) => letter.toUpperCase()))
}

/** The reason why a request gets Markdown, or null if it gets the application's response unchanged. */
export function signalOf(
  target: { path: string; search: string },
  headers: HeaderReader,
  settings: Settings,
): Signal | null {
  for (const rule of RULES) {
    const wanted = rule.wantsMarkdown(target, headers, settings)
    if (wanted !== undefined) return wanted ? rule.signal : null
  }
  return null
}
