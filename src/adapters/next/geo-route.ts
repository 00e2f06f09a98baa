// How createGeoMiddleware tells createGeoHandler what to answer. A route that is reached by a rewrite sees the
// visitor's URL on some hosts and the rewritten one on others, so the same fields go in the query and in headers.
import { type Decision, isMarkdownUrl, type Signal } from '../../serve/identify/decision.ts'
import { pageCandidates, pageIdentity } from '../../site/paths.ts'

/** The route of `createGeoHandler`. It is excluded whatever `excludePaths` says. */
export const GEO_ROUTE = '/api/geo'

/** Query parameter to header. `path` is next-geo's: the page, counted from the base path. */
const FIELDS = { path: 'x-llm-target-path', asked: 'x-agentlane-asked', signal: 'x-agentlane-signal' } as const
const SIGNALS: readonly Signal[] = ['md-suffix', 'accept-header', 'user-agent']

export interface GeoCall {
  /** The path and query that the visitor asked for, with the base path. */
  readonly asked?: string
  /** The page, where a caller names no more than that. */
  readonly path?: string
  readonly signal?: Signal
  /** True if the request is for the route's own URL, so anyone may have sent it. */
  readonly isDirect: boolean
  /** True if a direct call chose its page through headers, so a cache could not tell two such calls apart. */
  readonly isAmbiguous: boolean
}

/** The headers of a middleware response that rewrites a request to the handler. */
export function rewriteToHandler(
  request: Pick<Request, 'url' | 'headers'>,
  basePath: string,
  asked: string,
  { path, signal }: Decision,
): Headers {
  const values = {
    path: isMarkdownUrl({ signal, path }) ? (pageCandidates(path)[0] ?? path) : path,
    asked,
    signal: signal ?? '',
  }
  const forwarded = new Headers(request.headers)
  for (const [field, header] of Object.entries(FIELDS)) forwarded.set(header, values[field as keyof typeof FIELDS])
  return new Headers([
    ['x-middleware-rewrite', new URL(`${basePath}${GEO_ROUTE}?${new URLSearchParams(values)}`, request.url).href],
    ['x-middleware-override-headers', [...forwarded.keys()].join(',')],
    ...[...forwarded].map(([name, value]): [string, string] => [`x-middleware-request-${name}`, value]),
  ])
}

export function readGeoCall(request: Request, basePath: string): GeoCall {
  const { pathname, searchParams } = new URL(request.url)
  const isDirect = [GEO_ROUTE, basePath + GEO_ROUTE].includes(pageIdentity(pathname))
  const inQuery = searchParams.has('path') && (isDirect || !request.headers.has(FIELDS.path))
  const read = (field: keyof typeof FIELDS): string | undefined =>
    (inQuery ? searchParams.get(field) : request.headers.get(FIELDS[field])) || undefined
  return {
    asked: read('asked'),
    path: read('path'),
    signal: SIGNALS.find((signal) => signal === read('signal')),
    isDirect: isDirect || inQuery,
    isAmbiguous: isDirect && !inQuery,
  }
}

/** True for a path, with or without a query, that starts at the site's root and cannot be read as leaving it. */
export function isSitePath(target: string): boolean {
  const [path = ''] = target.split('?', 1)
  return path.startsWith('/') && !/\/\/|[\\#\p{Cc}]|\/(?:\.|%2e){1,2}(?:\/|$)/iu.test(path) && !path.endsWith(' ')
}
