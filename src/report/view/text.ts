import { figure } from '../../site/text.ts'
import type { Report } from '../report.ts'
import { markdownOf, periodOf, type ShownList, shownListsOf, trafficOf, trendOf } from './wording.ts'

/** The terminal that the summary is printed on. */
export interface Screen {
  readonly columns: number
  readonly rows: number
  /** Escapes control characters, so that text from a log cannot control the terminal. */
  printable(text: string): string
  widthOf(text: string): number
  paint(style: 'bold' | 'dim' | 'cyan', text: string): string
}

const MAX_ROWS_PER_LIST = 10
const MAX_WIDTH = 120
const GUTTER = 4
const BLOCKS = '▁▂▃▄▅▆▇█'

/** The report for a terminal, with as many rows in each list as let it fit the screen. */
export function textReport(report: Report, screen: Screen): string {
  const width = Math.min(MAX_WIDTH, Math.max(30, screen.columns))
  const prose = (text: string): string[] => wrap(screen.printable(text), width)
  const head = [
    ...prose(trafficOf(report)).map((line) => screen.paint('bold', line)),
    ...prose(`${trendOf(report)?.sentence ?? ''} ${markdownOf(report)}`),
    ...timeline(report, width, screen),
  ]
  const notes = report.notes.flatMap(prose).map((line) => screen.paint('dim', line))
  for (let limit = MAX_ROWS_PER_LIST; ; limit--) {
    // A list that a flag asked for is shown even when it is empty.
    const lists = shownListsOf(report, limit).filter(
      ({ name, length }) => length > 0 || name === 'ignoredRobots' || name === 'impostors',
    )
    const blocks = [head, ...sideBySide(lists, width, screen), notes].filter((lines) => lines.length > 0)
    const spaced = blocks.flatMap((lines) => ['', ...lines]).slice(1)
    // The last row of the screen is for the prompt.
    if (spaced.length < screen.rows) return `${spaced.join('\n')}\n`
    if (limit === 1) return `${blocks.flat().join('\n')}\n`
  }
}

/** The period, followed by a sparkline. Intervals are merged if there is no room for one block each. */
function timeline(report: Report, width: number, screen: Screen): string[] {
  const { intervals } = report.timeline
  const period = periodOf(report)
  const room = width - period.length - 2
  if (intervals.length < 2 || report.agentRequests === 0 || room < 10) return wrap(period, width)
  const size = Math.ceil(intervals.length / room)
  const means = Array.from({ length: Math.ceil(intervals.length / size) }, (_, at) => {
    const group = intervals.slice(at * size, (at + 1) * size)
    return group.reduce((sum, { requests }) => sum + requests, 0) / group.length
  })
  const most = Math.max(...means)
  const blocks = means.map((mean) => (mean > 0 ? BLOCKS[Math.ceil((BLOCKS.length * mean) / most) - 1] : '·'))
  return [`${period}  ${screen.paint('cyan', blocks.join(''))}`]
}

function sideBySide(lists: readonly ShownList[], width: number, screen: Screen): string[][] {
  const across = width < 70 ? 1 : 2
  const each = Math.floor((width - GUTTER * (across - 1)) / across)
  const blocks: string[][] = []
  for (let at = 0; at < lists.length; at += across) {
    const columns = lists.slice(at, at + across).map((list) => listLines(list, each, screen))
    const height = Math.max(...columns.map((lines) => lines.length))
    const row = (_: unknown, line: number): string =>
      columns
        .map((lines) => lines[line] ?? ' '.repeat(each))
        .join(' '.repeat(GUTTER))
        .trimEnd()
    blocks.push(Array.from({ length: height }, row))
  }
  return blocks
}

/** A list as lines that are each exactly `width` columns wide. */
function listLines({ title, rows, length, isApproximate }: ShownList, width: number, screen: Screen): string[] {
  const line = (main: string, rest: string, room: number, style?: 'bold'): string => {
    const first = shorten(screen.printable(main), room, screen)
    const left = room - screen.widthOf(first)
    const second = rest && left > 6 ? shorten(` ${screen.printable(rest)}`, left, screen) : ''
    const padding = ' '.repeat(left - screen.widthOf(second))
    return (style ? screen.paint(style, first) : first) + (second && screen.paint('dim', second)) + padding
  }
  const counts = rows.map(({ requests }) => (isApproximate ? '≥' : '') + figure(requests))
  const digits = counts[0]?.length ?? 0
  const more = length > rows.length ? `${rows.length} of ${figure(length)}${isApproximate ? '+' : ''}` : ''
  return [
    line(title, length === 0 ? 'none' : more, width, 'bold'),
    ...rows.map(
      ({ label, remark = '' }, at) => `${counts[at]?.padStart(digits)}  ${line(label, remark, width - digits - 2)}`,
    ),
  ]
}

function shorten(text: string, width: number, { widthOf }: Screen): string {
  if (widthOf(text) <= width) return text
  const chars = [...text].slice(0, width)
  while (widthOf(chars.join('')) >= width) chars.pop()
  return `${chars.join('')}…`
}

function wrap(text: string, width: number): string[] {
  return text.match(new RegExp(`\\S.{0,${width - 1}}(?= |$)|\\S+`, 'gu')) ?? []
}
