// Which files the configuration of Netlify or Azure Static Web Apps closes to a stranger.
import { parseJSONC } from 'confbox/jsonc'
import { normalisePath } from '../../../search/page-identity.ts'
import { pageIdentity } from '../../../site/paths.ts'

/** Takes a file's decoded name, such as `/staff/index.html`. */
export type IsLocked = (name: string) => boolean

interface LockRule {
  readonly route: string
  readonly locks: boolean
}

const LOGIN_PAGE = /\b(?:log[-_]?in|sign[-_]?in|auth|sso)\b/i

/** The files in a folder's root that can hold locks, and how each is read. */
export const HOST_FILES: Readonly<Record<string, (text: string) => IsLocked>> = {
  _headers: (text) => firstMatch(headerRules(text)),
  _redirects: (text) => firstMatch(linesOf(text).flatMap(redirectRule)),
  'staticwebapp.config.json': (text) => firstMatch(azureRules(text)),
}

function linesOf(text: string): string[] {
  return text
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter((line) => line !== '' && !line.startsWith('#'))
}

/** A path is followed by its headers, and `Basic-Auth` is Netlify's password. */
function headerRules(text: string): LockRule[] {
  let route = '/*'
  return linesOf(text).flatMap((line) => {
    if (/^(?:[/*]|https?:\/\/)/i.test(line)) route = line.replace(/\s+#.*/, '')
    return /^basic-auth\s*:/i.test(line) ? { route, locks: true } : []
  })
}

/** A line is a path, an optional target, a status that `!` forces over an existing file, and conditions. */
function redirectRule(line: string): LockRule | never[] {
  const [route = '', ...words] = line.replace(/\s#.*/, '').split(/\s+/)
  if (words.some((word) => /^role=/i.test(word))) return { route, locks: true }
  const status = words.find((word) => /^\d{3}!?$/.test(word)) ?? '301'
  const target = words.find((word) => /^(?:\/|https?:)/i.test(word)) ?? route
  const isItself = target.replace(':splat', '*') === route
  if (status.startsWith('200') && isItself)
    return words.some((word) => word.includes('=')) ? [] : { route, locks: false }
  const refuses = /^40[134]/.test(status) || (LOGIN_PAGE.test(target) && !target.includes(':splat'))
  return refuses && status.endsWith('!') ? { route, locks: true } : []
}

/** A route of staticwebapp.config.json, with its keys in lower case. */
interface AzureRoute {
  readonly route?: string
  readonly methods?: string[]
  readonly allowedroles?: string[]
  readonly statuscode?: number
}

function azureRules(text: string): LockRule[] {
  // Azure reads its keys and roles in any letter case.
  const lowerCase = parseJSONC<{ routes?: AzureRoute[] }>(text.trim().toLowerCase() || '{}', {
    allowTrailingComma: true,
  })
  return (lowerCase.routes ?? []).flatMap(({ route, methods, allowedroles: roles = [], statuscode: status }) => {
    if (!route || (methods?.length && !methods.includes('get'))) return []
    const needsRole = roles.length > 0 && !roles.includes('anonymous')
    return { route, locks: needsRole || /^40[134]$/.test(String(status)) }
  })
}

/** The first rule that matches any URL of a file decides. */
function firstMatch(rules: readonly LockRule[]): IsLocked {
  const compiled = rules.map(({ route, locks }) => ({ expression: routeExpression(route), locks }))
  return (name) => {
    const page = pageIdentity(name.replaceAll('%', '%25').replaceAll('?', '%3F'))
    const urls = [name.normalize(), page, `${page}/`]
    return compiled.find(({ expression }) => urls.some((url) => expression.test(url)))?.locks ?? false
  }
}

/** `*` is any text, `:name` is one segment, and `{a,b}` is either. */
function routeExpression(route: string): RegExp {
  const path = normalisePath(`/${route.replace(/^https?:\/\/[^/]*/i, '')}`)
  const source = (path.includes('*') ? path : pageIdentity(path))
    .replace(/[.+?^$()|[\]\\]/g, '\\$&')
    .replace(/\{([^{}]*)\}|[{}]/g, (brace, choices?: string) =>
      choices === undefined ? `\\${brace}` : `(?:${choices.replace(/\s*,\s*/g, '|')})`,
    )
    .replace(/\/:\w+/g, '/[^/]+')
    .replace(/\*+/g, '.*')
  return new RegExp(`^${source}$`, 'i')
}
