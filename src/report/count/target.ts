import { isIP } from 'node:net'
import { asksForFormat } from '../../serve/negotiate/page-query.ts'
import { decodePath, splitQuery } from '../../site/paths.ts'
import { SEARCH_PATH, SEARCH_PATHS } from '../../site/search-query.ts'
import { addressesOf, type LoggedRequest } from '../formats/request.ts'

/** Longer text is cut, so that no visitor can fill the memory with a few requests. */
const MAX_TEXT_LENGTH = 300
const ORIGIN = /^https?:\/\/([^/?#]*)\/?/i

/** Reduces a request target to its path and query. Netlify and servers that are used as proxies can log a whole URL. */
export function pathAndQueryOf(target: string): string {
  return target[0] === '/' ? target : target.replace(ORIGIN, '/')
}

/** The requested host, in lower case and without `www.` or a port. */
export function requestedHostOf({ host, target }: LoggedRequest): string | undefined {
  return (host ?? ORIGIN.exec(target)?.[1])?.toLowerCase().replace(/^www\.|:\d+$/g, '')
}

/** The path that was asked for, as a person reads it. Its query is left out, as that can hold secrets. */
export function requestedPathOf(request: LoggedRequest): string {
  return reportable(decodePath(splitQuery(pathAndQueryOf(request.target)).path), request)
}

/** Whether a path is that of search, on a site at the root or under a path. */
export function isSearchPath(path: string): boolean {
  return SEARCH_PATHS.some((ending) => path.endsWith(ending))
}

/** The words of a search of the site. */
export function searchWordsOf(request: LoggedRequest): string | undefined {
  const { visit, target } = request
  if (!visit && !(target.includes(SEARCH_PATH) && isSearchPath(splitQuery(target).path))) return undefined
  const query = visit ? visit.query : parameter(target, 'q')
  return query && reportable(query.trim().replace(/\s+/g, ' '), request)
}

/** Whether a request asks with `?format=md`, to which agentlane redirects some `.md` URLs. */
export const hasMarkdownParameter = ({ target }: LoggedRequest): boolean => asksForFormat(target)

/**
 * The section that was requested. `?section=` counts only on a Markdown URL: elsewhere it is the site's own parameter.
 */
export function sectionOf(request: LoggedRequest, path: string): string | undefined {
  const isMarkdownUrl = path.endsWith('.md') || hasMarkdownParameter(request)
  const section = request.visit?.section ?? (isMarkdownUrl ? parameter(request.target, 'section') : undefined)
  return section && reportable(section, request)
}

function parameter(target: string, name: string): string | undefined {
  return new URLSearchParams(splitQuery(target).search).get(name) ?? undefined
}

/** Truncates a visitor's text and masks their IP address, which some programs put into a URL or a User-Agent. */
export function reportable(text: string, request: LoggedRequest): string {
  let masked = text
  for (const address of addressesOf(request)) {
    if (masked.includes(address) && isIP(address)) masked = masked.replaceAll(address, '[address]')
  }
  return masked.length > MAX_TEXT_LENGTH
    ? `${masked.slice(0, MAX_TEXT_LENGTH).replace(/[\ud800-\udbff]$/, '')}…`
    : masked
}
