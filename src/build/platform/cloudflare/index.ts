import { functionSource } from '../function-source.ts'
import type { Platform, PlatformPlan } from '../plan.ts'
import type { Project } from '../project.ts'
import { MODULE, type Product, productOf, wranglerFile } from './config.ts'
import { checkLimits, isShortOfFiles, MAX_FILE_BYTES } from './limits.ts'
import { writePages } from './pages.ts'
import { runsWorkerFirst, writeWorker } from './workers.ts'

const EXPORTS = 'export const { worker, withAgentlane, onRequest } = cloudflare(options)'
const GUESS = 'These files are for Cloudflare Workers. A Pages project needs --platform cloudflare-pages instead.'

/** Cloudflare Pages or Workers. Without `named`, the project's own files show which. */
export function cloudflare(named?: Product): Platform {
  const knownProduct = (project: Project, plan: PlatformPlan): Product | undefined => named ?? productOf(project, plan)
  return {
    traits(project, plan) {
      const product = knownProduct(project, plan) ?? 'workers'
      const config = wranglerFile(project)?.config
      const runsFirst = product === 'pages' || plan.workerFirst || runsWorkerFirst(config)
      return {
        kind: runsFirst ? 'function' : 'fallback',
        hasCleanUrls: product === 'pages' || config?.assets?.html_handling !== 'none',
        maxFileBytes: MAX_FILE_BYTES,
        answersShortNames: isShortOfFiles(project, plan, product),
      }
    },

    write(project, plan) {
      const product = knownProduct(project, plan)
      checkLimits(project, plan, product ?? 'workers')
      project.generate(MODULE, `${functionSource('cloudflare', plan.options)}\n${EXPORTS}\n`)
      if (!product) project.notes.push(GUESS)
      if (product === 'pages') writePages(project, plan)
      else writeWorker(project, plan)
    },
  }
}
