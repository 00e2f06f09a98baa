// A site as `agentlane search` and `agentlane mcp` read it: a stored index, or one that they make and cache.

import { existsSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import { Failure } from '../../http/failure.ts'
import { viewOf } from '../../serve/indexes/view.ts'
import type { AgentlaneOptions } from '../../serve/options/options.ts'
import { resolveSettings, rootPathOf, type Settings } from '../../serve/options/settings.ts'
import { meaningOf, type OpenMeaning } from '../../site/meaning/open-meaning.ts'
import type { ModelUse } from '../../site/meaning/site-meaning.ts'
import { siblingMarkdownPath } from '../../site/paths.ts'
import { CurrentIndex } from '../../site/store/current-index.ts'
import type { IndexView } from '../../site/store/index-view.ts'
import type { IndexStore } from '../../site/store/store.ts'
import { INDEX_MANIFEST, StoredIndexError } from '../../site/store/stored-format.ts'
import { storedPlace } from '../../site/store/stored-place.ts'
import { IndexFolder } from '../indexing/index-folder.ts'
import { openTarget, type SiteTarget, targetUrl } from '../indexing/site-target.ts'
import { VectorJournal } from '../model/journal.ts'
import { describePackages } from '../packages/installed.ts'
import { CachePlace } from './cache-place.ts'
import type { IndexListeners, LocalIndex } from './local-index.ts'
import { MARKDOWN_URLS } from './markdown-urls.ts'

export interface LocalSite {
  readonly index: LocalIndex
  /** The site's name in messages and tool descriptions. */
  readonly name: string
  /** The origin of its links, or '' where that is unknown. */
  readonly origin: string
  /** The path of its root, unless only the index knows it. */
  readonly rootPath?: string
  /** The hosts whose URLs are its pages. */
  readonly hosts: readonly string[]
}

export function openLocalSite(
  target: string,
  options: AgentlaneOptions,
  listeners: IndexListeners,
  access?: Pick<SiteTarget, 'headers' | 'render'>,
): LocalSite {
  const url = targetUrl(target)
  const packages = describePackages(target, process.cwd())
  const place = url?.href ?? packages?.place ?? resolve(target)
  const isStored = !url && existsSync(join(place, INDEX_MANIFEST))
  const site = isStored ? undefined : openTarget(target, options, listeners.onError, access)
  const settings =
    site?.settings ?? resolveSettings(options, { defaultExcludePaths: [], markdownPath: siblingMarkdownPath })
  const root = settings.publicRoot ?? (url && site?.root)
  const { origin = '', host } = root ? new URL(root) : {}
  const address = root ? `the site ${root.replace(/^\w+:\/\//, '')}` : `the pages in ${basename(place)}`
  return {
    index: site ? cachedIndex(site, place, listeners) : storedIndex(target, settings, listeners),
    name: settings.site?.title ?? packages?.name ?? address,
    origin,
    rootPath: root ? rootPathOf(settings) : undefined,
    hosts: [host, url?.host].filter((name) => name !== undefined),
  }
}

function meaningFor({ site }: Settings, listeners: IndexListeners, use?: ModelUse): OpenMeaning | undefined {
  const { onError, onProgress, isServer } = listeners
  return meaningOf(site?.embedding, { ...use, waits: !isServer, onProgress }, onError)
}

/** Caches the view of the latest version of the index, because the view holds its search files. */
function viewer(settingsNow: () => Settings, meaning?: OpenMeaning): (store: IndexStore) => IndexView {
  let view: IndexView | undefined
  return (store) => {
    if (view?.store !== store) view = viewOf(store, settingsNow(), meaning)
    return view
  }
}

function cachedIndex(site: SiteTarget, name: string, listeners: IndexListeners): LocalIndex {
  // Only this user reads the cache, so there is no need to record which pages a stranger is refused.
  const place = new CachePlace({ ...site, login: undefined }, name, listeners)
  const index = new CurrentIndex(place)
  const meaning = meaningFor(site.settings, listeners, {
    embeds: true,
    saver: VectorJournal.inIndex(place.path),
    store: (store, vectors) => place.addVectors(store, vectors),
  })
  const viewFor = viewer(() => {
    const spelling = place.state?.markdownUrls
    return spelling ? { ...site.settings, markdownPathOf: MARKDOWN_URLS[spelling] } : site.settings
  }, meaning)
  return {
    get isReady(): boolean {
      return place.state !== undefined
    },
    update: (force) => index.update(undefined, { force }),
    use: (work) => index.use(undefined, (store) => work(viewFor(store))),
  }
}

function storedIndex(path: string, settings: Settings, listeners: IndexListeners): LocalIndex {
  const { onError } = listeners
  const unused = (['select', 'remove', 'comments'] as const).filter((name) => settings[name] !== undefined)
  if (unused.length > 0) onError(new Error(`${unused.join(', ')}: not used, as a stored index is converted already`))
  const { read } = new IndexFolder(path)
  // The manifest is read for each use, since `agentlane index` may have updated it.
  const index = new CurrentIndex(storedPlace(path, 0))
  const viewFor = viewer(() => settings, meaningFor(settings, listeners))
  return {
    isReady: true,
    update: async () => {},
    use: (work) =>
      index
        .use(read, (store) => work(viewFor(store)))
        .catch((error: unknown) => {
          throw error instanceof StoredIndexError ? new Failure(503, `${path}: ${error.message}`) : error
        }),
  }
}
