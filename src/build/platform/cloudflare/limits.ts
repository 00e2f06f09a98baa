// Cloudflare's limits on one deployment: https://developers.cloudflare.com/workers/platform/limits/
import { statSync } from 'node:fs'
import { join } from 'node:path'
import { INDEX_FOLDER } from '../../../node/indexing/index-folder.ts'
import { figure } from '../../../site/text.ts'
import type { PlatformPlan } from '../plan.ts'
import type { Project } from '../project.ts'
import { assetPath, assetsFolder, type Product } from './config.ts'

export const MAX_FILE_BYTES = 25 * 2 ** 20
const FREE_PLAN_FILES = 20_000
const PAID_PLAN_FILES = 100_000
/** A page can add its `.md` file, a copy of that under its short name, and a file of the index. */
const FILES_PER_PAGE = 3

/** The files that Wrangler does not upload. */
const NOT_UPLOADED: Readonly<Record<Product, RegExp>> = {
  pages:
    /^(?:_worker\.js|_redirects|_headers|_routes\.json|functions|\.wrangler)(?:\/|$)|(?:^|\/)(?:node_modules|\.git)\//,
  workers: /^(?:_redirects|_headers|\.assetsignore)$/,
}

const uploadedFiles = (project: Project, plan: PlatformPlan, product: Product): string[] =>
  project.filesIn(assetsFolder(project, plan)).filter((name) => !NOT_UPLOADED[product].test(name))

/** Whether a build may take the site past the limit on files. Files from an earlier build are not counted. */
export function isShortOfFiles(project: Project, plan: PlatformPlan, product: Product): boolean {
  const isBuilt = (name: string): boolean =>
    /\.md$|(?:^|\/)llms[\w-]*\.txt$/.test(name) || name.includes(`${INDEX_FOLDER}/`)
  const own = uploadedFiles(project, plan, product).filter((name) => !isBuilt(name))
  const pages = own.filter((name) => /\.html?$/i.test(name))
  return own.length + FILES_PER_PAGE * pages.length > (plan.maxFiles ?? FREE_PLAN_FILES)
}

/** Throws if Cloudflare would refuse the built site. */
export function checkLimits(project: Project, plan: PlatformPlan, product: Product): void {
  const fault = faultOf(project, plan, uploadedFiles(project, plan, product))
  if (!fault) return
  const ignoreFile = product === 'workers' && project.find(assetPath(project, plan, '.assetsignore'))
  if (!ignoreFile) throw new Error(fault)
  project.notes.push(`Unless ${ignoreFile} sees to it, ${fault}.`)
}

function faultOf(project: Project, plan: PlatformPlan, names: readonly string[]): string | undefined {
  const folder = join(project.root, assetsFolder(project, plan))
  const large = names.find((name) => statSync(join(folder, name)).size > MAX_FILE_BYTES)
  if (large)
    return `${assetPath(project, plan, large)} is over the 25 MiB that Cloudflare takes for a file: split it, or serve it from R2`
  const { maxFiles = FREE_PLAN_FILES } = plan
  if (names.length <= maxFiles) return undefined
  const paid = maxFiles < PAID_PLAN_FILES ? `, or on a paid plan add --max-files ${PAID_PLAN_FILES}` : ''
  return (
    `the site has ${figure(names.length)} files with its Markdown, and Cloudflare takes ${figure(maxFiles)}: ` +
    `leave pages out with --exclude${paid}`
  )
}
