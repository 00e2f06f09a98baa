import { buildCommand } from './build-command.ts'
import { checkContent } from './checks/content.ts'
import { checkLength } from './checks/length.ts'
import { checkNegotiation } from './checks/negotiation.ts'
import { checkNotFound } from './checks/not-found.ts'
import { checkSearch } from './checks/search.ts'
import { checkShell } from './checks/shell.ts'
import { checkIndex } from './checks/site-index.ts'
import { checkTabs } from './checks/tabs.ts'
import { checkVary } from './checks/vary.ts'
import { BROWSER } from './clients.ts'
import type { Fetcher } from './fetcher.ts'
import type { VisitedPage } from './page.ts'
import { type AuditReport, makeReport } from './report.ts'
import type { RuleCode } from './rules.ts'
import { takeSample } from './sample.ts'
import { readIndex } from './site-index.ts'
import { readListing } from './sitemap.ts'

export interface AuditOptions {
  /** How many pages to visit. */
  readonly size: number
  readonly ignore: readonly RuleCode[]
}

export interface Audit {
  readonly report: AuditReport
  /** The pages of the report, in its order, with their bodies. */
  readonly pages: readonly VisitedPage[]
}

/** Audits the site at a URL. It rejects only when there is no page to judge. */
export async function audit(fetcher: Fetcher, start: URL, options: AuditOptions): Promise<Audit> {
  const first = await fetcher.get(start, BROWSER)
  if (first.url.origin !== start.origin) throw new Error(`${start} gives ${first.problem}; audit that URL instead`)
  if (first.problem) throw new Error(`${start} gives ${first.problem}; the audit needs a page that a browser can open`)
  const notAPage = `${start} is a file and leads to no page; give the URL of an HTML page`
  if (first.format !== 'html' && /\.(md|txt)$/.test(first.url.pathname)) throw new Error(notAPage)

  const listing = await readListing(fetcher, first.url)
  const { pages, findings } = await takeSample(fetcher, first, listing, options.size)
  const [page] = pages
  if (!page) throw new Error(fetcher.stopped ? `the audit of ${start} stopped early: ${fetcher.stopped}` : notAPage)

  // The made-up URL goes beside the last page, because a fallback route often serves only a folder below the first.
  findings.push(...(await checkNotFound(fetcher, (pages.at(-1) ?? page).url)))
  const index = await readIndex(fetcher, first.url)
  findings.push(...(await checkIndex(fetcher, index, pages, listing)), ...(await checkSearch(fetcher, index, pages)))
  for (const check of [checkNegotiation, checkVary, checkShell, checkTabs, checkLength])
    findings.push(...pages.flatMap(check))
  findings.push(...checkContent(pages))
  const kept = findings.filter(({ code }) => !options.ignore.includes(code))
  return { report: makeReport(start, pages, kept, buildCommand(first.url, pages, index), fetcher.stopped), pages }
}
