import { setTimeout as sleep } from 'node:timers/promises'
import pMap from 'p-map'
import { isRedirect, locationUrl } from '../http/headers.ts'
import { decodeHtml } from '../markdown/decode.ts'
import { type AuditClient, markedHeaders } from './clients.ts'
import { httpGet, MAX_BODY_BYTES, type RawReply } from './http-get.ts'
import { detectFormat, type Reply } from './reply.ts'

const MAX_REDIRECTS = 8
const MAX_TOTAL_BYTES = 512 * 2 ** 20
const CONCURRENCY = 4
/** One request may use at most this share of the audit's time, so that one hanging page cannot use it all. */
const REQUEST_SHARE = 1 / 6
const MIN_REQUEST_MILLISECONDS = 2000
const NO_ANSWER: RawReply = { status: 0, headers: {}, body: undefined }

/** Makes all of the audit's requests, within one origin, one deadline and one limit on bytes. */
export class Fetcher {
  readonly origin: string
  /** Why the fetcher has stopped. It is set when the time limit or the byte limit is reached. */
  stopped: string | undefined
  readonly #seconds: number
  readonly #deadline: number
  #bytes = 0

  constructor(origin: string, seconds: number) {
    this.origin = origin
    this.#seconds = seconds
    this.#deadline = performance.now() + seconds * 1000
  }

  /** Moves a path and query to the audited origin. Sitemaps and links may name the production host. */
  local({ pathname, search }: { pathname: string; search?: string }): URL {
    // The parts are concatenated, because URL resolution would read the path //other.example/ as a host.
    return new URL(`${this.origin}${pathname}${search ?? ''}`)
  }

  /** Follows redirects within the origin. It never rejects: a failure is a reply with a `problem`. */
  async get(start: URL, client: AuditClient): Promise<Reply> {
    let url = start
    let first: RawReply | undefined
    let last = NO_ANSWER
    const fail = (problem: string, inconclusive = false): Reply => ({
      ...describe(start, url, { ...last, body: undefined }, first),
      problem,
      inconclusive,
    })
    for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
      if (url.origin !== this.origin) return fail(`a redirect to ${url.origin}${url.pathname}, on another origin`, true)
      try {
        last = await this.#requestWithRetry(this.local(url), client)
      } catch (error) {
        last = NO_ANSWER
        return this.#checkLimits() ? fail('no answer before the audit stopped', true) : fail((error as Error).message)
      }
      first ??= last
      const { status, headers, body } = last
      const target = isRedirect(status) && headers.location ? locationUrl(headers.location, url.href) : undefined
      if (target) url = target
      else if (status < 200 || status > 299) return fail(`status ${status}`, status === 429)
      else if (!body) return fail(`a body of more than ${MAX_BODY_BYTES / 2 ** 20} MiB`, true)
      else return describe(start, this.local(url), last, first)
    }
    return fail('a redirect loop')
  }

  /** Runs a task for each item, a few at a time. The results keep the items' order. */
  each<Item, Result>(items: readonly Item[], task: (item: Item) => Promise<Result>): Promise<Result[]> {
    return pMap(items, (item) => task(item), { concurrency: CONCURRENCY })
  }

  /** After a 429 or a 503, waits as long as Retry-After asks and tries once more. */
  async #requestWithRetry(url: URL, client: AuditClient): Promise<RawReply> {
    const answer = await this.#request(url, client)
    if (answer.status !== 429 && answer.status !== 503) return answer
    const asked = Number(answer.headers['retry-after'] ?? 1) * 1000
    await sleep(Math.max(0, Math.min(Number.isNaN(asked) ? 1000 : asked, this.#timeLimitMs())))
    return this.#request(url, client)
  }

  async #request(url: URL, client: AuditClient): Promise<RawReply> {
    if (this.#checkLimits()) throw new Error(this.stopped)
    const answer = await httpGet(url, markedHeaders(client), Math.max(1, this.#timeLimitMs()))
    this.#bytes += answer.body?.length ?? MAX_BODY_BYTES
    return answer
  }

  #timeLimitMs(): number {
    const share = Math.max(this.#seconds * 1000 * REQUEST_SHARE, MIN_REQUEST_MILLISECONDS)
    return Math.min(share, this.#deadline - performance.now())
  }

  #checkLimits(): string | undefined {
    // A timer set for the deadline can fire a moment before it.
    if (performance.now() > this.#deadline - 20) this.stopped ??= `its ${this.#seconds} s ran out; raise --timeout`
    if (this.#bytes > MAX_TOTAL_BYTES) this.stopped ??= `it has read ${MAX_TOTAL_BYTES / 2 ** 20} MiB; lower --pages`
    return this.stopped
  }
}

function describe(asked: URL, url: URL, { status, headers, body }: RawReply, first: RawReply = NO_ANSWER): Reply {
  const contentType = headers['content-type'] ?? ''
  const type = (contentType.split(';')[0] ?? '').trim().toLowerCase()
  // Markdown is UTF-8 unless Content-Type says otherwise. A <meta charset> in a code sample must not count.
  const label = type.includes('html') || /charset/i.test(contentType) ? contentType : `${type}; charset=utf-8`
  const text = body ? decodeHtml(body, label) : ''
  return {
    asked,
    url,
    status,
    headers,
    first: { status: first.status, headers: first.headers },
    type,
    format: body && detectFormat(type, text),
    bytes: body ?? Buffer.alloc(0),
    text,
  }
}
