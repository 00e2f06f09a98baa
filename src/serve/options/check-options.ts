import { webUrl } from '../../http/url.ts'
import { assertSelectors } from '../../markdown/selectors.ts'
import type { EmbeddingOptions } from '../../meaning/options.ts'
import { parseTarget, pathAndQuery } from '../../site/paths.ts'
import type { SitePage } from '../../site/sources/source.ts'
import { checkPolicy } from '../policy/check-policy.ts'
import { checkModel } from './check-embedding.ts'
import type { AgentlaneOptions, SiteOptions } from './options.ts'

export type Check = readonly [wanted: string, holds: (value: unknown) => boolean]

export const isString = (value: unknown): value is string => typeof value === 'string'
const isText = (value: unknown): value is string => isString(value) && value.trim() !== ''
const isFunction = (value: unknown): boolean => typeof value === 'function'
const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)
const isListOf = (value: unknown, holds: (item: unknown) => boolean): boolean =>
  Array.isArray(value) && value.every(holds)
const isPath = (value: unknown): boolean => isString(value) && /^\/(?![/\\])[^\t\n\r]*$/.test(value)
const isPage = (page: unknown): boolean =>
  isPath(page) ||
  (isRecord(page) &&
    isPath(page.path) &&
    [page.title, page.description, page.modified].every((text) => isString(text ?? '')))

function isBaseUrl(value: unknown): boolean {
  const url = isString(value) ? webUrl(value) : undefined
  return url !== undefined && url.href === url.origin + url.pathname
}

const oneOf = (...values: readonly unknown[]): Check => [
  values.map(show).join(' or '),
  (value) => values.includes(value),
]
const BOOLEAN: Check = oneOf(true, false)
const STRING: Check = ['a string', isString]
const FUNCTION: Check = ['a function', isFunction]
const SNIPPET: Check = ['a string or a function of the path', (value) => isString(value) || isFunction(value)]
const SELECTORS: Check = ['a CSS selector or a list of them', (value) => isString(value) || isListOf(value, isString)]
const POSITIVE: Check = ['a whole number above 0', (value) => Number.isSafeInteger(value) && (value as number) > 0]
const CHECKED_APART: Check = ['', () => true]
const PAGES = 'a list of paths that start with "/", or of { path, title?, description?, modified? }'

const PATTERNS: Check = [
  'a list of paths that start with "/" or "*"',
  (value) => isListOf(value, (item) => isString(item) && /^[/*]/.test(item)),
]

function isGroup(group: unknown): boolean {
  if (!isRecord(group)) return false
  const { title, paths, optional = false, ...others } = group
  return isText(title) && PATTERNS[1](paths) && BOOLEAN[1](optional) && Object.keys(others).length === 0
}

const SITE: Record<keyof SiteOptions, Check> = {
  title: STRING,
  description: STRING,
  baseUrl: ['an http(s) URL without query or credentials, such as https://docs.example.com', isBaseUrl],
  pages: [PAGES, (value) => isFunction(value) || isListOf(value, isPage)],
  crawl: BOOLEAN,
  openapi: [
    "a path from the site's root, such as /openapi.json, or a list of them",
    (value) => isListOf([value].flat(), (path) => isText(path) && /^\/(?!\/)/.test(path)),
  ],
  index: ['a folder, or a URL path such as /llms-index', (value) => isText(value) && !/^(?:\w+:)?\/\//.test(value)],
  groups: [
    'a list of { title, paths, optional? } whose paths start with "/" or "*"',
    (value) => isListOf(value, isGroup),
  ],
  unlisted: PATTERNS,
  embedding: CHECKED_APART,
}

const EMBEDDING: Record<keyof EmbeddingOptions, Check> = {
  model: CHECKED_APART,
  queryPrefix: STRING,
  passagePrefix: STRING,
  pooling: oneOf('mean', 'cls'),
  queriesPerMinute: POSITIVE,
}

const OPTIONS: Record<keyof AgentlaneOptions, Check> = {
  excludePaths: PATTERNS,
  additionalBotUserAgents: ['a list of names', (value) => isListOf(value, isText)],
  enableMdSuffix: BOOLEAN,
  enableUserAgentDetection: BOOLEAN,
  enableAutoConversion: BOOLEAN,
  preamble: SNIPPET,
  postamble: SNIPPET,
  markdown: FUNCTION,
  select: SELECTORS,
  remove: SELECTORS,
  comments: BOOLEAN,
  site: ['an object', isRecord],
  browserAgents: oneOf('html', 'markdown'),
  sharedCache: BOOLEAN,
  notFoundStatus: oneOf(404, 410, 200),
  policy: ['an object, such as { training: "disallow" }', (value) => isRecord(value) && !(Symbol.iterator in value)],
  contentSignal: [
    'one line of ASCII, such as "search=yes, ai-train=no"',
    (value) => isString(value) && /^[!-~][ -~]*$/.test(value),
  ],
  announce: BOOLEAN,
  copyButton: BOOLEAN,
  search: BOOLEAN,
  mcp: [
    'what createMcp() of agentlane/mcp gives',
    (value) => isRecord(value) && isPath(value.path) && isFunction(value.answer),
  ],
  skill: BOOLEAN,
  indexPointer: BOOLEAN,
  sectionLinks: BOOLEAN,
  maxHtmlBytes: POSITIVE,
  verify: FUNCTION,
  onVisit: FUNCTION,
  onError: FUNCTION,
}

function show(value: unknown): string {
  if (isFunction(value)) return 'a function'
  if (typeof value !== 'object' && !isString(value)) return String(value)
  try {
    const text = JSON.stringify(value)
    return text.length > 80 ? `${text.slice(0, 79)}…` : text
  } catch {
    return 'this object'
  }
}

/** Throws a one-line error that names the first unknown field, or the first with a wrong value. */
export function checkFields(fields: object, checks: Record<string, Check>, prefix = ''): void {
  for (const [name, value] of Object.entries(fields)) {
    const check = Object.hasOwn(checks, name) ? checks[name] : undefined
    if (!check)
      throw new TypeError(`${prefix}${name}: no such option; the options are ${Object.keys(checks).join(', ')}`)
    if (value !== undefined && !check[1](value))
      throw new TypeError(`${prefix}${name}: ${show(value)} is not ${check[0]}`)
  }
}

/** Throws one line that names the first wrong option. */
export function checkOptions(options: AgentlaneOptions): void {
  if (!isRecord(options as unknown)) throw new TypeError(`options: ${show(options)} is not an object`)
  checkFields(options, OPTIONS)
  if (options.site) checkFields(options.site, SITE, 'site.')
  if (options.site?.embedding !== undefined) {
    checkModel(options.site.embedding)
    checkFields(options.site.embedding, EMBEDDING, 'site.embedding.')
  }
  if (options.policy) checkPolicy(options)
  if (options.select !== undefined) assertSelectors('select', options.select)
  if (options.remove !== undefined) assertSelectors('remove', options.remove)
}

/** The owner's pages with their paths percent-encoded. A function's result is checked as a list would have been. */
export async function listedPages(pages: NonNullable<SiteOptions['pages']>): Promise<SitePage[]> {
  const list = typeof pages === 'function' ? await pages() : pages
  if (!isListOf(list, isPage)) throw new TypeError(`site.pages: ${show(list)} is not ${PAGES}`)
  return list
    .map((page) => (isString(page) ? { path: page } : page))
    .map((page) => ({ ...page, path: pathAndQuery(parseTarget(page.path)) }))
}
