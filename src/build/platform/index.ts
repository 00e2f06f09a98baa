import { createRequire } from 'node:module'
import { join, resolve } from 'node:path'
import type { AgentlaneOptions } from '../../serve/options/options.ts'
import { resolveSettings, rootPathOf } from '../../serve/options/settings.ts'
import type { BuildPlan } from '../plan.ts'
import { cloudflareHasCleanUrls, writeCloudflare } from './cloudflare.ts'
import { writeNetlify } from './netlify.ts'
import { writeNginx } from './nginx.ts'
import type { PlatformPlan } from './plan.ts'
import { Project } from './project.ts'
import type { HostKind } from './unhonoured.ts'
import { vercelHasCleanUrls, writeVercel } from './vercel.ts'

export interface Platform {
  write(project: Project, plan: PlatformPlan): void
  /** A function runs agentlane itself, and so answers sections and search. */
  readonly kind: HostKind
  /** Whether the host's URL for `a.html` is `/a`. */
  hasCleanUrls(project: Project): boolean
}

export const PLATFORMS: ReadonlyMap<string, Platform> = new Map<string, Platform>([
  ['netlify', { write: writeNetlify, kind: 'function', hasCleanUrls: () => true }],
  ['vercel', { write: writeVercel, kind: 'function', hasCleanUrls: vercelHasCleanUrls }],
  ['cloudflare', { write: writeCloudflare, kind: 'function', hasCleanUrls: cloudflareHasCleanUrls }],
  ['nginx', { write: writeNginx, kind: 'nginx', hasCleanUrls: () => false }],
])

/** What a build for the project at `root` must know of the platform. */
export function planFor(
  platform: Platform,
  root: string,
): Pick<BuildPlan, 'hasSearch' | 'negotiates' | 'canBlock' | 'servedAt'> {
  const servedAt = platform.hasCleanUrls(new Project(root)) ? (path: string) => path.replace(/\.html$/, '') : undefined
  return { hasSearch: platform.kind === 'function', negotiates: true, canBlock: true, servedAt }
}

/** Writes a platform's files into the project at `root`, for the built site in `folder`. */
export function writePlatform(
  platform: Platform,
  { root, folder, options, env }: { root: string; folder: string; options: AgentlaneOptions; env: PlatformPlan['env'] },
): Pick<Project, 'written' | 'notes'> {
  const project = new Project(root)
  platform.write(project, {
    folder: resolve(root, folder),
    rootPath: rootPathOf(resolveSettings(options)),
    options,
    env,
  })
  if (platform.kind === 'function' && !isInstalledIn(root))
    project.notes.push('The function imports agentlane: npm install agentlane')
  return project
}

function isInstalledIn(root: string): boolean {
  try {
    return Boolean(createRequire(join(root, 'package.json')).resolve('agentlane/platform'))
  } catch {
    return false
  }
}
