import type { Spool } from '../node/files/spool.ts'
import type { Folder } from '../node/folder/folder.ts'
import type { WorkersOnDemand } from '../node/workers/on-demand.ts'
import type { AgentlaneOptions } from '../serve/options/options.ts'
import type { Settings } from '../serve/options/settings.ts'
import type { ModelProgress } from '../site/meaning/site-meaning.ts'
import type { PageAnswer } from '../site/sources/source.ts'
import type { MarkdownPaths } from './markdown-links.ts'
import type { Output } from './output.ts'

export interface BuildPlan {
  /** The folder of HTML or Markdown pages. */
  readonly folder: string
  /** Where to write. Default: beside the pages. */
  readonly out?: string
  /** Without `site.baseUrl`, links start at the host's root. */
  readonly options?: AgentlaneOptions
  /** The path under which the folder is served, where `site.baseUrl` does not state it. */
  readonly basePath?: string
  /** The URL path at which the host serves a page, given `/a.html` or `/a/`. Default: that one. */
  readonly servedAt?: (path: string) => string
  /** Makes `announce` change the original pages even if `out` is another folder. */
  readonly announceInPlace?: boolean
  /**
   * The snapshot's module in the bundle of the site's server, if it has one. The index must then list the server's
   * pages too, so the build writes this snapshot for the server and no index files.
   */
  readonly snapshotFile?: string
  /** True if no platform limits the size of that server's bundle. */
  readonly serverMayBeLarge?: boolean
  /** A function will answer searches and `?section=`, so the files say how to search and link to sections. */
  readonly hasSearch?: boolean
  /** The host gives agents Markdown at a page's own URL. Otherwise links in the Markdown lead to `.md` files. */
  readonly negotiates?: boolean
  /** The host's function answers `a.md` with a/index.md, so no copy is written under that name. */
  readonly answersShortNames?: boolean
  /** The largest file that the host takes. llms-full.txt is split to fit. */
  readonly maxFileBytes?: number
  /** The host will refuse the agents that the policy blocks. */
  readonly canBlock?: boolean
  /** Opens empty shells in a browser. */
  readonly render?: boolean
  readonly onProgress?: (done: number, total: number) => void
  readonly onModelProgress?: ModelProgress
  readonly onWarning: (message: string) => void
}

/** What the steps of one build share. */
export interface Build {
  readonly plan: BuildPlan
  readonly settings: Settings
  /** The public URL of the site's root, without a trailing slash. */
  readonly root: string
  readonly source: Folder
  /** Gives each page's content, which may be made from other files than its own. */
  readonly content: { page(sourcePath: string): Promise<PageAnswer> }
  readonly output: Output
  readonly workers: WorkersOnDemand
  readonly spool: Spool
  /** Where links to pages lead. It is empty if they stay as they are. */
  readonly markdownPaths: MarkdownPaths
  /** Whether robots.txt disallows the page at `path` for some crawler that it allows to read the file `name`. */
  readonly escapesRobots: (path: string, name: string) => boolean
}

const UNKNOWN_URL = /<https:\/\/origin\.agentlane\.invalid([^>]*)>|https:\/\/origin\.agentlane\.invalid/g

export const withoutUnknownOrigin = (text: string): string => text.replace(UNKNOWN_URL, '$1')
