import { open, readFile } from 'node:fs/promises'
import type { IncomingHttpHeaders, OutgoingHttpHeaders } from 'node:http'
import { LRUCache } from 'lru-cache'
import { failedCondition, wantedRange } from '../../http/conditions.ts'
import { rootPathOf, type Settings } from '../../serve/options/settings.ts'
import { parseTarget, siblingMarkdownPath } from '../../site/paths.ts'
import type { Folder, SiteFile } from '../folder/folder.ts'
import { folderSource } from '../folder/folder-source.ts'
import { lockedPathsOf } from '../folder/locks/index.ts'
import { type Coding, compress, isWorthCompressing, preferredCoding } from '../http/compression.ts'
import { headerReader } from '../http/translate.ts'
import { builtIndexIn } from './built-index.ts'
import { typeOf } from './content-type.ts'
import { type Origin, type OriginRequest, type OriginResponse, refusal } from './origin.ts'

/** Files up to this size are kept in memory, plain and compressed; larger ones stream from disk. */
const SMALL_FILE = 2 ** 20
const CACHE_BYTES = 32 * 2 ** 20
const NOT_FOUND = Buffer.from('<!doctype html><meta charset="utf-8"><title>Not found</title><h1>Not found</h1>\n')

/** A static server for a folder. */
export function folderOrigin(folder: Folder, settings: Settings, warn: (error: unknown) => void): Origin {
  const rootPath = rootPathOf(settings)
  const cache = new LRUCache<string, Buffer>({ maxSize: CACHE_BYTES })

  async function contents(file: SiteFile, coding?: Coding): Promise<Buffer> {
    const key = `${coding} ${file.stats.ctimeMs} ${file.stats.size} ${file.location}`
    const known = cache.get(key)
    if (known) return known
    const bytes = coding
      ? Buffer.concat(await compress(await contents(file), coding).toArray())
      : await readFile(file.location)
    cache.set(key, bytes, { size: bytes.length + 8192 })
    return bytes
  }

  async function sendFile(file: SiteFile, method: string, asked: IncomingHttpHeaders): Promise<OriginResponse> {
    const bytes = file.stats.size <= SMALL_FILE ? await contents(file) : undefined
    const size = bytes?.length ?? file.stats.size
    const type = typeOf(file, bytes)
    const varies = isWorthCompressing(type, size)
    const coding = varies && !asked.range ? preferredCoding(asked['accept-encoding']?.toString()) : undefined
    const validators = {
      etag: `"${size.toString(36)}-${Math.round(file.stats.mtimeMs * 1000).toString(36)}${coding ? `-${coding}` : ''}"`,
      modified: Math.floor(file.stats.mtimeMs / 1000) * 1000,
    }
    const headers: OutgoingHttpHeaders = {
      etag: validators.etag,
      'last-modified': new Date(validators.modified).toUTCString(),
      'cache-control': 'max-age=0, must-revalidate',
      ...(varies && { vary: 'Accept-Encoding' }),
    }
    const failed = failedCondition(headerReader(asked), validators)
    if (failed) return failed === 304 ? { status: 304, headers } : refusal(412, 'The file has changed.')
    const range = wantedRange(headerReader(asked), size, validators)
    if (range === 'unsatisfiable')
      return refusal(416, 'The file has no such range.', { 'content-range': `bytes */${size}` })

    Object.assign(headers, { 'content-type': type, 'x-content-type-options': 'nosniff', 'accept-ranges': 'bytes' })
    if (coding) headers['content-encoding'] = coding
    if (range) headers['content-range'] = `bytes ${range.start}-${range.end}/${size}`
    const status = range ? 206 : 200
    const { start, end } = range ?? { start: 0, end: size - 1 }
    if (bytes) {
      const body = coding ? await contents(file, coding) : bytes.subarray(start, end + 1)
      return { status, headers: { ...headers, 'content-length': body.length }, body }
    }
    if (!coding) headers['content-length'] = end - start + 1
    if (method === 'HEAD') return { status, headers }
    const stream = (await open(file.location)).createReadStream({ start, end, highWaterMark: 2 ** 18 })
    return { status, headers, body: coding ? compress(stream, coding) : stream }
  }

  async function answer({ method, target, headers }: OriginRequest): Promise<OriginResponse> {
    if (method !== 'GET' && method !== 'HEAD')
      return refusal(405, 'A folder answers GET and HEAD.', { allow: 'GET, HEAD' })
    const { pathname, search } = parseTarget(target)
    const file = await folder.resolve(pathname)
    if (file) return sendFile(file, method, headers)
    // Redirect to the spelling that matches the file, since its relative links work only there.
    const respelled = pathname.endsWith('/') ? pathname.slice(0, -1) : `${pathname}/`
    if (respelled && /\.html?$/.test((await folder.resolve(respelled))?.name ?? '')) {
      return { status: 301, headers: { location: rootPath + respelled + search, 'content-length': 0 } }
    }
    const own = await folder.file('/404.html')
    const body = own ? await contents(own) : NOT_FOUND
    const type = own ? typeOf(own, body) : 'text/html; charset=utf-8'
    return { status: 404, headers: { 'content-type': type, 'content-length': body.length }, body }
  }

  return {
    host: {
      defaultExcludePaths: [],
      lockedPaths: lockedPathsOf(folder.root, warn),
      siteOrigin: 'http://localhost',
      markdownPath: siblingMarkdownPath,
      source: folderSource(folder, settings.maxHtmlBytes, warn),
      earlierIndex: (plan) => builtIndexIn(folder.root, plan),
      authored: (path) => folder.authored(path),
    },
    answer: (request) =>
      answer(request).catch((error: NodeJS.ErrnoException) =>
        refusal(error.code === 'EACCES' ? 403 : 500, 'The file cannot be read.', {}, error),
      ),
  }
}
