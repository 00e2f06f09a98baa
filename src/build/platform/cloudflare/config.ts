// Reads a project's Cloudflare configuration.
import { posix } from 'node:path'
import type { PlatformPlan } from '../plan.ts'
import type { Project } from '../project.ts'

export const MODULE = 'agentlane-cloudflare.js'
/** MCP needs node:async_hooks. */
export const NODE_FLAG = 'nodejs_compat'
/** From this compatibility date on, that flag is the default. */
const NODE_BY_DEFAULT = '2026-08-04'

export type Product = 'pages' | 'workers'

export interface WranglerConfig {
  readonly main?: string
  readonly pages_build_output_dir?: string
  readonly compatibility_date?: string
  readonly compatibility_flags?: readonly string[]
  readonly assets?: {
    directory?: string
    binding?: string
    html_handling?: string
    run_worker_first?: boolean | readonly string[]
  }
}

export interface WranglerFile {
  readonly name: string
  readonly config: WranglerConfig
}

export function wranglerFile(project: Project): WranglerFile | undefined {
  const name = project.find('wrangler.json', 'wrangler.jsonc', 'wrangler.toml')
  return name ? { name, config: project.readConfig(name) } : undefined
}

const DEPLOYS_TO_PAGES = /\bpages (?:deploy|publish)\b|cloudflare\/pages-action/

/** Which of the two products deploys the project; undefined when nothing shows it. */
export function productOf(project: Project, { env, options }: PlatformPlan): Product | undefined {
  const config = wranglerFile(project)?.config
  // Pages ignores a Wrangler file without pages_build_output_dir, so CF_PAGES, which its builds set, is checked too.
  if (env.CF_PAGES || config?.pages_build_output_dir) return 'pages'
  const host = new URL(options.site?.baseUrl ?? 'http://site').hostname
  if (env.WORKERS_CI || host.endsWith('.workers.dev')) return 'workers'
  if (host.endsWith('.pages.dev')) return 'pages'
  if (config?.main || config?.assets) return 'workers'
  const scripts = ['package.json', ...project.filesIn('.github/workflows').map((name) => `.github/workflows/${name}`)]
  const isDeployedToPages = scripts.some((name) => project.find(name) && DEPLOYS_TO_PAGES.test(project.read(name)))
  return isDeployedToPages || project.find('functions') ? 'pages' : undefined
}

/** The folder that is served at the host's root, which lies above the site's where `site.baseUrl` has a path. */
export function assetsFolder(project: Project, { folder, rootPath }: PlatformPlan): string {
  const path = `./${project.relative(folder)}`
  return rootPath && path.endsWith(rootPath) ? path.slice(0, -rootPath.length) : path
}

export const assetPath = (project: Project, plan: PlatformPlan, name: string): string =>
  posix.join(assetsFolder(project, plan), name)

/** The compatibility flags to set, if the configuration lacks ours. */
export function lackingFlags(config: WranglerConfig = {}): object {
  const { compatibility_date: date = '', compatibility_flags: flags = [] } = config
  const hasNode = date >= NODE_BY_DEFAULT || flags.some((flag) => /^nodejs_(?:als|compat)/.test(flag))
  return hasNode ? {} : { compatibility_flags: [...flags, NODE_FLAG] }
}

/** Tells the user to set these in their configuration, which a build never changes. */
export function askToSet(project: Project, place: string, settings: object): void {
  const lines = Object.entries(settings).map(([key, value]) => `  ${key} = ${JSON.stringify(value)}`)
  if (lines.length > 0) project.notes.push(`Set in ${place}:\n${lines.join('\n')}`)
}

export const wrapAdvice = (modulePath: string): string => `  import { withAgentlane } from '${modulePath}'
  // Around the default export. It must pass what it does not answer to env.ASSETS.fetch(request).
  export default withAgentlane({ fetch })`
