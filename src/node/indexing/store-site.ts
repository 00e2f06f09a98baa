// Crawls a site and stores its index in a folder: for `index`, for `build`, and for the cache of `search` and `mcp`.

import { setTimeout as sleep } from 'node:timers/promises'
import { messageOf } from '../../http/failure.ts'
import { unmatchedPatterns } from '../../serve/indexes/patterns.ts'
import { planOf } from '../../serve/indexes/plan.ts'
import { contentsOf } from '../../site/indexer/contents.ts'
import type { CrawlResult } from '../../site/indexer/crawl-result.ts'
import { Indexer } from '../../site/indexer/indexer.ts'
import type { IndexPlan } from '../../site/indexer/plan.ts'
import type { SiteSource } from '../../site/sources/source.ts'
import { AT_ONCE, scheduleAfter } from '../../site/store/schedule.ts'
import {
  dataFilesOf,
  type IndexManifest,
  NewerIndexError,
  StoredIndexError,
  type UpdateKeys,
} from '../../site/store/stored-format.ts'
import { earlierCrawl } from '../../site/store/update-records.ts'
import { finishAtOnce } from '../../site/turns.ts'
import { Spool } from '../files/spool.ts'
import { WorkersOnDemand } from '../workers/on-demand.ts'
import type { IndexFolder } from './index-folder.ts'
import { loginRecord, withRefusals } from './login-record.ts'
import type { SiteTarget } from './site-target.ts'
import { storeWithVectors } from './store-vectors.ts'
import { updateKeys } from './update-keys.ts'

export const MAX_STORED_PAGES = 100_000
const RETRIES = 2
/** A command does not wait for a longer Retry-After than this. The next run picks up the pages that are left. */
const LONGEST_WAIT = 60_000

export interface StoredSite {
  readonly manifest: IndexManifest
  readonly crawl: CrawlResult
  /** How many pages were converted, as they were new or had changed. */
  readonly converted: number
  /** How many paths gave no answer. */
  readonly failed: number
}

/** The site answered, and has no page that an index may hold. */
export class EmptySiteError extends Error {}

export type Progress = (done: number, total: number, stage: 'reading' | 'storing' | 'downloading' | 'embedding') => void

/** The reasons why a crawl can find almost no pages, each with its remedy. */
export const OBSTACLES: Readonly<Partial<Record<string, string>>> = {
  login: "the site wants a login; give a member's with --header 'Cookie: …' or --header 'Authorization: …'",
  redirects:
    'the site redirects in a loop; give the URL at which it answers, or the cookie that it wants with --header',
  robots: 'robots.txt keeps the index out; allow the user agent agentlane there',
}

/** Brings the index in `folder` up to date with a site. When it throws, the folder's index is as it was. */
export async function storeSite(site: SiteTarget, folder: IndexFolder, onProgress?: Progress): Promise<StoredSite> {
  const { settings, source, root, login } = site
  const spool = new Spool()
  const workers = new WorkersOnDemand()
  const plan: IndexPlan = {
    ...planOf(settings, root),
    crawls: true,
    patterns: unmatchedPatterns(settings, true),
    workers,
    maxPages: MAX_STORED_PAGES,
    keep: (text) => spool.keep(text),
    // A folder is read as fast as threads convert, but a running site is asked for only a few pages at once.
    ...(source.listPages && { concurrency: 16 }),
    onProgress: (done, total) => onProgress?.(done, total, 'reading'),
  }
  const store = async (): Promise<StoredSite> => {
    const keys = await updateKeys(plan, {
      hasLogin: Boolean(login),
      others: [settings.excludePaths, settings.maxHtmlBytes],
    })
    const crawl = await crawlSite(plan, source, await crawlIn(folder, keys, plan))
    if (crawl.pages.every(({ record }) => record.isSignIn)) throw nothingFound(crawl)
    const converted = workers.pagesRead
    const found = finishAtOnce(contentsOf(crawl, plan.rootPath))
    const index = {
      contents: login ? await withRefusals(found, login, plan) : found,
      login: login && (await loginRecord(login, site.headers)),
      update: { crawl, keys },
    }
    const manifest = await storeWithVectors(folder, index, {
      workers,
      embedding: settings.site?.embedding,
      onModelProgress: onProgress,
      onPageStored: (done, total) => onProgress?.(done, total, 'storing'),
    })
    const { failed, unasked } = crawl.failures ?? {}
    return { manifest, crawl, converted, failed: (failed?.size ?? 0) + (unasked?.size ?? 0) }
  }
  try {
    return await folder.locked(store)
  } finally {
    spool.close()
    await workers.close()
  }
}

/** Crawls a site to its end, and asks again for the pages that gave no answer. */
export async function crawlSite(plan: IndexPlan, source: SiteSource, earlier?: CrawlResult): Promise<CrawlResult> {
  let [crawl, schedule] = [earlier, AT_ONCE]
  for (;;) {
    const startedAt = Date.now()
    const indexer = new Indexer(plan, crawl && { crawl, isRetry: schedule.retries > 0 })
    await indexer.advance(source)
    crawl = indexer.result()
    schedule = scheduleAfter(crawl, startedAt, schedule)
    const wait = schedule.dueAt - Date.now()
    // There is no retry if the site does not answer at all, or if it is a folder, whose errors are not temporary.
    if (!crawl.failures || schedule.retries > RETRIES || wait > LONGEST_WAIT || !crawl.robots || source.listPages)
      return crawl
    await sleep(wait)
  }
}

function nothingFound({ failures, cut }: CrawlResult): Error {
  if (failures) return new Error(`no page was found: ${messageOf(failures.first)}`)
  const obstacle = cut && OBSTACLES[cut]
  return new EmptySiteError(
    `no page was found${obstacle ? `: ${obstacle}` : ' that is public, allowed by robots.txt and not excluded'}`,
  )
}

async function crawlIn(
  folder: IndexFolder,
  keys: UpdateKeys,
  { onError }: IndexPlan,
): Promise<CrawlResult | undefined> {
  try {
    const store = folder.open()
    if (!store) return undefined
    for (const name of dataFilesOf(store.manifest)) await store.file(name)
    return await earlierCrawl(store, keys)
  } catch (error) {
    if (error instanceof NewerIndexError) throw new Error(`${folder.path}: ${error.message}`)
    if (!(error instanceof StoredIndexError)) throw error
    onError(new Error(`${folder.path} holds a damaged index, so all pages are read again`, { cause: error }))
    return undefined
  }
}
