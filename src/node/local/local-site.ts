// A site as `agentlane search` and `agentlane mcp` read it: a stored index, or one that they make and cache.
import { existsSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import { Failure } from '../../http/failure.ts'
import { viewOf } from '../../serve/indexes/plan.ts'
import type { AgentlaneOptions } from '../../serve/options/options.ts'
import { resolveSettings, rootPathOf, type Settings } from '../../serve/options/settings.ts'
import { siblingMarkdownPath } from '../../site/paths.ts'
import type { IndexView } from '../../site/store/index-view.ts'
import { INDEX_MANIFEST, StoredIndexError } from '../../site/store/stored-format.ts'
import { IndexFolder } from '../indexing/index-folder.ts'
import { openTarget, targetUrl } from '../indexing/site-target.ts'
import { describePackages } from '../packages/installed.ts'
import { CachedIndex } from './cached-index.ts'
import type { Listeners, LocalIndex } from './local-index.ts'

export interface LocalSite {
  readonly index: LocalIndex
  /** What to call it. */
  readonly name: string
  /** The origin of its links, or '' where that is unknown. */
  readonly origin: string
  /** The path of its root, unless only the index knows it. */
  readonly rootPath?: string
  /** The hosts whose URLs are its pages. */
  readonly hosts: readonly string[]
}

export function openLocalSite(target: string, given: AgentlaneOptions, listeners: Listeners): LocalSite {
  // The default keeps a server from touching its own API. On someone's documentation, /api/ is the reference.
  const options = { ...given, excludePaths: given.excludePaths ?? [] }
  const url = targetUrl(target)
  const packages = describePackages(target, process.cwd())
  const place = url?.href ?? packages?.place ?? resolve(target)
  const isStored = !url && existsSync(join(place, INDEX_MANIFEST))
  const site = isStored ? undefined : openTarget(target, options, listeners.onError)
  const settings = site?.settings ?? resolveSettings(options, { markdownPath: siblingMarkdownPath })
  const root = settings.publicRoot ?? (url && site?.root)
  const { origin = '', host } = root ? new URL(root) : {}
  const address = root ? `the site ${root.replace(/^\w+:\/\//, '')}` : `the pages in ${basename(place)}`
  return {
    index: site ? new CachedIndex(site, place, options, listeners) : storedIndex(target, settings, listeners),
    name: settings.site?.title ?? packages?.name ?? address,
    origin,
    rootPath: root ? rootPathOf(settings) : undefined,
    hosts: [host, url?.host].filter((name) => name !== undefined),
  }
}

function storedIndex(path: string, settings: Settings, { onError }: Listeners): LocalIndex {
  const unused = (['select', 'remove', 'comments'] as const).filter((name) => settings[name] !== undefined)
  if (unused.length > 0) onError(new Error(`${unused.join(', ')}: not used, as a stored index is converted already`))
  const folder = new IndexFolder(path)
  const open = (): IndexView => {
    const store = folder.open()
    if (!store) throw new StoredIndexError(`${INDEX_MANIFEST} is missing`)
    return viewOf(store, settings)
  }
  return {
    isReady: true,
    update: async () => {},
    // It is opened for each use, since `agentlane index` may have updated it.
    async use(work) {
      try {
        return await work(open())
      } catch (error) {
        throw error instanceof StoredIndexError ? new Failure(503, `${path}: ${error.message}`) : error
      }
    },
  }
}
