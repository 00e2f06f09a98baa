import { anonymousRequest } from '../../http/anonymous.ts'
import { Body, type BodyLimits } from '../../http/body.ts'
import { isWorkerd } from '../../http/clean-context.ts'
import { type Decompressor, decompressAsStated, isGzip } from '../../http/codings.ts'
import { Failure, messageOf } from '../../http/failure.ts'
import { isHtml, isMarkdown, isRedirect, locationUrl } from '../../http/headers.ts'
import { discard, isOk, type PlainRequest, type PlainResponse } from '../../http/messages.ts'
import { retryAfterMs } from '../../http/retry-after.ts'
import { within } from '../../http/wait.ts'
import { decodeHtml } from '../../markdown/decode.ts'
import { saysNoindex } from '../robots/directives.ts'
import { leadsToLogin } from './login.ts'
import {
  type FileAnswer,
  type NoContent,
  type PageAnswer,
  RateLimited,
  type SiteSource,
  UnusableContent,
  type Validators,
} from './source.ts'

/** Sends a request to the site, and follows no redirect. */
export type Send = (request: PlainRequest) => PlainResponse | Promise<PlainResponse>

export type MakeRequest = (url: string, accept: string, signal: AbortSignal) => PlainRequest

export interface WebAccess {
  readonly limits: BodyLimits
  readonly decompress?: Decompressor
  /** Makes each request. By default it is a stranger's, and carries nothing of any visitor's. */
  readonly request?: MakeRequest
  /** Queues each request. The request's timeout starts only when it leaves the queue. */
  readonly inTurn?: <Result>(work: () => Promise<Result>) => Promise<Result>
}

const ACCEPT_PAGE = 'text/html,application/xhtml+xml;q=0.9,*/*;q=0.8'
export const ACCEPT_NO_MARKDOWN = `${ACCEPT_PAGE},text/markdown;q=0`
/** The largest sitemap that the protocol allows. */
const MAX_FILE_BYTES = 50 * 2 ** 20

/** Reads a running site. */
export class WebSource implements SiteSource {
  readonly hostFile?: SiteSource['hostFile']
  readonly #send: Send
  readonly #root: string
  readonly #limits: BodyLimits
  readonly #decompress?: Decompressor
  readonly #inTurn: NonNullable<WebAccess['inTurn']>
  readonly #request: MakeRequest
  #accept = ACCEPT_PAGE
  /** What stopped the site from redirecting to HTTPS: X-Forwarded-Proto alone, or that header with an https URL. */
  #https?: 'header' | 'url'

  /** `root` is the URL of the site's root as it is requested, without a trailing slash. */
  constructor(send: Send, root: string, access: WebAccess) {
    const { limits, decompress, inTurn = (work) => work(), request = anonymousRequest } = access
    this.#request = request
    this.#send = send
    this.#root = root
    this.#limits = { ...limits, gate: undefined }
    this.#decompress = decompress
    this.#inTurn = inTurn
    const { origin, pathname } = new URL(root)
    if (pathname !== '/') this.hostFile = (path) => inTurn(() => this.#textAt(origin + path))
  }

  file(path: string): Promise<FileAnswer> {
    return this.#inTurn(() => this.#textAt(this.#root + path))
  }

  /** A file's exact bytes; undefined when the site has no such file. */
  async bytes(path: string): Promise<Uint8Array | undefined> {
    const response = await this.#ask(this.#root + path, '*/*')
    if (isOk(response) && !isHtml(response.headers.get('content-type'))) {
      const isPlainOnWorkerd = isWorkerd() && !this.#decompress?.(response)
      return isPlainOnWorkerd ? this.#readAtOnce(response) : this.#read(response, MAX_FILE_BYTES)
    }
    discard(response)
    if (isOk(response) || response.status === 404) return undefined
    throw new Error(`status ${response.status}`)
  }

  /** The status and headers at a path. Undefined when the site gives no answer. */
  async head(path: string): Promise<Omit<PlainResponse, 'body'> | undefined> {
    const response = await this.#ask(this.#root + path, ACCEPT_NO_MARKDOWN).catch(() => undefined)
    if (response) discard(response)
    return response
  }

  async page(path: string, validators?: Validators): Promise<PageAnswer> {
    const ask = (url: string): Promise<PageAnswer> => this.#inTurn(() => this.#pageAt(url, validators))
    const answer = await ask(this.#root + path)
    // A site under /docs has its home page at /docs as often as at /docs/.
    const isBareHome = answer.kind === 'none' || (answer.kind === 'moved' && answer.location === this.#root)
    return path === '/' && this.hostFile && isBareHome ? ask(this.#root) : answer
  }

  async #pageAt(url: string, validators?: Validators): Promise<PageAnswer> {
    const response = await this.#askForHtml(url, validators)
    const { status, headers } = response
    const [contentType, robotsTag] = [headers.get('content-type'), headers.get('x-robots-tag')]
    if (status === 304 && validators) {
      discard(response)
      return saysNoindex(robotsTag, true) ? this.#pageAt(url) : { kind: 'unchanged' }
    }
    if (status !== 200 || !isHtml(contentType)) return withoutContent(response, url)
    const html = await this.#read(response, this.#limits.maxBytes)
    const [etag, lastModified] = ['etag', 'last-modified'].map((name) => headers.get(name) ?? undefined)
    return { kind: 'html', html, contentType, robotsTag, validators: { etag, lastModified } }
  }

  /**
   * A site that runs agentlane treats this client as an agent, so the retry sends `text/markdown;q=0`. The first
   * request does not, because other sites send Markdown whenever Accept mentions it.
   */
  async #askForHtml(url: string, validators?: Validators): Promise<PlainResponse> {
    const accept = this.#accept
    const first = await this.#ask(url, accept, validators)
    if (accept === ACCEPT_NO_MARKDOWN || !isMarkdown(first.headers.get('content-type'))) return first
    discard(first)
    const second = await this.#ask(url, ACCEPT_NO_MARKDOWN, validators)
    if (isHtml(second.headers.get('content-type'))) this.#accept = ACCEPT_NO_MARKDOWN
    return second
  }

  async #textAt(url: string): Promise<FileAnswer> {
    const response = await this.#ask(url, '*/*')
    if (!isOk(response)) return withoutContent(response, url)
    const bytes = await this.#read(response, MAX_FILE_BYTES)
    const plain = isGzip(bytes) ? await this.#unzip(bytes) : bytes
    return { kind: 'text', text: decodeHtml(plain, response.headers.get('content-type')), bytes }
  }

  #unzip(body: Uint8Array): Promise<Uint8Array> {
    const headers = new Headers({ 'content-encoding': 'gzip' })
    return this.#read({ status: 200, headers, body }, MAX_FILE_BYTES, decompressAsStated).catch((cause: unknown) => {
      throw new UnusableContent('it is corrupt gzip, or too large', { cause })
    })
  }

  /** An app that forces HTTPS is asked again as a proxy in front of it would ask, and then over HTTPS itself. */
  async #ask(url: string, accept: string, validators?: Validators): Promise<PlainResponse> {
    const https = this.#https
    const secure = url.replace(/^http:/, 'https:')
    const response = await this.#askOnce(https === 'url' ? secure : url, accept, https !== undefined, validators)
    const target = isRedirect(response.status) ? locationUrl(response.headers.get('location') ?? '', url) : undefined
    if (target?.protocol !== 'https:') return response
    const { hostname, pathname } = new URL(url)
    const wantsHttps = target.hostname === hostname && target.pathname === pathname
    if (!wantsHttps || https === 'url' || (https && target.href !== secure)) return response
    discard(response)
    if (this.#https === https) this.#https = https ? 'url' : 'header'
    return this.#ask(url, accept, validators)
  }

  async #askOnce(url: string, accept: string, isSecure: boolean, validators?: Validators): Promise<PlainResponse> {
    const { timeout } = this.#limits
    const abort = new AbortController()
    const request = this.#request(url, accept, abort.signal)
    if (isSecure) request.headers.set('x-forwarded-proto', 'https')
    // Last-Modified is only exact to the second, so it is used only if there is no ETag.
    if (validators?.etag) request.headers.set('if-none-match', validators.etag)
    else if (validators?.lastModified) request.headers.set('if-modified-since', validators.lastModified)
    let timer: ReturnType<typeof setTimeout> | undefined
    const late = new Promise<never>((_, reject) => {
      timer = setTimeout(() => {
        reject(new Error(`no answer within ${timeout / 1000} s`))
        abort.abort()
      }, timeout)
    })
    const answered = (async (): Promise<PlainResponse> => this.#send(request))()
    const response = await Promise.race([answered, late]).finally(() => clearTimeout(timer))
    const failure = temporaryFailure(response)
    if (!failure) return response
    discard(response)
    throw failure
  }

  /**
   * workerd gives a stream's reader 4 kB at a time, which doubles the CPU time of reading a file. It has its own limit
   * on the size of a body that is read whole.
   */
  async #readAtOnce({ body }: PlainResponse): Promise<Uint8Array> {
    const { timeout } = this.#limits
    const buffer = await within(timeout, new Response(body as BodyInit | null).arrayBuffer())
    if (!buffer) throw new Error(`it did not arrive within ${timeout / 1000} s`)
    return new Uint8Array(buffer)
  }

  async #read(response: PlainResponse, maxBytes: number, decompress = this.#decompress): Promise<Uint8Array> {
    const body = new Body(response, decompress)
    try {
      return await body.read({ ...this.#limits, maxBytes })
    } catch (cause) {
      throw cause instanceof Failure && cause.status === 406 ? new UnusableContent(messageOf(cause), { cause }) : cause
    } finally {
      body.close()
    }
  }
}

function withoutContent(response: PlainResponse, url: string): NoContent {
  discard(response)
  const target = isRedirect(response.status) ? locationUrl(response.headers.get('location') ?? '', url) : undefined
  if (target) return { kind: 'moved', location: target.href, wantsLogin: leadsToLogin(target.href, url) }
  return { kind: 'none', wantsLogin: response.status === 401 || response.status === 403 }
}

/** The error for a status that says nothing about the page itself. */
function temporaryFailure({ status, headers }: PlainResponse): Error | undefined {
  if (status < 500 && status !== 408 && status !== 425 && status !== 429) return undefined
  const waitMs = retryAfterMs(headers.get('retry-after'))
  return status === 429 || waitMs > 0 ? new RateLimited(status, waitMs) : new Error(`status ${status}`)
}
