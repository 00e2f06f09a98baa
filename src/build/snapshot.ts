/*
 * Astro's and SvelteKit's servers cannot reach their own static files, which a CDN may hold. So the build leaves a
 * snapshot in the server's bundle: a stored index of all prerendered pages, listed or not. This half runs in the
 * server, on any runtime; embed.ts writes the snapshot.
 */
import type { CrawlResult } from '../site/indexer/crawl-result.ts'
import type { ExtractedPage } from '../site/page/extract.ts'
import { withOrigin } from '../site/page/page-text.ts'
import { pageIdentity } from '../site/paths.ts'
import type { SiteSource } from '../site/sources/source.ts'
import type { StoredPage } from '../site/store/contents.ts'
import type { IndexStore } from '../site/store/store.ts'
import { INDEX_MANIFEST } from '../site/store/stored-format.ts'
import { openStore } from '../site/store/stored-place.ts'
import { earlierCrawl } from '../site/store/update-records.ts'
import { withoutUnknownOrigin } from './plan.ts'

/** The fields that a snapshot adds to a stored page. `frontMatter` is the same as in the page's `.md` file. */
export type SnapshotFields = Pick<ExtractedPage, 'frontMatter' | 'robotsTag' | 'forward'>

export interface Snapshot {
  /** The origin of the links in the `.md` files. */
  readonly origin: string
  /** The files of the index by their names, and robots.txt and the sitemaps by their paths. */
  readonly files: Readonly<Record<string, string>>
}

/** What the build tells the server. */
export interface BuiltSite {
  readonly basePath: string
  readonly load?: () => Promise<{ default: Snapshot | null }>
}

export const SNAPSHOT_FILE = 'agentlane-snapshot.mjs'
export const SNAPSHOT_KEYS = { settings: 'snapshot' }

interface OpenedSnapshot extends Snapshot {
  readonly store: IndexStore
  readonly crawl: CrawlResult
  /** The pages' paths by their `pageIdentity`. */
  readonly paths: ReadonlyMap<string, string>
}

/** The prerendered pages of a framework's server. */
export class PrerenderedPages {
  readonly #site: BuiltSite
  #opened?: OpenedSnapshot

  constructor(site: BuiltSite) {
    this.#site = site
  }

  async has(path: string): Promise<boolean> {
    return (await this.#open())?.paths.has(pageIdentity(path)) ?? false
  }

  /** A stand-in response for a static file. A page's body is empty, because its text comes from `markdown()`. */
  async response(path: string): Promise<Response | undefined> {
    const page = await this.#page(path)
    const body = page ? '' : this.#opened?.files[path]
    const type = page ? 'text/html' : path.endsWith('.xml') ? 'application/xml' : 'text/plain'
    const robots = page?.robotsTag?.replace(/[^ -~]+/g, ' ')
    const headers = { 'content-type': `${type}; charset=utf-8`, ...(robots && { 'x-robots-tag': robots }) }
    return body === undefined ? undefined : new Response(body, { headers })
  }

  async markdown(path: string): Promise<string | undefined> {
    const page = await this.#page(path)
    if (!page || !this.#opened || this.#opened.crawl.records.get(page.path)?.page?.isHtmlOnly) return undefined
    return withoutUnknownOrigin(page.frontMatter + withOrigin(page.text, this.#opened.origin).markdown)
  }

  /** A source that takes prerendered pages from the snapshot, and all else from the running site. */
  over(running: SiteSource): SiteSource {
    return {
      file: (path) => running.file(path),
      hostFile: running.hostFile,
      morePages: async (hasList) =>
        hasList ? [] : ((await this.#open())?.crawl.pages.map(({ path }) => ({ path })) ?? []),
      page: async (path, validators) => {
        const page = await this.#page(path)
        const { records, navigations } = this.#opened?.crawl ?? {}
        const { page: record, links = [] } = (page && records?.get(page.path)) ?? {}
        if (!page || !record) return running.page(path, validators)
        const { text, navigation = '', isHtmlOnly: _, ...summary } = record
        const extracted = {
          ...page,
          summary,
          links,
          navigation: navigations?.get(navigation),
          text: await text?.read(),
        }
        return { kind: 'read', extracted }
      },
    }
  }

  async #page(path: string): Promise<(StoredPage & SnapshotFields) | undefined> {
    const opened = await this.#open()
    const stored = opened?.paths.get(pageIdentity(path))
    return stored === undefined ? undefined : (opened?.store.page(stored) as Promise<StoredPage & SnapshotFields>)
  }

  async #open(): Promise<OpenedSnapshot | undefined> {
    const snapshot = this.#opened ? undefined : (await this.#site.load?.())?.default
    if (!snapshot) return this.#opened
    const read = async (name: string): Promise<Uint8Array> => new TextEncoder().encode(snapshot.files[name])
    const store = openStore(await read(INDEX_MANIFEST), read)
    const crawl = (await earlierCrawl(store, SNAPSHOT_KEYS)) as CrawlResult
    this.#opened = {
      ...snapshot,
      store,
      crawl,
      paths: new Map(crawl.pages.map(({ path }) => [pageIdentity(path), path])),
    }
    return this.#opened
  }
}
