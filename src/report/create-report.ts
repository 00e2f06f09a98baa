import { Tally, type TallyOptions } from './count/tally.ts'
import { type ReadOptions, readLogs } from './input/logs.ts'
import { notesOn } from './notes.ts'
import type { Report } from './report.ts'

export type ReportOptions = TallyOptions & ReadOptions

/** Reads log files, where `-` is standard input, in one pass and in bounded memory. */
export async function createReport(files: readonly string[], options: ReportOptions = {}): Promise<Report> {
  const tally = new Tally(options)
  const skipped = await readLogs(files, (request) => tally.add(request), options)
  const { totals, timeline, tokens } = tally
  if (totals.withUserAgent === 0 && totals.requests + totals.outsidePeriod > 0) {
    throw new Error('no request in the logs has a User-Agent; a CDN or proxy in front may be removing the header')
  }

  const { ignoredRobots, impostors, ...lists } = tally.lists.result()
  const trend = tally.trend.result()
  const report: Omit<Report, 'notes'> = {
    requests: totals.requests,
    agentRequests: totals.agents,
    skipped: skipped.count,
    ...(skipped.first && { firstSkipped: skipped.first }),
    ...(timeline.first <= timeline.last && {
      from: new Date(timeline.first).toISOString(),
      to: new Date(timeline.last).toISOString(),
    }),
    reads: tally.reads,
    ...(tokens.before > 0 && { tokens }),
    ...lists,
    ...(options.isDenied && { ignoredRobots }),
    ...(options.checkAddress && { impostors }),
    ...(trend && { trend }),
    timeline: timeline.result(tally.trend.covered()),
    approximate: tally.lists.approximate(),
  }
  return { ...report, notes: notesOn(report, tally, options) }
}
