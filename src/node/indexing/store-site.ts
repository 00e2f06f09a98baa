// Reads a site and stores its index in a folder.
import { setTimeout as sleep } from 'node:timers/promises'
import { digest } from '../../http/digest.ts'
import { messageOf } from '../../http/failure.ts'
import { planOf } from '../../serve/indexes/plan.ts'
import { contentsOf } from '../../site/indexer/contents.ts'
import { Indexer } from '../../site/indexer/indexer.ts'
import type { IndexPlan } from '../../site/indexer/plan.ts'
import { retryWait } from '../../site/indexer/retry.ts'
import type { Survey } from '../../site/indexer/survey.ts'
import { encodeJson } from '../../site/page/page-text.ts'
import type { SiteSource } from '../../site/sources/source.ts'
import { surveyOf } from '../../site/store/earlier-survey.ts'
import { storeIndex } from '../../site/store/stored-files.ts'
import { type IndexManifest, NewerIndexError, StoredIndexError } from '../../site/store/stored-format.ts'
import { finishAtOnce } from '../../site/turns.ts'
import { Spool } from '../files/spool.ts'
import { packageVersion } from '../version.ts'
import { WorkersOnDemand } from '../workers/on-demand.ts'
import type { IndexFolder } from './index-folder.ts'
import type { SiteTarget } from './site-target.ts'

export const MAX_STORED_PAGES = 100_000
const RETRIES = 2
/** A command does not wait out a longer Retry-After: the next run goes on from here. */
const LONGEST_WAIT = 60_000

export interface StoredSite {
  readonly manifest: IndexManifest
  /** How many pages were converted, as they were new or had changed. */
  readonly converted: number
  /** How many paths gave no answer. */
  readonly failed: number
}

/** The site answered, and has no page that an index may hold. */
export class EmptySiteError extends Error {}

export type Progress = (done: number, total: number, stage: 'reading' | 'storing') => void

/** Brings the index in `folder` up to date with a site. When it throws, the folder's index is as it was. */
export async function storeSite(
  { settings, source, root }: SiteTarget,
  folder: IndexFolder,
  onProgress?: Progress,
): Promise<StoredSite> {
  const spool = new Spool()
  const workers = new WorkersOnDemand()
  const plan: IndexPlan = {
    ...planOf(settings, root),
    crawls: true,
    workers,
    maxPages: MAX_STORED_PAGES,
    keep: (text) => spool.keep(text),
    // A folder is read as fast as threads convert, but a running site is asked for only a few pages at once.
    ...(source.listPages && { concurrency: 16 }),
    onProgress(done, total) {
      workers.expect(total - done)
      onProgress?.(done, total, 'reading')
    },
  }
  try {
    const settingsDigest = await digestOf(plan)
    const survey = await readSite(plan, source, await earlierSurvey(folder, settingsDigest, plan))
    if (survey.pages.length === 0) {
      if (survey.failures) throw new Error(`no page was found: ${messageOf(survey.failures.first)}`)
      throw new EmptySiteError('no page was found that is public, allowed by robots.txt and not excluded')
    }
    const contents = finishAtOnce(contentsOf(survey, plan.rootPath))
    const manifest = await storeIndex(
      { contents, update: { survey, settings: settingsDigest } },
      { workers, onProgress: (done, total) => onProgress?.(done, total, 'storing') },
      (name, bytes) => folder.write(name, bytes),
    )
    await folder.publish(manifest)
    const { failed, unasked } = survey.failures ?? {}
    return { manifest, converted: workers.pagesRead, failed: (failed?.size ?? 0) + (unasked?.size ?? 0) }
  } finally {
    spool.close()
    await workers.close()
  }
}

/** Of all that a page's record depends on besides the page, this release included. */
function digestOf({ conversion, converts, rootPath, roots }: IndexPlan): Promise<string> {
  return digest(encodeJson([packageVersion(), conversion, converts, rootPath, roots.at(-1)]))
}

async function earlierSurvey(
  folder: IndexFolder,
  settings: string,
  { onError }: IndexPlan,
): Promise<Survey | undefined> {
  try {
    const store = folder.open()
    return store && (await surveyOf(store, settings))
  } catch (error) {
    if (error instanceof NewerIndexError) throw new Error(`${folder.path}: ${error.message}`)
    if (!(error instanceof StoredIndexError)) throw error
    onError(new Error(`${folder.path} holds a damaged index, so all pages are read again`, { cause: error }))
    return undefined
  }
}

async function readSite(plan: IndexPlan, source: SiteSource, earlier?: Survey): Promise<Survey> {
  let survey = earlier
  for (let retries = 0; ; retries++) {
    const indexer = new Indexer(plan, survey && { survey, isRetry: retries > 0 })
    await indexer.advance(source)
    const found = indexer.survey()
    const wait = found.failures && retryWait(retries, found.failures.waitMs)
    // A site that gives no answer at all is not waited for, and a disk's faults do not pass.
    if (!wait || retries === RETRIES || wait > LONGEST_WAIT || !found.robots || source.listPages) return found
    survey = found
    await sleep(wait)
  }
}
