import { estimateTokens } from '../site/page/tokens.ts'
import { type AuditClient, CLAUDE_CODE } from './clients.ts'
import type { VisitedPage } from './page.ts'
import { hasMarkdownBody, type Reply } from './reply.ts'
import { AUDIT_RULES, type AuditRule, type Finding, type RuleCode } from './rules.ts'

/** What one client got. */
export interface ClientResult {
  readonly got: 'html' | 'markdown' | 'other' | 'error'
  readonly status: number
  readonly type: string
  readonly tokens: number
}

export interface PageReport {
  readonly url: string
  readonly title?: string
  readonly clients: Readonly<Record<AuditClient['id'], ClientResult>>
}

/** A rule, with each place where it is broken. */
export interface Issue {
  readonly code: RuleCode
  readonly title: string
  readonly fix: string
  /** The build command that the fix refers to, with the flags for this site. */
  readonly command?: string
  readonly places: readonly { readonly url: string; readonly detail: string }[]
}

/** The result of an audit, as `--json` prints it. */
export interface AuditReport {
  readonly url: string
  /** Why the audit ended early, if it did. */
  readonly stopped?: string
  readonly pages: readonly PageReport[]
  /** The total tokens that a browser and Claude Code got, over the pages that Claude Code could read. */
  readonly tokens: { readonly browser: number; readonly agent: number }
  /** Faults and warnings are both sorted so that the fix with the most effect comes first. */
  readonly faults: readonly Issue[]
  readonly warnings: readonly Issue[]
}

function outcomeOf(reply: Reply): ClientResult {
  const { format, status, type, bytes } = reply
  const got = hasMarkdownBody(reply) ? 'markdown' : format === 'html' ? 'html' : 'other'
  return { got: format ? got : 'error', status, type, tokens: estimateTokens(bytes) }
}

function reportPage({ url, html, visits }: VisitedPage): PageReport {
  const clients = Object.fromEntries(visits.map(({ client, reply }) => [client.id, outcomeOf(reply)]))
  return { url: url.href, title: html?.content.title, clients: clients as PageReport['clients'] }
}

function issuesOf(findings: readonly Finding[], command: string): Issue[] {
  return (Object.keys(AUDIT_RULES) as RuleCode[]).flatMap((code) => {
    const { title, fix, isFixedByBuild }: AuditRule = AUDIT_RULES[code]
    const places = findings.filter((each) => each.code === code).map(({ url, detail }) => ({ url: url.href, detail }))
    places.sort((a, b) => a.url.localeCompare(b.url))
    return places.length > 0 ? { code, title, fix, ...(isFixedByBuild && { command }), places } : []
  })
}

/** A rule's weight, times the share of the sample that breaks it. */
function effectOf({ code, places }: Issue, pages: number): number {
  const { weight, isSiteWide }: AuditRule = AUDIT_RULES[code]
  return weight * (isSiteWide ? 1 : Math.min(1, new Set(places.map(({ url }) => url)).size / pages))
}

export function makeReport(
  url: URL,
  visited: readonly VisitedPage[],
  findings: readonly Finding[],
  command: string,
  stopped?: string,
): AuditReport {
  const pages = visited.map(reportPage)
  const read = pages.filter(({ clients }) => clients[CLAUDE_CODE.id].got !== 'error')
  const sum = (id: AuditClient['id']): number => read.reduce((total, { clients }) => total + clients[id].tokens, 0)
  const tokens = { browser: sum('browser'), agent: sum(CLAUDE_CODE.id) }
  const issues = issuesOf(findings, command).sort((a, b) => effectOf(b, pages.length) - effectOf(a, pages.length))
  return {
    url: url.href,
    stopped,
    pages,
    tokens,
    faults: issues.filter(({ code }) => AUDIT_RULES[code].level === 'fault'),
    warnings: issues.filter(({ code }) => AUDIT_RULES[code].level === 'warning'),
  }
}
