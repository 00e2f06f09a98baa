// Writes a Pages middleware. Beyond the free plan's daily requests, Pages can "fail open" and serve the files without
// it.
import { extname } from 'node:path'
import type { PlatformPlan } from '../plan.ts'
import type { Project } from '../project.ts'
import { skippedExtensions } from '../skipped-files.ts'
import { askToSet, assetPath, assetsFolder, lackingFlags, MODULE, wranglerFile, wrapAdvice } from './config.ts'

const ENTRIES = ['functions/_middleware.js', 'functions/_middleware.ts'] as const
const MIDDLEWARE = `export { onRequest } from '../${MODULE}'\n`
const ADVICE = `  import { onRequest as agentlane } from '../${MODULE}'\n  export const onRequest = [yourMiddleware, agentlane]`
const ROUTES_NOTICE = 'agentlane build replaces this file while it has this description.'
/** _routes.json takes 100 rules of 100 characters, one of which includes every path. */
const MAX_EXCLUSIONS = 99
const MAX_RULE_LENGTH = 100

export function writePages(project: Project, plan: PlatformPlan): void {
  // With a _worker.js, Pages ignores the folder of functions.
  const worker = project.find(assetPath(project, plan, '_worker.js'))
  if (worker) project.notes.push(`Add to the source of ${worker}:\n${wrapAdvice(`./${MODULE}`)}`)
  else {
    project.connect(ENTRIES, MIDDLEWARE, ADVICE)
    writeRoutes(project, plan)
  }
  const file = wranglerFile(project)
  if (file?.config.pages_build_output_dir) askToSet(project, file.name, lackingFlags(file.config))
  else askToSet(project, "the Pages project's settings", lackingFlags())
}

/** Without _routes.json the middleware runs, and is billed, for every file. The user's own stays. */
function writeRoutes(project: Project, plan: PlatformPlan): void {
  const name = assetPath(project, plan, '_routes.json')
  if (project.find(name) && !project.read(name).includes(ROUTES_NOTICE)) return
  const routes = { version: 1, description: ROUTES_NOTICE, include: ['/*'], exclude: exclusions(project, plan) }
  project.create(name, `${JSON.stringify(routes)}\n`)
}

/**
 * The paths that need no function. An exclusion also turns off the user's functions, so none may cover their routes.
 */
function exclusions(project: Project, plan: PlatformPlan): string[] {
  const skipped = skippedExtensions(plan.options)
  const isOurs = (name: string): boolean => project.read(`functions/${name}`) === MIDDLEWARE
  const ownRoutes = project
    .filesIn('functions')
    .filter((name) => !isOurs(name))
    .map((name) => name.split('/')[0] as string)
  if (ownRoutes.length === 0) return skipped.map((extension) => `/*.${extension}`)
  // The user's middleware may guard any path, and a route such as [id].js may answer any.
  if (ownRoutes.some((route) => /^(?:_middleware\.|\[)/.test(route))) return []

  // Each file and folder at the root that holds only skipped files, unless a function has its name.
  const isSkipped = new Map<string, boolean>()
  for (const name of project.filesIn(assetsFolder(project, plan))) {
    const [first = ''] = name.split('/')
    const rule = first === name ? `/${name}` : `/${first}/*`
    const hasFunction = ownRoutes.some((route) => route === first || route.replace(/\.\w+$/, '') === first)
    const isFree = !hasFunction && /^[\w.@-]+$/.test(first) && name !== '_routes.json' && rule.length <= MAX_RULE_LENGTH
    isSkipped.set(rule, isFree && isSkipped.get(rule) !== false && skipped.includes(extname(name).slice(1)))
  }
  return [...isSkipped.keys()].filter((rule) => isSkipped.get(rule)).slice(0, MAX_EXCLUSIONS)
}
