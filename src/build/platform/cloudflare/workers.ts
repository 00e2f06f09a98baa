/*
 * A Worker with static assets. By default Cloudflare serves a file without running the Worker, at no cost and without
 * limit. Negotiation needs `run_worker_first`, under which a person gets a 429 in place of the page once the free plan's
 * daily requests are used up. So it is the owner's choice.
 * https://developers.cloudflare.com/workers/static-assets/billing-and-limitations/
 */
import { SEARCH_PATH } from '../../../site/search-query.ts'
import { importPath } from '../function-source.ts'
import type { PlatformPlan } from '../plan.ts'
import type { Project } from '../project.ts'
import { skippedExtensions } from '../skipped-files.ts'
import {
  askToSet,
  assetsFolder,
  lackingFlags,
  MODULE,
  NODE_FLAG,
  type WranglerConfig,
  wranglerFile,
  wrapAdvice,
} from './config.ts'

const ENTRY = 'worker.js'
const ENTRY_SOURCE = `export { worker as default } from './${MODULE}'\n`
const COST = "past the free plan's 100,000 requests a day, people get a 429 in place of the page"

export function runsWorkerFirst({ assets }: WranglerConfig = {}): boolean {
  const first = assets?.run_worker_first
  return first === true || (Array.isArray(first) && first.includes('/*'))
}

const pageRoutes = ({ options }: PlatformPlan): string[] => [
  '/*',
  ...skippedExtensions(options).map((extension) => `!/*.${extension}`),
]

export function writeWorker(project: Project, plan: PlatformPlan): void {
  const file = wranglerFile(project)
  if (file) askToSet(project, file.name, { ...lackingFlags(file.config), ...connectWorker(project, plan, file.config) })
  else createWorker(project, plan)

  if (plan.workerFirst) project.notes.push(`The Worker runs for every page: ${COST}.`)
  else if (!runsWorkerFirst(file?.config)) {
    project.notes.push(
      'Files are served without the Worker, so agents get Markdown at the .md URLs, which --announce shows them.\n' +
        `--worker-first also gives it at each page's own URL. Its cost: ${COST}.`,
    )
  } else if (project.find(ENTRY) && project.read(ENTRY) === ENTRY_SOURCE) {
    project.notes.push(
      `The Worker runs for every page: ${COST}.\n` +
        `Remove assets.run_worker_first from ${file?.name}, or confirm it with --worker-first.`,
    )
  }
}

function createWorker(project: Project, plan: PlatformPlan): void {
  project.connect([ENTRY], ENTRY_SOURCE, wrapAdvice(`./${MODULE}`))
  const config = {
    name: new URL(plan.options.site?.baseUrl ?? 'http://site').hostname
      .replace(/[^a-z\d]+/g, '-')
      .slice(0, 54)
      .replace(/^-|-$/g, ''),
    main: ENTRY,
    compatibility_date: '2026-01-01',
    compatibility_flags: [NODE_FLAG],
    observability: { enabled: true },
    assets: {
      directory: assetsFolder(project, plan),
      binding: 'ASSETS',
      not_found_handling: '404-page',
      ...(plan.workerFirst && { run_worker_first: pageRoutes(plan) }),
    },
  }
  project.create('wrangler.jsonc', `${JSON.stringify(config, null, 2)}\n`)
}

/** Gives the settings that the user's configuration lacks. */
function connectWorker(project: Project, plan: PlatformPlan, config: WranglerConfig): object {
  const { main, assets } = config
  const entry = main ?? ENTRY
  const modulePath = importPath(entry, MODULE)
  // A `main` that does not exist is one that a later step of the build writes.
  if (main && !project.find(main)) project.notes.push(`Add to ${main}:\n${wrapAdvice(modulePath)}`)
  else project.connect([entry], ENTRY_SOURCE, wrapAdvice(modulePath))
  const isOwnWorker = main && !(project.find(main) && project.read(main) === ENTRY_SOURCE)
  return {
    ...(!main && { main: ENTRY }),
    ...(!assets?.directory && { 'assets.directory': assetsFolder(project, plan) }),
    ...(!assets?.binding || (!main && assets.binding !== 'ASSETS') ? { 'assets.binding': 'ASSETS' } : {}),
    ...lackingRoutes(plan, config, Boolean(isOwnWorker)),
  }
}

function lackingRoutes(plan: PlatformPlan, config: WranglerConfig, isOwnWorker: boolean): object {
  const name = 'assets.run_worker_first'
  if (runsWorkerFirst(config)) return {}
  // The user's Worker may answer or guard any path, so none is excluded for it.
  if (plan.workerFirst) return { [name]: isOwnWorker || pageRoutes(plan) }
  const listed = config.assets?.run_worker_first
  if (!Array.isArray(listed)) return {}
  // With a list in run_worker_first, an unlisted path without a file can get the 404 page and never reach the Worker.
  const { search, mcp } = plan.options
  const ours = [search !== false && SEARCH_PATH, mcp?.path].flatMap((path) => (path ? plan.rootPath + path : []))
  const lacking = ours.filter(
    (path) => !listed.some((rule) => rule === path || (rule.endsWith('*') && path.startsWith(rule.slice(0, -1)))),
  )
  return lacking.length > 0 ? { [name]: [...listed, ...lacking] } : {}
}
