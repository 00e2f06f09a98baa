// How the index requests the site's pages: as a stranger, or as the visitor whose request is being answered.

import pLimit from 'p-limit'
import { anonymousRequest } from '../../http/anonymous.ts'
import { builtInModule } from '../../http/built-in.ts'
import { inCleanContext, isWorkerd } from '../../http/clean-context.ts'
import type { FileAnswer, SiteSource } from '../../site/sources/source.ts'
import { type MakeRequest, WebSource } from '../../site/sources/web-source.ts'
import { INDEX_MANIFEST } from '../../site/store/stored-format.ts'
import type { ReadIndexFile } from '../../site/store/stored-place.ts'
import type { Exchange } from '../exchange.ts'
import { pageRequest } from '../negotiate/page-request.ts'
import type { Settings } from '../options/settings.ts'

/** Cloudflare's free plan allows a request 50 subrequests, of which the page itself may need some. */
const EDGE_SUBREQUESTS = 40

/** How many requests one visitor's request may spend on the index. */
export function subrequestBudget({ host }: Settings): number {
  const onEdge = 'EdgeRuntime' in globalThis || isWorkerd() || ('Netlify' in globalThis && 'Deno' in globalThis)
  return host.maxSubrequests ?? (onEdge ? EDGE_SUBREQUESTS : Number.POSITIVE_INFINITY)
}

export const isOnEdge = (settings: Settings): boolean => Number.isFinite(subrequestBudget(settings))

/** Identifies a site, since one application may serve several. */
export interface SiteAddress {
  /** The URL at which the site's root is requested. With `site.baseUrl`, the visitor's Host does not affect it. */
  readonly root: string
  /** The headers by which a proxy names the host that the visitor asked for, if that is another. */
  readonly forwarded: Readonly<Record<string, string>>
  /** Equal for two addresses of the same site. */
  readonly key: string
}

const FORWARDED_HOST = /(?:^|[;,\s])host=("[^"]*"|[^;,\s]*)/gi

const addresses = new WeakMap<Exchange, SiteAddress>()

/** The site that a request is for. It is worked out on first use, since most requests never need the index. */
export function addressOf(exchange: Exchange): SiteAddress {
  const known = addresses.get(exchange)
  if (known) return known
  const parts = readAddress(exchange)
  const address = { ...parts, key: JSON.stringify(parts) }
  addresses.set(exchange, address)
  return address
}

function readAddress({ settings, url, request: { headers } }: Exchange): Omit<SiteAddress, 'key'> {
  const { host, publicRoot, basePath } = settings
  const own = publicRoot ? new URL(publicRoot) : url
  const root = (host.siteOrigin ?? own.origin) + basePath
  // `serve` drops a client's forwarding headers, and passes the visitor's Host to a running site in X-Forwarded-Host.
  if (host.siteOrigin) return { root, forwarded: publicRoot || host.source ? {} : { 'x-forwarded-host': url.host } }
  const forwarded: Record<string, string> = {}
  const named = headers.get('x-forwarded-host')
  // With `site.baseUrl` the Host is ignored, and so is an X-Forwarded-Host that only repeats it.
  if (named && named !== own.host && named !== url.host) forwarded['x-forwarded-host'] = named
  const standard = Array.from(headers.get('forwarded')?.matchAll(FORWARDED_HOST) ?? [], ([, name]) => `host=${name}`)
  if (standard.length > 0) forwarded.forwarded = standard.join(', ')
  return { root, forwarded }
}

/** Limits how many anonymous requests the whole process has open at once. */
const strangersRequests = pLimit(16)

export function strangerSource(exchange: Exchange, { root, forwarded }: SiteAddress): WebSource {
  const { next, limits, decompress, settings } = exchange
  // An edge platform gets no queue: it may suspend the request that holds a slot, and it has its own limits.
  const inTurn = isOnEdge(settings) ? undefined : strangersRequests
  const isSecure = exchange.request.headers.get('x-forwarded-proto')?.startsWith('https')
  const headers = { ...forwarded, ...(isSecure && !settings.host.siteOrigin && { 'x-forwarded-proto': 'https' }) }
  const request: MakeRequest = (url, accept, signal) => anonymousRequest(url, accept, signal, headers)
  return new WebSource(next, root, { limits, decompress, inTurn, request })
}

/** Reads the site with the visitor's own credentials and address. */
export function memberSource(exchange: Exchange): WebSource {
  const { next, limits, decompress, settings, url } = exchange
  const request: MakeRequest = (target, accept) => pageRequest(exchange, target, accept)
  return new WebSource(next, url.origin + settings.basePath, { limits, decompress, request })
}

/** Many pages may be made from one file, such as an API's description, which is then requested once. */
export function readingFilesOnce(source: SiteSource): SiteSource {
  const files = new Map<string, Promise<FileAnswer>>()
  return {
    page: (path) => source.page(path),
    file(path) {
      const file = files.get(path) ?? source.file(path)
      // Pages that are made from one file follow each other, so only the last file is cached.
      files.clear()
      files.set(path, file)
      return file
    },
  }
}

/** Reads `site.index`. A value that starts with `/` is a folder if that holds an index, and else a path of the site. */
export class IndexFiles {
  /** Undefined until the manifest has been asked for. */
  isFolder?: boolean
  readonly #base: string

  constructor(place: string) {
    this.#base = place.replace(/\/+$/, '')
    if (!place.startsWith('/')) this.isFolder = true
  }

  readerFor(exchange: Exchange): ReadIndexFile {
    let source: WebSource | undefined
    return async (name) => {
      if (!this.isFolder && name === INDEX_MANIFEST)
        this.isFolder = Boolean(await this.#fromFolder(name).catch(() => {}))
      if (this.isFolder) return this.#fromFolder(name)
      const { next, limits, decompress } = exchange
      const site = source ?? new WebSource(next, addressOf(exchange).root, { limits, decompress })
      source = site
      return inCleanContext(() => site.bytes(`${this.#base}/${name}`))
    }
  }

  async #fromFolder(name: string): Promise<Uint8Array | undefined> {
    const files = builtInModule('node:fs/promises')
    if (!files) throw new Error('this runtime has no folders; deploy the index with the site, and give its URL path')
    return files.readFile(`${this.#base}/${name}`).catch((error: { code?: string }) => {
      if (error.code !== 'ENOENT' && error.code !== 'ENOTDIR') throw error
      return undefined
    })
  }
}
