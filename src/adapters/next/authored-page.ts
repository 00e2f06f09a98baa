import { errorResponse } from '../../http/failure.ts'
import { discard } from '../../http/messages.ts'
import { sitePathOf } from '../../serve/options/settings.ts'
import type { AuthoredMarkdown } from '../../site/page/authored.ts'
import type { NextApp } from './app.ts'
import { isSitePath } from './geo-route.ts'
import type { PageFiles } from './page-files.ts'
import { isForVisitor } from './page-request.ts'

export interface AuthoredPage {
  readonly response: Response
  readonly authored?: AuthoredMarkdown
}

/** next-geo's limit. */
const MAX_HOPS = 3

/**
 * Requests a page and reads its page.md. If that says `redirect: /path`, a visitor gets the other page, requested with
 * the same credentials. The index gets a redirect instead, so that the page is listed once.
 */
export async function authoredPage(app: NextApp, files: PageFiles, request: Request, hops = 0): Promise<AuthoredPage> {
  const { settings } = app
  const { response, renderedPath } = await app.page(request)
  const path = sitePathOf(settings, renderedPath)
  // A 404 goes on, because a page.md that only redirects needs no page of its own.
  if (path === undefined || path.endsWith('.md') || (!response.ok && response.status !== 404)) return { response }
  const authored = await files.read(path).catch((error: unknown) => {
    discard(response)
    throw error
  })
  const redirect = authored?.fields.get('redirect')
  if (redirect === undefined) return { response, authored }

  discard(response)
  const url = isSitePath(redirect) ? new URL(settings.basePath + redirect, request.url) : undefined
  if (!url || hops === MAX_HOPS || settings.isExcluded(url.pathname.slice(settings.basePath.length))) {
    return { response: errorResponse(404, 'The redirect in page.md leads to no page.') }
  }
  if (!isForVisitor(request)) return { response: new Response(null, { status: 308, headers: { location: url.href } }) }
  return inEitherSpelling(url, ({ href }) => {
    const { headers, signal } = request
    return authoredPage(app, files, new Request(href, { headers, signal }), hops + 1)
  })
}

/**
 * Requests a path from a file, and follows one redirect that adds or removes the trailing slash. The file's author need
 * not know how `trailingSlash` and `basePath` spell the path.
 */
export async function inEitherSpelling(url: URL, ask: (url: URL) => Promise<AuthoredPage>): Promise<AuthoredPage> {
  const page = await ask(url)
  const respelled = (url.pathname.endsWith('/') ? url.pathname.slice(0, -1) : `${url.pathname}/`) + url.search
  if (page.response.headers.get('location') !== respelled) return page
  discard(page.response)
  return ask(new URL(url.origin + respelled))
}
