// What the terminal's summary and the HTML page share.

import { counted, saving } from '../../audit/wording.ts'
import type { AgentPurpose } from '../../detect/index.ts'
import { figure } from '../../site/text.ts'
import { DAY, HOUR } from '../period.ts'
import type { Lists, Report } from '../report.ts'
import { assistantName, PURPOSE_NAMES, productName } from './product-names.ts'
import { TITLES } from './titles.ts'

export interface ShownRow {
  /** Text from a log. */
  readonly label: string
  /** Secondary text from a log, which is shown dimmed. */
  readonly remark?: string
  /** An agent's purposes. */
  readonly purposes?: readonly AgentPurpose[]
  readonly requests: number
}

export interface ShownList {
  readonly name: keyof Lists
  readonly title: string
  /** The first rows. */
  readonly rows: readonly ShownRow[]
  /** The number of all rows. */
  readonly length: number
  readonly isApproximate: boolean
}

type Labels = { [Name in keyof Lists]-?: (row: NonNullable<Lists[Name]>[number]) => Omit<ShownRow, 'requests'> }

const LABELS: Labels = {
  agents: ({ name, operator, purposes }) => ({
    label: productName(name, purposes),
    purposes,
    remark: [...purposes.map((purpose) => PURPOSE_NAMES[purpose]), ...(operator ? [operator] : [])].join(', '),
  }),
  pages: ({ path }) => ({ label: path }),
  missing: ({ path }) => ({ label: path }),
  markdownWanted: ({ path }) => ({ label: path }),
  wrongAddresses: ({ path, page }) => ({ label: path, remark: `is at ${page}` }),
  missingSections: ({ path, section }) => ({ label: `${path}#${section}` }),
  searches: ({ query }) => ({ label: query }),
  emptySearches: ({ query }) => ({ label: query }),
  referrals: ({ name }) => ({ label: assistantName(name) }),
  heuristic: ({ name, userAgent }) => ({ label: name, remark: userAgent }),
  ignoredRobots: ({ name, path }) => ({ label: productName(name), remark: path }),
  impostors: ({ name }) => ({ label: productName(name) }),
}

/** The report's lists in one shape, each cut to `limit` rows. */
export function shownListsOf(report: Report, limit: number): ShownList[] {
  return (Object.keys(TITLES) as (keyof Lists)[]).flatMap((name) => {
    const all = report[name]
    if (!all) return []
    const rows = all.slice(0, limit).map((row) => ({ ...LABELS[name](row as never), requests: row.requests }))
    return { name, title: TITLES[name], rows, length: all.length, isApproximate: name in report.approximate }
  })
}

/** Formats a percentage that is never rounded to 0% or to 100%. */
export function percent(part: number, whole: number): string {
  const share = whole > 0 ? (100 * part) / whole : 0
  return share > 0 && share < 1 ? '<1%' : `${share > 99 ? Math.floor(share) : Math.round(share)}%`
}

export function periodOf({ from, to }: Report): string {
  if (!from || !to) return ''
  const minute = (time: string): string => time.slice(0, 16).replace('T', ' ')
  return `${minute(from)} to ${minute(to)} UTC`
}

export function trafficOf({ requests, agentRequests }: Report): string {
  if (requests === 0) return 'No requests.'
  return `Agents made ${figure(agentRequests)} of ${counted(requests, 'request')} (${percent(agentRequests, requests)}).`
}

/** The change in agents' requests: a short `change` such as "+25%", what it compares, and both as a sentence. */
export function trendOf({ trend }: Report): { change: string; compared: string; sentence: string } | undefined {
  if (!trend || trend.current.requests + trend.previous.requests === 0) return undefined
  const { current, previous } = trend
  const length = Date.parse(current.to) - Date.parse(current.from)
  const span = length % DAY === 0 && length > DAY ? counted(length / DAY, 'day') : counted(length / HOUR, 'hour')
  const before = previous.to === current.from ? `the ${span} before` : 'a week earlier'
  const share = Math.round((100 * (current.requests - previous.requests)) / previous.requests)
  const size = `${figure(Math.abs(share))}%`
  const [change, verdict] =
    previous.requests === 0
      ? ['new', 'New']
      : share === 0
        ? ['±0%', 'Level']
        : share > 0
          ? [`+${size}`, `Up ${size}`]
          : [`−${size}`, `Down ${size}`]
  return {
    change,
    compared: `in the last ${span}, against ${before}`,
    sentence: `${verdict}: ${figure(current.requests)} in the last ${span}, ${figure(previous.requests)} ${before}.`,
  }
}

export const totalReads = ({ reads }: Report): number => reads.markdown + reads.html + reads.other + reads.unknown

/** How many reads got Markdown, and what that saved; empty without reads. */
export function markdownOf(report: Report): string {
  const { reads, tokens } = report
  if (totalReads(report) === 0) return ''
  if (reads.unknown === totalReads(report)) return `They read pages ${counted(reads.unknown, 'time')}.`
  const got = `${reads.unknown > 0 ? 'At least ' : ''}${figure(reads.markdown)} of ${counted(totalReads(report), 'page read')} got Markdown`
  if (!tokens) return `${got}.`
  const saved = tokens.before - tokens.after
  return saved < 0
    ? `${got}, which cost ${counted(-saved, 'token')} more than the HTML.`
    : `${got}, saving ${counted(saved, 'token')} (${saving(tokens.before, tokens.after)}).`
}
