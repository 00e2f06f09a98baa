// From what was read of a site to what its index holds.
import { arrange } from '../editor/arrange.ts'
import { SiteRules } from '../robots/site-rules.ts'
import { titleOf } from '../store/entry.ts'
import type { Catalog, CatalogEntry, PageHeading } from '../store/store.ts'
import { clip } from '../text.ts'
import { mapInSteps, type Task } from '../turns.ts'
import type { KeptText } from './plan.ts'
import type { Survey, SurveyedPage } from './survey.ts'

export interface ContentPage extends PageHeading {
  readonly text: KeptText
}

export interface IndexContents {
  /** The path of the site's root as visitors see it. */
  readonly rootPath: string
  readonly catalog: Catalog
  /** The pages whose text may be given out, sorted by path. */
  readonly pages: readonly ContentPage[]
  /** The listed pages that some agent may not read. */
  readonly withheld: ReadonlySet<string>
}

/** About what llms-full.txt adds to each page. */
const BYTES_AROUND_PAGE = 80

export function* contentsOf(survey: Survey, rootPath: string): Task<IndexContents> {
  const rules = new SiteRules(survey.robots ?? { own: '', host: '' }, rootPath)
  const byPath = new Map(survey.pages.map((page) => [page.path, page]))
  const { entries: arranged, ...site } = yield* arrange(
    yield* mapInSteps(survey.pages, ({ path, title, description, record }) => ({
      path,
      title: title ?? record.title,
      description: description ?? record.description,
      language: record.language,
      facts: record.facts,
    })),
    yield* mapInSteps(survey.navigations.values(), (json) => JSON.parse(json)),
    survey.isOrdered,
  )
  const pages: ContentPage[] = []
  const withheld = new Set<string>()
  let fullBytes = 0
  const entries = yield* mapInSteps(arranged, (found): CatalogEntry => {
    const { path, title, description, modified, record } = byPath.get(found.path) as SurveyedPage
    const entry = {
      modified: modified || record.modified,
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
        text: record.text,
      })
      fullBytes += record.length + BYTES_AROUND_PAGE
    }
    return entry
  })
  pages.sort((a, b) => (a.path < b.path ? -1 : 1))
  return { rootPath, catalog: { ...site, fullBytes, cut: survey.cut, entries }, pages, withheld }
}
