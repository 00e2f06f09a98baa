import { statSync } from 'node:fs'
import { basename, dirname } from 'node:path'
import { anonymousRequest } from '../../http/anonymous.ts'
import { BODY_TIMEOUT } from '../../http/body.ts'
import { type PlainRequest, toRequest } from '../../http/messages.ts'
import { webUrl } from '../../http/url.ts'
import { planOf } from '../../serve/indexes/plan.ts'
import type { AgentlaneOptions } from '../../serve/options/options.ts'
import { resolveSettings, type Settings } from '../../serve/options/settings.ts'
import { UNKNOWN_ORIGIN } from '../../site/page/page-text.ts'
import { encodePath, lastSegment, siblingMarkdownPath } from '../../site/paths.ts'
import { withOwnMarkdown } from '../../site/sources/markdown/own-markdown.ts'
import type { SiteSource } from '../../site/sources/source.ts'
import { WebSource } from '../../site/sources/web-source.ts'
import { folderSource } from '../folder/folder-source.ts'
import { lockedPathsOf } from '../folder/locks/index.ts'
import { SourceFolder } from '../folder/source-folder.ts'
import { folderStamp } from '../local/folder-stamp.ts'
import { packageNameOf } from '../packages/installed.ts'
import { PackagesSource } from '../packages/packages-source.ts'
import type { LoadOwn } from '../render/draw-page.ts'
import { withRenderedFolder } from '../render/folder-site.ts'
import { withRendering } from '../render/rendering.ts'

/** A running site, read with a login and without. */
export interface LoginSources {
  readonly member: WebSource
  readonly stranger: WebSource
}

/** A site that a command reads: a folder, a running site, or installed packages. */
export interface SiteTarget {
  readonly settings: Settings
  readonly source: SiteSource
  /** The URL at which its root is requested, without a trailing slash. A folder gets a placeholder. */
  readonly root: string
  /** The headers that log in each request to a running site. */
  readonly headers?: Readonly<Record<string, string>>
  readonly login?: LoginSources
  /** Whether empty shells are opened in a browser. */
  readonly render?: boolean
  /** For packages or a single file: a digest that changes with any file that the index is made from. */
  readonly stamp?: () => Promise<string>
}

const DESCRIPTION = /\.(?:json|ya?ml)$/i

/** The URL that a command's argument is; undefined for a folder. */
export function targetUrl(target: string): URL | undefined {
  if (/^(?:localhost|[\d.]+):\d+(?:\/|$)/.test(target))
    throw new Error(`${target} has no scheme; write http://${target}`)
  if (!/^[a-z][a-z\d+.-]*:\/\//i.test(target)) return undefined
  const url = webUrl(target)
  if (!url) throw new Error(`${target} is not an http or https URL`)
  if (url.href !== url.origin + url.pathname)
    throw new Error("the origin's URL must have no credentials, query or fragment")
  return url
}

export function openTarget(
  target: string,
  options: AgentlaneOptions,
  onError: (error: unknown) => void,
  { headers, render }: Pick<SiteTarget, 'headers' | 'render'> = {},
): SiteTarget {
  if (headers && !targetUrl(target)) throw new Error(`--header: ${target} is not the URL of a running site`)
  const packageName = packageNameOf(target)
  if (packageName) {
    const settings = resolveSettings(options, { defaultExcludePaths: [], markdownPath: siblingMarkdownPath, onError })
    const source = new PackagesSource(packageName, process.cwd(), settings.maxHtmlBytes, settings.onError)
    return { settings, source, root: settings.publicRoot ?? UNKNOWN_ORIGIN, stamp: () => source.stamp() }
  }
  const url = targetUrl(target)
  if (DESCRIPTION.test(url?.pathname ?? target) && (url || statSync(target, { throwIfNoEntry: false })?.isFile())) {
    // An OpenAPI description is read as the site around it, with no pages but its own.
    const [around, name] = url
      ? [new URL('.', url).href, lastSegment(url.pathname)]
      : [dirname(target), encodePath(basename(target))]
    const site = openTarget(
      around,
      { ...options, site: { ...options.site, pages: [], openapi: `/${name}` } },
      onError,
      { headers },
    )
    if (url) return site
    return { ...site, source: { ...site.source, listDescriptions: undefined }, stamp: () => folderStamp(around) }
  }
  if (!url) {
    const folder = new SourceFolder(target)
    const authored = (path: string): Promise<string | undefined> => folder.authored(path)
    const settings = resolveSettings(options, {
      lockedPaths: lockedPathsOf(folder.root, onError),
      defaultExcludePaths: [],
      markdownPath: siblingMarkdownPath,
      authored,
      onError,
    })
    const root = settings.publicRoot ?? UNKNOWN_ORIGIN
    const files = folderSource(folder, settings.maxHtmlBytes, settings.onError)
    return {
      settings,
      source: render ? withRenderedFolder(files, folder, root, settings.onError) : files,
      root,
      render,
    }
  }
  const basePath = url.pathname.replace(/\/(?:index\.html?)?$/, '')
  // Nothing is excluded by default here. On a server /api/ is its own API, but on a docs site it is the reference.
  const settings = resolveSettings(options, { basePath, defaultExcludePaths: [], onError })
  const root = url.origin + basePath
  const limits = { maxBytes: settings.maxHtmlBytes, timeout: BODY_TIMEOUT }
  const stranger = new WebSource(send, root, { limits })
  const extended = (web: WebSource): SiteSource => {
    // With `select` or `remove` the user wants a part of the HTML, so the site's own Markdown is not used.
    const source = settings.select || settings.remove ? web : withOwnMarkdown(web, planOf(settings, root).roots)
    const load: LoadOwn = (address, accept) =>
      send(anonymousRequest(address, accept, AbortSignal.timeout(BODY_TIMEOUT), headers))
    return render ? withRendering(source, { root, load, onError: settings.onError }) : source
  }
  if (!headers) return { settings, source: extended(stranger), root, render }
  // A web source asks only its own origin and follows no redirect by itself, so the headers reach no other.
  const member = new WebSource(send, root, { limits, request: (...asked) => anonymousRequest(...asked, headers) })
  return { settings, source: extended(member), root, render, headers, login: { member, stranger } }
}

/** `fetch`, with an error that says more than "fetch failed". */
function send(request: PlainRequest): Promise<Response> {
  return fetch(toRequest(request)).catch((error: Error & { cause?: NodeJS.ErrnoException }) => {
    const reason = error.cause?.code ?? error.cause?.message ?? error.message
    throw new Error(`${new URL(request.url).origin} cannot be reached (${reason})`, { cause: error })
  })
}
