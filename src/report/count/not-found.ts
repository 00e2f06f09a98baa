// Counts what agents asked for and did not get. A 404 alone does not prove that a page is missing, so each one is
// classified only after all lines are read, by comparing it with what the site served.

import { decodePath, mayBePage, splitQuery } from '../../site/paths.ts'
import type { LoggedRequest } from '../formats/request.ts'
import type { Lists } from '../report.ts'
import { isPage, joinPage, splitPage } from './pages.ts'
import { pathAndQueryOf } from './target.ts'
import { byRequests, MIB, type Row, TopCounts } from './top-counts.ts'

type NotFoundLists = Pick<Lists, 'missing' | 'markdownWanted' | 'wrongAddresses'>

/** The best spelling of a page so far, and the time of the last request for it. */
interface RequestedSpelling {
  readonly spelling: number
  readonly time: number
}

/** The most spellings kept for a page. Percent-encoding allows endless ones, but a site uses few. */
const MAX_SPELLINGS = 12
const SITE_INDEX = /\/llms(?:-[\w-]+)?\.txt$|^\/sitemap\.md$/
/** Scanners borrow crawlers' names to probe for `/.env` and `/.git/config`. */
const HIDDEN_FILE = /\/\./

export class NotFound {
  readonly #pages = new TopCounts<RequestedSpelling>(2 * MIB)
  /** The 404s of `.md` URLs, whose pages may well exist. */
  readonly #markdownUrls = new TopCounts<RequestedSpelling>(2 * MIB)
  /** Pages that were sent as HTML to an agent that asked for Markdown. */
  readonly #sentAsHtml = new TopCounts<RequestedSpelling>(MIB)
  /** The paths that were served to anyone, each with the time of the latest request. */
  readonly #served = new TopCounts<number>(4 * MIB)
  /** The number of `.md` requests that succeeded, minus the number that got a 404. */
  #markdownBalance = 0

  /** Records a successful request, from a person or an agent. */
  addServed({ target, time = 0 }: LoggedRequest): void {
    const { path } = splitQuery(pathAndQueryOf(target))
    if (path.endsWith('.md')) this.#markdownBalance++
    else if (!mayBePage(path) && !path.endsWith('.pdf') && !SITE_INDEX.test(path)) return
    this.#served.add(path, (last = time) => Math.max(last, time))
  }

  /** Counts an agent's 404 or 410. Files such as robots.txt and icons are left out, because they are not pages. */
  addMissing(path: string, { time, visit }: LoggedRequest): void {
    const isMarkdownUrl = path.endsWith('.md')
    const isIndex = SITE_INDEX.test(path)
    if (HIDDEN_FILE.test(path) || !(isMarkdownUrl || isIndex || isPage(path, 'unknown'))) return
    // agentlane answers a `.md` URL with 404 only after it has looked for the page.
    const wantsMarkdown = isIndex || (isMarkdownUrl && !visit)
    if (wantsMarkdown && !isIndex) this.#markdownBalance--
    count(wantsMarkdown ? this.#markdownUrls : this.#pages, path, time)
  }

  addSentAsHtml(path: string): void {
    count(this.#sentAsHtml, path)
  }

  result(): NotFoundLists {
    const lists = [this.#pages.sorted(), this.#markdownUrls.sorted(), this.#sentAsHtml.sorted()] as const
    const [pages, markdownUrls, sentAsHtml] = lists
    const served = this.#servedByPage(new Set(lists.flat().map(({ key }) => key)))
    const isServedSince = ({ key, detail }: Row<RequestedSpelling>): boolean =>
      served.get(key)?.some(({ spelling, time }) => spelling === detail.spelling && time >= detail.time) ?? false
    const missing = new Map<string, Row<RequestedSpelling>>()
    const wanted = new Map(sentAsHtml.map((row) => [row.key, row]))
    const wrongAddresses: NotFoundLists['wrongAddresses'][number][] = []

    for (const row of pages.filter((row) => !isServedSince(row))) {
      const spellings = served.get(row.key) ?? []
      // If this exact path was served earlier, the page has been removed, unless another spelling was served later.
      const wasServedHere = spellings.some(({ spelling }) => spelling === row.detail.spelling)
      const found = spellings.find(({ time }) => !wasServedHere || time >= row.detail.time)
      const page = found && joinPage(row.key, found.spelling)
      if (page === undefined) missing.set(row.key, row)
      else if (page !== shown(row).path) wrongAddresses.push({ ...shown(row), page })
    }
    for (const row of markdownUrls.filter((row) => !isServedSince(row))) {
      // On a site where most `.md` URLs work, one that fails means that the page does not exist.
      const isUnknown = this.#markdownBalance > 0 && !served.has(row.key) && !SITE_INDEX.test(row.key)
      merge(missing.has(row.key) || isUnknown ? missing : wanted, row)
    }
    for (const [key, row] of wanted) {
      const spelling = Math.min(row.detail.spelling, served.get(key)?.[0]?.spelling ?? row.detail.spelling)
      wanted.set(key, { ...row, detail: { ...row.detail, spelling } })
    }
    return { missing: ranked(missing), markdownWanted: ranked(wanted), wrongAddresses }
  }

  /** For each list, the most by which one of its counts is too low. */
  maxErrors(): Record<keyof NotFoundLists, number> {
    const pages = this.#pages.maxError
    const markdown = this.#markdownUrls.maxError
    return { missing: pages + markdown, markdownWanted: markdown + this.#sentAsHtml.maxError, wrongAddresses: 0 }
  }

  /** The served spellings of these pages, the best first. */
  #servedByPage(stems: ReadonlySet<string>): Map<string, RequestedSpelling[]> {
    const pages = new Map<string, RequestedSpelling[]>()
    for (const { key, detail: time } of this.#served.sorted()) {
      const { stem, spelling } = splitPage(decodePath(key))
      if (!stems.has(stem)) continue
      const spellings = [...(pages.get(stem) ?? []), { spelling, time }]
      pages.set(stem, spellings.sort((a, b) => a.spelling - b.spelling).slice(0, MAX_SPELLINGS))
    }
    return pages
  }
}

function count(counts: TopCounts<RequestedSpelling>, path: string, time = 0): void {
  const { stem, spelling } = splitPage(path)
  counts.add(stem, (earlier = { spelling, time }) => ({
    spelling: Math.min(earlier.spelling, spelling),
    time: Math.max(earlier.time, time),
  }))
}

function merge(rows: Map<string, Row<RequestedSpelling>>, row: Row<RequestedSpelling>): void {
  const known = rows.get(row.key)
  rows.set(row.key, known ? { ...known, requests: known.requests + row.requests } : row)
}

const shown = ({ key, detail, requests }: Row<RequestedSpelling>): NotFoundLists['missing'][number] => ({
  path: joinPage(key, detail.spelling),
  requests,
})

const ranked = (rows: Map<string, Row<RequestedSpelling>>): NotFoundLists['missing'] =>
  [...rows.values()].sort(byRequests).map(shown)
