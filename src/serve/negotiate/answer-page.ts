import { Body } from '../../http/body.ts'
import { Failure, plainError } from '../../http/failure.ts'
import { addLink, carryOver } from '../../http/headers.ts'
import { type PlainResponse, toRequest } from '../../http/messages.ts'
import type { Rendered } from '../../site/page/render.ts'
import type { Answer, Exchange } from '../exchange.ts'
import type { FoundPage } from './find-page.ts'
import { renderMadePage } from './made-page.ts'
import { markdownAnswer } from './markdown-response.ts'
import { authoredMarkdown, type PageLocation, renderJob } from './page-job.ts'
import { pageQuery } from './page-query.ts'
import { passOn } from './pass-on.ts'

/** A longer URL, which the page chooses, could overflow a proxy's buffer for the response's head. */
const MAX_CANONICAL_LENGTH = 1024
/** How long authored Markdown waits for the page's HTML, which it needs only for the meta tags. In milliseconds. */
const META_TAGS_TIMEOUT = 2000

const isFunction = (value: unknown): boolean => typeof value === 'function'

/** Answers with a page's authored or converted Markdown. Undefined when it has none, as conversion is off. */
export async function answerPage(exchange: Exchange, found: FoundPage): Promise<Answer | undefined> {
  const { settings, decision, url, root, request, decompress } = exchange
  const search = decision.signal === 'md-suffix' ? pageQuery(url.search) : url.search
  const address = { root, path: found.path, search }
  let body: Body | undefined
  try {
    const authored = found.isFile ? undefined : await authoredMarkdown(settings, found.path, () => toRequest(request))
    if (authored === undefined && !settings.enableAutoConversion && !found.isFile) return undefined
    body = new Body(found.response, decompress)
    const rendered = await render(exchange, found, address, body, authored)
    body.close()
    const headers = headersOf(found.response, rendered)
    // The HTML's Last-Modified does not apply to text that comes from elsewhere.
    const hasOtherSource =
      authored !== undefined || rendered.page.isShell || [settings.preamble, settings.postamble].some(isFunction)
    if (hasOtherSource) headers.delete('last-modified')
    return markdownAnswer(exchange, rendered, rendered.missing ? 404 : found.response.status, headers)
  } catch (error) {
    return answerFailure(exchange, body ?? new Body(found.response, decompress), root + found.path + search, error)
  }
}

/** The page's headers, plus the canonical link and robots directives from its HTML. */
function headersOf(response: PlainResponse, { page: { canonical, robotsTag } }: Rendered): Headers {
  const headers = carryOver(response.headers)
  const hasCanonical = /rel="?canonical/i.test(headers.get('link') ?? '')
  if (!hasCanonical && canonical.length <= MAX_CANONICAL_LENGTH) addLink(headers, canonical, 'rel="canonical"')
  if (robotsTag) headers.set('x-robots-tag', joinRobotsTags(headers.get('x-robots-tag'), robotsTag))
  return headers
}

/** Directives for all crawlers go first, so that no parser applies them only to a crawler that the header names. */
function joinRobotsTags(header: string | null, fromMetaTags: string): string {
  if (!header || header === fromMetaTags) return fromMetaTags
  const [, forAll = fromMetaTags, forNamed] = /^(.*?)(?:^|, )([\w.-]+: .*)$/.exec(fromMetaTags) ?? []
  return [forAll, header, forNamed].filter(Boolean).join(', ')
}

async function render(
  exchange: Exchange,
  { response, isFile }: FoundPage,
  address: PageLocation,
  body: Body,
  authored: string | undefined,
): Promise<Rendered> {
  const { settings, decision, url, limits, conversions } = exchange
  const section = decision.signal === 'md-suffix' ? (url.searchParams.get('section') ?? undefined) : undefined
  if (isFile) {
    const source = new TextDecoder().decode(await body.read(limits))
    return conversions.render({ url: address.root + address.path + address.search, authored: source, section })
  }
  const html = await (authored === undefined
    ? body.read(limits)
    : body.read({ ...limits, timeout: META_TAGS_TIMEOUT }).catch(() => undefined))
  const content = { html, contentType: response.headers.get('content-type'), authored }
  const own = await conversions.render({ ...(await renderJob(settings, address, content)), section })
  const { isViewer, isShell } = own.page
  const made = authored === undefined && (isViewer || isShell) ? await renderMadePage(exchange, isViewer) : undefined
  return made ? { ...made, page: { ...own.page, isShell: true } } : own
}

/** If the HTML arrived intact, a negotiated request gets the HTML: an agent must never get less than the page says. */
function answerFailure({ decision, discovery }: Exchange, body: Body, pageUrl: string, error: unknown): Answer {
  const failure = error instanceof Failure ? error : undefined
  const htmlIsSound = !failure || failure.status === 406
  if (htmlIsSound && decision.signal !== 'md-suffix') {
    const { response, outcome } = passOn(discovery, decision, body.replay())
    return { response, outcome: { ...outcome, error } }
  }
  body.close()
  const status = failure?.status ?? 500
  const reason = failure?.message ?? 'The page could not be converted to Markdown.'
  const response = plainError(status, htmlIsSound ? `${reason} Its HTML is at ${pageUrl}` : reason)
  return { response, outcome: { isPage: true, format: 'other', status, error } }
}
