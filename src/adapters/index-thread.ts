// Middleware indexes a large site on a worker thread, so that the application's own thread stays free for people.
import { builtInModule } from '../http/built-in.ts'
import { type IndexWorkers, THIS_THREAD } from '../site/indexer/workers.ts'

/** A thread costs some 40 MiB, so it is started only for a site of this many pages, or after this many bytes. */
const PAGES_FOR_THREAD = 30
const BYTES_BEFORE_THREAD = 2 ** 18

let bytesSeen = 0
let isSiteLarge = false
let thread: Promise<IndexWorkers> | undefined

/** Fails on other runtimes than Node, and where agentlane is bundled, since a worker needs a file of its own. */
async function startThread(): Promise<IndexWorkers> {
  if ('Deno' in globalThis || 'Bun' in globalThis) return THIS_THREAD
  // The pool is loaded with `require`, because a bundler for an edge platform would follow an import.
  const load = builtInModule('node:module').createRequire(import.meta.url)
  const pool: IndexWorkers = new (load('../node/workers/pool.js').WorkerPool)(1)
  await pool.read({ path: '/', rootPath: '', roots: [], authored: '' })
  return pool
}

function workersFor(bytes = 0): IndexWorkers | Promise<IndexWorkers> {
  bytesSeen += bytes
  if (!isSiteLarge && bytesSeen < BYTES_BEFORE_THREAD) return THIS_THREAD
  thread ??= startThread().catch(() => THIS_THREAD)
  return thread
}

/** One thread for all middleware of the process. It ends when it has been idle for a minute. */
export const INDEX_THREAD: IndexWorkers = {
  // The first pages are the slowest, since the code is not compiled yet, so people would notice them most.
  expect(pages) {
    isSiteLarge ||= pages >= PAGES_FOR_THREAD
  },
  read: async (job) => (await workersFor(job.html?.length)).read(job),
  analyse: async (job) => (await workersFor(job.text.length)).analyse(job),
}
