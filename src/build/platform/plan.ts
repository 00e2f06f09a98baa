import type { AgentlaneOptions } from '../../serve/options/options.ts'
import type { BuildPlan } from '../plan.ts'
import type { SecretCode } from './model-note.ts'
import type { Project } from './project.ts'

/** What a platform's files are made from. */
export interface PlatformPlan {
  /** The built site's folder, as an absolute path. */
  readonly folder: string
  /** The path of `site.baseUrl`: '' or a path without a trailing slash. */
  readonly rootPath: string
  readonly options: AgentlaneOptions
  readonly env: Readonly<Record<string, string | undefined>>
  /** On Cloudflare Workers, run the Worker before the files are looked at. */
  readonly workerFirst?: boolean
  /** How many files the owner's Cloudflare plan takes. */
  readonly maxFiles?: number
}

/**
 * What answers requests for a built folder. A `function` runs agentlane for every page, and a `fallback` only for the
 * paths that have no file.
 */
export type HostKind = 'files' | 'nginx' | 'fallback' | 'function'

/** What a build must know of the host, before it writes the site's files. */
export interface HostTraits extends Pick<BuildPlan, 'maxFileBytes' | 'answersShortNames'> {
  readonly kind: HostKind
  /** Whether the host's URL for `a.html` is `/a`. */
  readonly hasCleanUrls: boolean
}

export interface Platform {
  /** How its function reads a secret, where that is not through `process.env`. */
  readonly secret?: SecretCode
  traits(project: Project, plan: PlatformPlan): HostTraits
  /** Runs after the site is built. It throws if the host would refuse the site. */
  write(project: Project, plan: PlatformPlan): void
}
