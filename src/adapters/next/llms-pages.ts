// Which pages the llms.txt handlers list.

import { planOf } from '../../serve/indexes/plan.ts'
import { pageIdentity } from '../../site/paths.ts'
import { CurrentIndex } from '../../site/store/current-index.ts'
import type { Entry } from '../../site/store/entry.ts'
import { IndexView } from '../../site/store/index-view.ts'
import { MemoryPlace } from '../../site/store/memory-place.ts'
import { NextApp } from './app.ts'
import type { LlmsTxtConfig } from './llms-config.ts'
import { PageFileSource } from './llms-source.ts'
import { findOwnOrigin } from './own-origin.ts'
import { PageFiles } from './page-files.ts'

export interface PageList {
  /** The pages, sorted by path. Their links lead to the HTML. */
  readonly entries: readonly Entry[]
  readonly view: IndexView
  /** False if a page's request failed. That page keeps its earlier entry, or is left out for now. */
  readonly isWhole: boolean
}

const ONLY_ENTRIES =
  'a static llms.txt route lists only its `entries`, since a build cannot ask which pages need a login; ' +
  'name the public pages there, or remove `force-static` and `revalidate` from the route'

const isBuilding = (): boolean => process.env.NEXT_PHASE === 'phase-production-build'

/** Makes the function that lists the public pages with a page.md, and the owner's entries. */
export function pageLister(config: LlmsTxtConfig): () => Promise<PageList> {
  const files = new PageFiles(config.appDir)
  const { host, origin } = new URL(config.baseUrl)
  const internalBaseUrl = config.internalBaseUrl ?? (findOwnOrigin(undefined, host, process.env) ? undefined : origin)
  const app = new NextApp({ serverHook: false, internalBaseUrl, site: { baseUrl: config.baseUrl } })
  const { settings } = app
  const root = origin + settings.basePath
  const named = new Map(config.entries?.map((entry) => [pageIdentity(entry.path), entry]))
  const isNamed = (path: string): boolean => named.has(pageIdentity(path))
  let source: PageFileSource

  async function pages(): Promise<{ path: string }[]> {
    const found = (await files.paths()).filter((path) => !settings.isExcluded(path) && !isNamed(path))
    // A static export has no login. In any other build, a page.md may belong to a page that has one.
    const mayBePrivate = isBuilding() && process.env.__NEXT_CONFIG_OUTPUT !== 'export' && found.length > 0
    if (mayBePrivate) settings.onError(new Error(ONLY_ENTRIES))
    return [...(mayBePrivate ? [] : found), ...[...named.values()].map(({ path }) => path)].map((path) => ({ path }))
  }

  const authored = async (path: string): Promise<string | undefined> => source.textOf(path)
  const index = new CurrentIndex(
    new MemoryPlace({ ...planOf(settings, root), pages, isExcluded: () => false, authored }),
  )

  return async () => {
    source = new PageFileSource(files, root, isServing(config) ? app : undefined)
    const means = { source, budget: Number.POSITIVE_INFINITY, withSearch: false }
    await index.update(means, { force: true })
    const store = await index.use(means, async (current) => current)
    const view = new IndexView(store, { isListed: () => true, markdownPathOf: () => undefined })
    const found = (await view.index()).entries.filter(({ path }) => !isNamed(path))
    const entries = [...found, ...named.values()]
      .map(({ path, title, description }) => ({ path, link: path, title, description }))
      .sort((a, b) => a.path.localeCompare(b.path, 'en'))
    return { entries, view, isWhole: store.failure === undefined }
  }
}

/** False during a build and outside Next.js, where there is no app to ask. */
function isServing({ internalBaseUrl }: LlmsTxtConfig): boolean {
  return !isBuilding() && Boolean(internalBaseUrl ?? process.env.NEXT_RUNTIME)
}
