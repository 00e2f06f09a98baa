import { paint, printable, widthOf } from '../node/terminal.ts'
import { clip, figure } from '../site/text.ts'
import { CLIENTS } from './clients.ts'
import type { AuditReport, Issue } from './report.ts'
import { auditSummaryOf, cellOf, displayPathOf, saving } from './wording.ts'

const MAX_PLACES = 5
const MAX_PATH_LENGTH = 44
const COLOURS = { good: 'green', fair: 'yellow', bad: 'red', heading: 'dim' } as const

interface Cell {
  readonly text: string
  readonly tone?: keyof typeof COLOURS
}

function table({ pages, tokens }: AuditReport): string {
  const costs = (browser: number, agent: number): Cell[] =>
    [figure(browser), figure(agent), saving(browser, agent)].map((text) => ({ text }))
  const headings = ['Page', ...CLIENTS.map(({ name }) => name), 'Page tokens', 'Agent tokens', 'Saved']
  const rows: Cell[][] = [
    headings.map((text) => ({ text, tone: 'heading' })),
    ...pages.map(({ url, clients }) => [
      { text: printable(clip(displayPathOf(url), MAX_PATH_LENGTH)) },
      ...CLIENTS.map((client) => cellOf(client, clients[client.id])),
      ...(clients.claudeCode.got === 'error'
        ? [{ text: figure(clients.browser.tokens) }]
        : costs(clients.browser.tokens, clients.claudeCode.tokens)),
    ]),
    [{ text: 'Total' }, ...CLIENTS.map(() => ({ text: '' })), ...costs(tokens.browser, tokens.agent)],
  ]
  const widths = headings.map((_, column) => Math.max(...rows.map((row) => widthOf(row[column]?.text ?? ''))))
  const pad = ({ text, tone }: Cell, column: number): string => {
    const painted = tone ? paint(COLOURS[tone], text) : text
    const space = ' '.repeat((widths[column] ?? 0) - widthOf(text))
    return column > CLIENTS.length ? space + painted : painted + space
  }
  return rows.map((row) => row.map(pad).join('  ')).join('\n')
}

function describeIssue(label: string, { code, title, fix, command, places }: Issue): string {
  const lines = places.slice(0, MAX_PLACES).map(({ url, detail }) => printable(`${displayPathOf(url)}: ${detail}`))
  if (places.length > MAX_PLACES) lines.push(`and ${places.length - MAX_PLACES} more; --json lists them all`)
  lines.push(`Fix: ${fix}`, ...(command ? [`  ${paint('cyan', command)}`] : []))
  return [`${label} ${paint('bold', title)} ${paint('dim', `[${code}]`)}`, ...lines].join('\n  ')
}

/** The report for a terminal. */
export function textAuditReport(report: AuditReport): string {
  const parts = [
    `Audit of ${report.url}`,
    table(report),
    ...report.faults.map((issue) => describeIssue(paint('red', 'Fault:'), issue)),
    ...report.warnings.map((issue) => describeIssue(paint('yellow', 'Warning:'), issue)),
    paint(report.faults.length > 0 || report.stopped ? 'red' : 'green', auditSummaryOf(report)),
  ]
  return `${parts.join('\n\n')}\n`
}
