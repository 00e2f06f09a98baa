import type { EmbeddingOptions } from '../../meaning/options.ts'
import type { SitePage } from '../../site/sources/source.ts'
import type { Visit, VisitVerification } from '../observe/visit.ts'

type Awaitable<Value> = Value | Promise<Value>

/** Markdown to add to a page: fixed, or a function of the page's path. */
export type MarkdownSnippet = string | ((path: string) => Awaitable<string | null | undefined>)

/** `disallow` is stated in robots.txt, and `block` also answers 403. */
export type PolicyAction = 'allow' | 'disallow' | 'block'

/** A section of llms.txt. */
export interface SiteGroup {
  readonly title: string
  /** The pages in it, as patterns like those of `excludePaths`. */
  readonly paths: readonly string[]
  /** Put it under "Optional", which an agent may skip. */
  readonly optional?: boolean
}

/** What `createMcp` of `agentlane/mcp` makes. */
export interface McpEndpoint {
  readonly path: string
  /** Only agentlane calls this. */
  readonly answer: (exchange: never) => Promise<unknown>
}

export interface SiteOptions {
  /** The title of the index files. Default: the home page's. */
  readonly title?: string
  /** The summary of the index files. Default: the home page's description. */
  readonly description?: string
  /** The public address of the site's root, for links. Default: the request's own origin. */
  readonly baseUrl?: string
  /** The pages of the index. Default: the folder's, else those of the site's sitemaps, else the home page alone. */
  readonly pages?: readonly (string | SitePage)[] | (() => Awaitable<readonly (string | SitePage)[]>)
  /** Declares that everything the app shows a stranger is public, so links are followed if no list names the pages. */
  readonly crawl?: boolean
  /** The paths of the site's OpenAPI descriptions, such as `/openapi.json`. Each operation becomes a page. */
  readonly openapi?: string | readonly string[]
  /** An index that `agentlane index` or `build` stored: a folder, or a URL path of the site. Nothing is crawled then. */
  readonly index?: string
  /** The sections of llms.txt, in order. Default: those of the site's navigation. */
  readonly groups?: readonly SiteGroup[]
  /** Paths that keep their Markdown, but stay out of the index and of search. Patterns are as in `excludePaths`. */
  readonly unlisted?: readonly string[]
  /** A model with which search also finds what was asked in other words. Default: none. */
  readonly embedding?: EmbeddingOptions
}

export interface AgentlaneOptions {
  /**
   * Paths to leave alone. `/a` covers that page and all below it, `/a$` the page alone, and `*` is any text.
   * The list replaces `DEFAULT_EXCLUDE_PATHS`.
   */
  readonly excludePaths?: readonly string[]
  /** More User-Agent names to treat as agents. */
  readonly additionalBotUserAgents?: readonly string[]
  /** Answer `.md` URLs. Default: true. */
  readonly enableMdSuffix?: boolean
  /** Give Markdown to a detected agent even if it does not ask for it. Default: true. */
  readonly enableUserAgentDetection?: boolean
  /** Convert pages that have no authored Markdown. Default: true. */
  readonly enableAutoConversion?: boolean
  /** Markdown to put before each page's content. */
  readonly preamble?: MarkdownSnippet
  /** Markdown to put after it. */
  readonly postamble?: MarkdownSnippet
  /** The authored Markdown of a path, or nothing to convert the page. The page's own status still decides. */
  readonly markdown?: (path: string, request: Request) => Awaitable<string | null | undefined>
  /** CSS selectors of a page's main content. Default: it is found from landmarks and heuristics. */
  readonly select?: string | readonly string[]
  /** CSS selectors of what to leave out. */
  readonly remove?: string | readonly string[]
  /** Keep readers' comments under an article. Default: false, and one line says that they are left out. */
  readonly comments?: boolean
  readonly site?: SiteOptions
  /** What an agent that drives a browser gets when it navigates. Default: 'html'. */
  readonly browserAgents?: 'html' | 'markdown'
  /** Let shared caches keep negotiated Markdown. Only for caches that honour Vary. Default: false. */
  readonly sharedCache?: boolean
  /** The status of the Markdown for a missing page; 200 reaches agents that discard a 404's body. Default: 404. */
  readonly notFoundStatus?: 200 | 404 | 410
  /** What each purpose or agent may do, as in `{ training: 'disallow', bytespider: 'block' }`. A name wins over its purpose. */
  readonly policy?: Readonly<Record<string, PolicyAction | undefined>>
  /** The Content-Signal of pages and of robots.txt, such as `search=yes, ai-input=yes, ai-train=no`. Default: none. */
  readonly contentSignal?: string
  /** Add a `<link rel="alternate">` and a visually hidden pointer to HTML. Default: false. */
  readonly announce?: boolean
  /** Add a "Copy as Markdown" control to HTML pages. Default: false. */
  readonly copyButton?: boolean
  /** Answer `/.well-known/search?q=`. Default: true. */
  readonly search?: boolean
  /** An MCP server for the site: `createMcp()` of `agentlane/mcp`. Default: none. */
  readonly mcp?: McpEndpoint
  /** Offer the site as a skill, at `/.well-known/agent-skills/index.json`. The site's own skills win. Default: true. */
  readonly skill?: boolean
  /** Open Markdown with a line that points to /llms.txt and to search. Default: true. */
  readonly indexPointer?: boolean
  /** List a long page's `?section=` links near its top. Default: true. */
  readonly sectionLinks?: boolean
  /** The most HTML to convert, in bytes after decompression. Default: 16 MiB. */
  readonly maxHtmlBytes?: number
  /** A verifier from `agentlane/verify`. Its result reaches `onVisit`, and changes no response. */
  readonly verify?: (request: Request) => Awaitable<VisitVerification>
  /** Called once for each page request. A hook that throws or rejects never harms the response. */
  readonly onVisit?: (visit: Visit) => unknown
  /**
   * Called for each failure that no response shows, such as a page left out of the index. Default: a console warning.
   */
  readonly onError?: (error: unknown) => unknown
}
