// Serves a page's built `.md` file in place of converting it. That fits an edge function's CPU limit, and keeps the
// effect of options that only the build can run, such as `markdown`.

import { digest } from '../../http/digest.ts'
import { addLink, carryOver, isHtml } from '../../http/headers.ts'
import { discard } from '../../http/messages.ts'
import { outlineOf } from '../../search/outline.ts'
import type { Next } from '../../serve/host.ts'
import type { Decision } from '../../serve/identify/decision.ts'
import { addIndexLink, indexLinkOf } from '../../serve/negotiate/discovery.ts'
import { isFile } from '../../serve/negotiate/find-page.ts'
import { type Settings, sitePathOf } from '../../serve/options/settings.ts'
import { splitFrontMatter } from '../../site/page/authored.ts'
import { estimateTokens } from '../../site/page/tokens.ts'

/** Returns a front matter value only if it is safe to put in a header. */
const headerSafe = (value = ''): string | undefined => (/^[ -;=?-~]{1,1000}$/.test(value) ? value : undefined)

const hasHeading = (markdown: string, slug: string): boolean =>
  outlineOf(markdown).some(({ kind, id }) => kind === 'heading' && id === slug)

/** Makes the site answer a page with its built Markdown. A page without a file stays HTML, and is converted. */
export function withBuiltMarkdown(settings: Settings, decision: Decision, next: Next): Next {
  const section = decision.signal === 'md-suffix' ? new URLSearchParams(decision.search).get('section') : null

  /** `headers` are the ones that carry over. Undefined when only the HTML can answer. */
  async function asMarkdown(file: Response, headers: Headers): Promise<Response | undefined> {
    const body = new Uint8Array(await file.arrayBuffer())
    const { fields, body: markdown } = splitFrontMatter(new TextDecoder().decode(body))
    const [canonical, robots] = ['canonical_url', 'robots'].map((name) => headerSafe(fields.get(name)))
    // A converted file, recognised by its `canonical_url`, lacks the page's anchors. Only its headings' slugs can be
    // found.
    if (section !== null && fields.has('canonical_url') && !hasHeading(markdown, section)) return undefined
    headers.set('content-type', 'text/markdown; charset=utf-8')
    headers.set('content-length', String(body.length))
    headers.set('etag', `W/"md-${await digest(body)}"`)
    headers.set('x-content-type-options', 'nosniff')
    headers.set('x-markdown-tokens', String(estimateTokens(body)))
    if (robots) headers.append('x-robots-tag', robots)
    if (settings.contentSignal) headers.set('content-signal', settings.contentSignal)
    if (canonical && !/rel="?canonical/i.test(headers.get('link') ?? '')) addLink(headers, canonical, 'rel="canonical"')
    addIndexLink(headers, indexLinkOf(settings))
    return new Response(body as BodyInit, { headers })
  }

  return async (request) => {
    const url = new URL(request.url)
    const path = sitePathOf(settings, url.pathname)
    // A HEAD is sent on as a GET, because the response's headers are computed from the text.
    const response = await next(path?.endsWith('.md') ? new Request(request, { method: 'GET' }) : request)
    if (path === undefined || response.status !== 200) return response
    if (path.endsWith('.md') && isFile(response)) {
      return (await asMarkdown(response, carryOver(response.headers))) ?? new Response(null, { status: 404 })
    }
    const markdownPath = settings.markdownPathOf(path)
    if (!markdownPath || !isHtml(response.headers.get('content-type'))) return response

    const fileUrl = url.origin + settings.basePath + markdownPath
    const file = await next(new Request(fileUrl, { headers: request.headers, redirect: 'manual' }))
    const markdown = file.status === 200 && isFile(file) && (await asMarkdown(file, carryOver(response.headers)))
    discard(markdown ? response : file)
    return markdown || response
  }
}
