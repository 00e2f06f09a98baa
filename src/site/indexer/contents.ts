// Turns the result of a crawl into the contents of an index.
import { arrange } from '../editor/arrange.ts'
import { SiteRules } from '../robots/site-rules.ts'
import type { CatalogEntry, ContentPage, IndexContents } from '../store/contents.ts'
import { titleOf } from '../store/entry.ts'
import { clip } from '../text.ts'
import { mapInSteps, type Task } from '../turns.ts'
import type { CrawledPage, CrawlResult } from './crawl-result.ts'

/** Roughly how many bytes llms-full.txt adds around each page. */
const BYTES_AROUND_PAGE = 80

export function* contentsOf(crawl: CrawlResult, rootPath: string): Task<IndexContents> {
  const rules = new SiteRules(crawl.robots ?? { own: '', host: '' }, rootPath)
  const byPath = new Map(crawl.pages.map((page) => [page.path, page]))
  const { entries: arranged, ...site } = yield* arrange(
    yield* mapInSteps(crawl.pages, ({ path, title, description, record }) => ({
      path,
      title: title ?? record.title,
      description: description ?? record.description,
      language: record.language,
      facts: record.facts,
    })),
    yield* mapInSteps(crawl.navigations.values(), (json) => JSON.parse(json)),
    crawl.isOrdered,
  )
  const pages: ContentPage[] = []
  const withheld = new Set<string>()
  let fullBytes = 0
  const entries = yield* mapInSteps(arranged, (found): CatalogEntry => {
    const { path, title, description, modified, record } = byPath.get(found.path) as CrawledPage
    const entry = {
      modified,
      ...found,
      title: title === undefined ? found.title : clip(title, 120),
      description: description === undefined ? found.description : clip(description, 500),
      ...(record.isHtmlOnly && { isHtmlOnly: true as const }),
    }
    if (rules.withholds(path, record.noindexFor)) withheld.add(path)
    else if (record.text) {
      pages.push({
        path,
        title: titleOf(entry),
        language: entry.language,
        secondary: entry.secondary,
        givesWay: entry.optional && !entry.secondary ? true : undefined,
        htmlDigest: record.htmlDigest,
        madeFrom: record.madeFrom,
        text: record.text,
      })
      fullBytes += record.length + BYTES_AROUND_PAGE
    }
    return entry
  })
  pages.sort((a, b) => (a.path < b.path ? -1 : 1))
  return { rootPath, catalog: { ...site, fullBytes, cut: crawl.cut, entries }, pages, withheld }
}
