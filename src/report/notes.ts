import { counted } from '../audit/wording.ts'
import { figure } from '../site/text.ts'
import type { Tally, TallyOptions } from './count/tally.ts'
import type { Lists, Report } from './report.ts'
import { productName } from './view/product-names.ts'
import { TITLES } from './view/titles.ts'

/** The notes under a report: first the problems with its figures, then what logs of this kind cannot show. */
export function notesOn(report: Omit<Report, 'notes'>, { totals, hosts }: Tally, options: TallyOptions): string[] {
  const { skipped, firstSkipped: first, reads, agents, impostors = [] } = report
  const serverLines = totals.requests - totals.ownLines
  const neverGenuine = impostors.filter(({ name }) => !agents.some((agent) => agent.name === name))
  const approximate = Object.entries(report.approximate).map(
    ([list, error]) => `${TITLES[list as keyof Lists]} (${figure(error)})`,
  )
  const notes = [
    first &&
      `Skipped ${counted(skipped, 'line')}. The first, line ${first.line} of ${first.file === '-' ? 'standard input' : first.file}, ${first.reason}.`,
    approximate.length > 0 &&
      `Approximate, as there were too many distinct entries. Rare ones are left out, and a count is too low by at most the number given: ${approximate.join(', ')}.`,
    totals.requests === 0 &&
      totals.outsidePeriod > 0 &&
      `The logs hold ${counted(totals.outsidePeriod, 'request')}, all outside --since and --until.`,
    totals.requests + totals.outsidePeriod === 0 &&
      'The logs hold no request. If they were just rotated, name the older files too.',
    totals.withoutTime > 0 &&
      `The ${options.period ? 'report' : 'timeline'} leaves out ${counted(totals.withoutTime, 'request')} without a time.`,
    totals.ownLines > 0 &&
      serverLines > 0 &&
      "A request that is both in agentlane's lines and in a server's log counts twice.",
    hosts.size > 1 && 'The logs cover several hosts, whose paths are counted together.',
    totals.uncheckedAddress > 0 &&
      `--ranges could not check ${counted(totals.uncheckedAddress, 'request')}, logged with no address or through a proxy. They count as agents.`,
    neverGenuine.length > 0 &&
      `No request of ${neverGenuine.map(({ name }) => productName(name)).join(', ')} came from a listed address. The list may be for another crawler, or the log may hold a CDN's addresses.`,
    (report.ignoredRobots?.length ?? 0) > 0 &&
      'This robots.txt is applied to the whole period, whenever it was written.',
    totals.searchesNotFound > 0 &&
      `${counted(totals.searchesNotFound, 'search request')} got a 404. The agentlane middleware adds that search.`,
    totals.withoutAccept > 0 && 'Without Accept in a log, agents that pose as browsers (Cursor) count as people.',
    reads.unknown > 0 && 'Without a content type, only .md URLs and llms.txt are known to be Markdown.',
    serverLines > 0 && "Only agentlane's own lines show tokens, MCP calls and unanswered searches.",
  ]
  return notes.filter((note) => typeof note === 'string')
}
