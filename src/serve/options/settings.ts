import { pathMatcher } from '../../site/path-patterns.ts'
import { markdownPath } from '../../site/paths.ts'
import { SEARCH_PATH } from '../../site/search-query.ts'
import type { Host } from '../host.ts'
import { type ErrorListener, errorListener } from '../observe/errors.ts'
import { type PolicyRules, resolveRules } from '../policy/policy.ts'
import { checkOptions } from './check-options.ts'
import { DEFAULT_EXCLUDE_PATTERNS } from './exclude.ts'
import type { AgentlaneOptions } from './options.ts'

/** The options, checked and with their defaults, and what the adapter knows. */
export interface Settings extends AgentlaneOptions {
  readonly enableMdSuffix: boolean
  readonly enableUserAgentDetection: boolean
  readonly enableAutoConversion: boolean
  readonly indexPointer: boolean
  readonly sectionLinks: boolean
  readonly maxHtmlBytes: number
  readonly search: boolean
  readonly skill: boolean
  readonly onError: ErrorListener
  readonly host: Host
  /** '' or a path without a trailing slash. */
  readonly basePath: string
  /** `site.baseUrl` without a trailing slash, and with `basePath` unless it has a path of its own. */
  readonly publicRoot?: string
  readonly rules: PolicyRules
  readonly isExcluded: (path: string) => boolean
  readonly isUnlisted: (path: string) => boolean
  /** The `.md` URL of a page; undefined when `.md` URLs are off. */
  readonly markdownPathOf: (page: string) => string | undefined
}

export function resolveSettings(options: AgentlaneOptions = {}, host: Host = {}): Settings {
  checkOptions(options)
  const basePath = host.basePath?.replace(/\/$/, '') ?? ''
  const base = options.site?.baseUrl === undefined ? undefined : new URL(options.site.baseUrl)
  const enableMdSuffix = options.enableMdSuffix ?? true
  const excluded = options.excludePaths ?? host.defaultExcludePaths ?? DEFAULT_EXCLUDE_PATTERNS
  const isExcluded = pathMatcher([...excluded, ...(host.lockedPaths ?? [])])
  return {
    ...options,
    enableMdSuffix,
    enableUserAgentDetection: options.enableUserAgentDetection ?? true,
    enableAutoConversion: options.enableAutoConversion ?? true,
    indexPointer: options.indexPointer ?? true,
    sectionLinks: options.sectionLinks ?? true,
    maxHtmlBytes: options.maxHtmlBytes ?? 16 * 2 ** 20,
    search: (options.search ?? true) && !isExcluded(SEARCH_PATH),
    // The skill lists pages, and sends agents to llms.txt.
    skill: (options.skill ?? true) && !isExcluded('/llms.txt'),
    onError: errorListener(options.onError ?? host.onError),
    host,
    basePath,
    publicRoot: base && base.origin + (base.pathname.replace(/\/$/, '') || basePath),
    rules: resolveRules(options),
    isExcluded,
    isUnlisted: pathMatcher(options.site?.unlisted ?? []),
    markdownPathOf: enableMdSuffix ? (host.markdownPath ?? markdownPath) : () => undefined,
  }
}

/** The public URL of the site's root for one request. Forwarding headers are never read: anyone can send them. */
export function rootOf({ publicRoot, basePath }: Settings, url: URL): string {
  return publicRoot ?? url.origin + basePath
}

/** The URL to which the words of a search are appended; undefined when search is off. */
export function searchUrlOf({ search }: Settings, root: string): string | undefined {
  return search ? `${root}${SEARCH_PATH}?q=` : undefined
}

/** The path of the site's root as visitors see it: '' or a path without a trailing slash. */
export function rootPathOf({ publicRoot, basePath = '' }: Partial<Pick<Settings, 'publicRoot' | 'basePath'>>): string {
  return publicRoot === undefined ? basePath : publicRoot.replace(/^https?:\/\/[^/]*/, '')
}

/** A request's path counted from the site's root; undefined when it is outside the site. */
export function sitePathOf({ basePath }: Settings, pathname: string): string | undefined {
  if (!basePath) return pathname
  if (pathname === `${basePath}.md`) return '/index.md'
  return `${pathname}/`.startsWith(`${basePath}/`) ? pathname.slice(basePath.length) || '/' : undefined
}
