import { createRequire } from 'node:module'
import { join, resolve } from 'node:path'
import type { AgentlaneOptions, McpEndpoint } from '../../serve/options/options.ts'
import { resolveSettings, rootPathOf } from '../../serve/options/settings.ts'
import type { BuildPlan } from '../plan.ts'
import { cloudflare } from './cloudflare/index.ts'
import { CLOUDFLARE_SECRET, modelNote, NETLIFY_SECRET } from './model-note.ts'
import { writeNetlify } from './netlify.ts'
import { writeNginx } from './nginx.ts'
import type { HostKind, Platform, PlatformPlan } from './plan.ts'
import { Project } from './project.ts'
import { unhonouredOptions } from './unhonoured.ts'
import { vercel } from './vercel.ts'

export const PLATFORMS: ReadonlyMap<string, Platform> = new Map<string, Platform>([
  [
    'netlify',
    { traits: () => ({ kind: 'function', hasCleanUrls: true }), write: writeNetlify, secret: NETLIFY_SECRET },
  ],
  ['vercel', vercel],
  ['cloudflare-pages', { ...cloudflare('pages'), secret: CLOUDFLARE_SECRET }],
  ['cloudflare-workers', { ...cloudflare('workers'), secret: CLOUDFLARE_SECRET }],
  ['cloudflare', { ...cloudflare(), secret: CLOUDFLARE_SECRET }],
  ['nginx', { traits: () => ({ kind: 'nginx', hasCleanUrls: false }), write: writeNginx }],
])

/** Where MCP is answered when a page has /mcp, and the host serves files before it asks the function. */
const SPARE_MCP_PATH = '/agentlane-mcp'

interface HostRequest extends Omit<PlatformPlan, 'rootPath'> {
  /** The project's folder, where the host's files go. */
  readonly root: string
  /** Makes the MCP endpoint that a function has by default. Without it there is only the one in `options`. */
  readonly createMcp?: (options?: { path: string }) => McpEndpoint
}

/** The platform's part of a build: settings that are needed beforehand, and files to write afterwards. */
export interface HostBuild {
  /** What `buildSite` takes from the host. */
  readonly sitePlan: Partial<BuildPlan>
  readonly warnings: readonly string[]
  /** Writes the host's files, once the site is built. */
  write(): Pick<Project, 'written' | 'notes'>
}

export function prepareHost(platform: Platform, { root, createMcp, ...request }: HostRequest): HostBuild {
  const project = new Project(root)
  const given = {
    ...request,
    folder: resolve(root, request.folder),
    rootPath: rootPathOf(resolveSettings(request.options)),
  }
  const { kind, hasCleanUrls, ...limits } = platform.traits(project, given)
  const hasFunction = kind === 'function' || kind === 'fallback'
  const negotiates = kind === 'function' || kind === 'nginx'
  const mcp = given.options.mcp ?? (hasFunction ? createMcp?.() : undefined)
  const options: AgentlaneOptions = { ...given.options, mcp }
  if (mcp && createMcp && isTakenByPage(kind, project, join(given.folder, mcp.path))) {
    Object.assign(options, { mcp: createMcp({ path: SPARE_MCP_PATH }) })
    project.notes.push(`MCP is at ${SPARE_MCP_PATH}, since the site has a page at ${mcp.path}.`)
  }
  return {
    sitePlan: {
      ...limits,
      // A file is served whatever its query, so `?section=` needs a function that runs first.
      options: kind === 'fallback' ? { ...options, sectionLinks: false } : options,
      hasSearch: hasFunction,
      negotiates,
      canBlock: negotiates,
      servedAt: hasCleanUrls ? (path) => path.replace(/\.html$/, '') : undefined,
    },
    warnings: [...project.warnings, ...unhonouredOptions(options, kind)],
    write() {
      platform.write(project, { ...given, options })
      if (hasFunction && options.site?.embedding) project.notes.push(modelNote(options.site.embedding, platform.secret))
      if (hasFunction && !isInstalledIn(root))
        project.notes.push('The function imports agentlane: npm install agentlane')
      return project
    },
  }
}

const isTakenByPage = (kind: HostKind, project: Project, stem: string): boolean =>
  kind === 'fallback' && project.find(`${stem}.html`, join(stem, 'index.html')) !== undefined

function isInstalledIn(root: string): boolean {
  try {
    return Boolean(createRequire(join(root, 'package.json')).resolve('agentlane/platform'))
  } catch {
    return false
  }
}
