import type { HeaderReader } from '../../detect/headers.ts'

/** Why a request gets Markdown. */
export type Signal = 'md-suffix' | 'accept-header' | 'user-agent'

/** What to do with one request. */
export interface Decision {
  readonly action: 'markdown' | 'route' | 'announce' | 'pass'
  /** With the action `route`, the name of a row in the table of routes. */
  readonly route?: string
  /** False if the application answers the request itself, and agentlane only adds headers. */
  readonly intercept: boolean
  readonly signal: Signal | null
  readonly method: string
  /** The path from the site's root, percent-encoded. */
  readonly path: string
  /** '' or the query with its `?`. */
  readonly search: string
  readonly headers: HeaderReader
  /** The value of `performance.now()` when the decision was made. It is set only if a hook will get the visit. */
  readonly startedAt?: number
}

/** True when Markdown goes out at a URL where others get HTML. */
export function isNegotiated({ signal }: Decision): boolean {
  return signal === 'accept-header' || signal === 'user-agent'
}

/** True for a `.md` URL. `?format=md` has the same signal, but uses the page's own path. */
export function isMarkdownUrl({ signal, path }: Pick<Decision, 'signal' | 'path'>): boolean {
  return signal === 'md-suffix' && path.endsWith('.md')
}
