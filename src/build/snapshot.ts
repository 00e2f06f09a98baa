/*
 * Astro's and SvelteKit's servers cannot reach their own static files, which a CDN may hold. So the build leaves a
 * snapshot in the server's bundle, from which the site index learns of prerendered pages. This half runs in the
 * server, on any runtime; embed.ts writes the snapshot.
 */
import type { PageReading } from '../site/page/index-reading.ts'
import { encodeJson, type PageText, withOrigin } from '../site/page/page-text.ts'
import { pageIdentity } from '../site/paths.ts'
import type { SiteSource } from '../site/sources/source.ts'
import { withoutUnknownOrigin } from './plan.ts'

/** What the build read of a page, so that the server converts nothing. */
export interface SnapshotPage extends Pick<PageReading, 'summary' | 'robotsTag' | 'forward' | 'links'> {
  /** As in the page's `.md` file. */
  readonly frontMatter: string
  readonly text?: PageText
  /** A place in the snapshot's `navigations`. */
  readonly navigation?: number
}

export interface Snapshot {
  /** The origin of the links in the `.md` files. */
  readonly origin: string
  /** By `pageIdentity`. */
  readonly pages: Readonly<Record<string, SnapshotPage>>
  /** Each distinct menu, once. */
  readonly navigations: readonly string[]
  /** robots.txt and sitemaps, by path. */
  readonly files: Readonly<Record<string, { readonly type: string; readonly body: string }>>
}

/** What the build tells the server. */
export interface BuiltSite {
  readonly basePath: string
  readonly load?: () => Promise<{ default: Snapshot | null }>
}

export const SNAPSHOT_FILE = 'agentlane-snapshot.mjs'

async function find(site: BuiltSite, path: string): Promise<{ snapshot?: Snapshot; page?: SnapshotPage }> {
  const snapshot = (await site.load?.())?.default ?? undefined
  return { snapshot, page: snapshot?.pages[pageIdentity(path)] }
}

/** What stands in for a static file. A page is empty, since `snapshotMarkdown` gives its Markdown. */
export async function snapshotResponse(site: BuiltSite, path: string): Promise<Response | undefined> {
  const { snapshot, page } = await find(site, path)
  const file = page ? { type: 'text/html; charset=utf-8', body: '' } : snapshot?.files[path]
  const robots = page?.robotsTag?.replace(/[^ -~]+/g, ' ')
  return (
    file &&
    new Response(file.body, { headers: { 'content-type': file.type, ...(robots && { 'x-robots-tag': robots }) } })
  )
}

export async function snapshotMarkdown(site: BuiltSite, path: string): Promise<string | undefined> {
  const { snapshot, page } = await find(site, path)
  if (!snapshot || !page?.text) return undefined
  return withoutUnknownOrigin(page.frontMatter + withOrigin(page.text, snapshot.origin).markdown)
}

/** A source that takes prerendered pages from the snapshot, and all else from the running site. */
export function withSnapshot(site: BuiltSite, running: SiteSource): SiteSource {
  return {
    file: (path) => running.file(path),
    hostFile: running.hostFile,
    async page(path, validators) {
      const { snapshot, page } = await find(site, path)
      if (!page) return running.page(path, validators)
      const navigation = snapshot?.navigations[page.navigation ?? -1]
      return { kind: 'read', reading: { ...page, navigation, text: page.text && encodeJson(page.text) } }
    },
  }
}
