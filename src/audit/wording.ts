// The phrases that the terminal's report and the HTML report share.

import { decodePath } from '../site/paths.ts'
import { clip, figure } from '../site/text.ts'
import { type AuditClient, mayRefuseImitation } from './clients.ts'
import type { AuditReport, ClientResult } from './report.ts'

export const counted = (count: number, noun: string): string => `${figure(count)} ${noun}${count === 1 ? '' : 's'}`

/** A URL without its origin, as a person reads it. */
export function displayPathOf(url: string): string {
  const { pathname, search } = new URL(url)
  return clip(decodePath(pathname) + search, 200)
}

/** The table cell for what a client got: one word, and a tone that shows whether it was the right format. */
export function cellOf(
  client: AuditClient,
  { got, status }: ClientResult,
): { text: string; tone: 'good' | 'fair' | 'bad' } {
  if (got === 'error')
    return {
      text: status >= 300 ? String(status) : 'failed',
      tone: mayRefuseImitation(client, status) ? 'fair' : 'bad',
    }
  const text = { html: 'HTML', markdown: 'Markdown', other: 'other' }[got]
  if (got === (client.identifiedBy ? 'markdown' : 'html')) return { text, tone: 'good' }
  return { text, tone: client.identifiedBy?.includes('Accept') === false ? 'fair' : 'bad' }
}

/** The share of tokens that an agent saves, such as "82%". It is rounded down, so 99.6% never shows as 100%. */
export function saving(browser: number, agent: number): string {
  return `${browser > 0 ? Math.trunc((100 * (browser - agent)) / browser) : 0}%`
}

export function auditSummaryOf({ faults, warnings, pages, stopped }: AuditReport): string {
  const found = faults.length > 0 ? counted(faults.length, 'fault') : 'No faults'
  const also = warnings.length > 0 ? ` and ${counted(warnings.length, 'warning')}` : ''
  return `${found}${also} in ${counted(pages.length, 'page')}.${stopped ? ` The audit is incomplete: ${stopped}.` : ''}`
}
