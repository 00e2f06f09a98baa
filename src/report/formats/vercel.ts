// Vercel's log drains: https://vercel.com/docs/drains/reference/logs

import { copyString } from '../copy.ts'
import { asCount, asFields, asText, type LogFields } from './fields.ts'
import { BAD_TIME, lacks, noUserAgent, type ParsedLine } from './request.ts'
import { readTime } from './time.ts'

const REMEMBERED_IDS = 20_000

/**
 * The ids of recent requests. A drain repeats a request for its middleware, its function and each line that they print.
 */
export class RecentIds {
  #newer = new Set<string>()
  #older = new Set<string>()

  /** Remembers an id, and tells whether it was known. */
  repeats(id: string): boolean {
    if (this.#newer.has(id) || this.#older.has(id)) return true
    if (this.#newer.size === REMEMBERED_IDS) [this.#older, this.#newer] = [this.#newer, new Set()]
    this.#newer.add(copyString(id))
    return false
  }
}

export function readVercel(fields: LogFields, recent: RecentIds): ParsedLine | undefined {
  const proxy = asFields(fields.proxy)
  const target = asText(proxy?.path)
  // A build's output has no request.
  if (!proxy || target === undefined) return 'deploymentId' in fields && 'source' in fields ? 'ignored' : undefined
  // -1 is a revalidation in the background, which no visitor asked for.
  if (proxy.statusCode === -1) return 'ignored'

  if (!('userAgent' in proxy)) return noUserAgent('keep proxy.userAgent in the drain')
  const time = readTime(proxy.timestamp ?? fields.timestamp)
  if (time === undefined) return BAD_TIME
  const id = asText(fields.requestId)?.slice(0, 100)
  // The outer status is -1 for a function that crashed, which the visitor sees as a 500.
  const status = asCount(proxy.statusCode ?? (fields.statusCode === -1 ? 500 : fields.statusCode))
  // A line that was printed before the response has no status. Another entry of the same request has.
  if (status === undefined) return id ? 'ignored' : lacks('proxy.statusCode')
  if (id && recent.repeats(id)) return 'ignored'
  return {
    time,
    host: asText(proxy.host),
    address: asText(proxy.clientIp),
    method: asText(proxy.method) ?? 'GET',
    target,
    status,
    userAgent: asText(proxy.userAgent) ?? '',
    referrer: asText(proxy.referer),
  }
}
