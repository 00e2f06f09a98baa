// What the routes that read the index have in common.

import { hasCredentials } from '../../http/caching.ts'
import { Failure, plainError } from '../../http/failure.ts'
import { isRedirect } from '../../http/headers.ts'
import { discard, isOk, type PlainResponse } from '../../http/messages.ts'
import { pageIdentity } from '../../site/paths.ts'
import type { IndexView } from '../../site/store/index-view.ts'
import type { Answer, Exchange } from '../exchange.ts'
import { redirectTarget } from '../negotiate/find-page.ts'
import { ACCEPT_HTML, pageRequest } from '../negotiate/page-request.ts'
import { passOn } from '../negotiate/pass-on.ts'

/**
 * Answers from the index, unless the site is closed to this visitor. `own` is what the site itself said to the
 * request, which is no answer of its own, but may be its login.
 */
export async function answerFromIndex(
  exchange: Exchange,
  own: PlainResponse,
  answer: (view: IndexView) => Promise<Answer>,
): Promise<Answer> {
  const { indexes, discovery, decision } = exchange
  const mayBeLogin = !isOk(own) && own.status < 500 && own.status !== 404 && own.status !== 405
  try {
    const answered = await indexes.use(exchange, async (view) =>
      mayBeLogin && (await isClosed(exchange, view, own)) ? undefined : answer(view),
    )
    if (!answered) return passOn(discovery, decision, own)
    discard(own)
    return answered
  } catch (error) {
    if (error instanceof Failure && own.status === 401) return passOn(discovery, decision, own)
    discard(own)
    if (!(error instanceof Failure)) throw error
    const { status, message } = error
    return { response: plainError(status, message), outcome: { isPage: true, format: 'other', status, error } }
  }
}

/**
 * An index in memory holds only what a stranger was given. A stored one may hold a whole closed site, so there the
 * visitor must be able to read one of its pages: a file host says 403 for any missing file, and a site with locales
 * redirects every path.
 */
async function isClosed(exchange: Exchange, view: IndexView, own: PlainResponse): Promise<boolean> {
  if (exchange.settings.site?.index === undefined) return view.store.size === 0 && own.status === 401
  return (await storedPageRefusal(exchange, view)) !== undefined
}

/** Asks for one page of the index as the visitor. Gives the response, without its body, unless that is the page. */
export async function storedPageRefusal(exchange: Exchange, { store }: IndexView): Promise<PlainResponse | undefined> {
  const { settings, url, next } = exchange
  const path = store.samplePath ?? '/'
  const response = await next(pageRequest(exchange, url.origin + settings.basePath + path, ACCEPT_HTML))
  discard(response)
  const target = isRedirect(response.status) ? redirectTarget(exchange, { response, path }) : undefined
  return isOk(response) || (target && pageIdentity(target.path) === pageIdentity(path)) ? undefined : response
}

/** An answer from an index that lacks pages is kept by no cache. */
export function indexHeaders({ decision }: Exchange, isWhole: boolean): Headers {
  // The text is anonymous, but a gateway in front may have let only this visitor reach it.
  const scope = hasCredentials(decision.headers) ? 'private' : 'public'
  return new Headers({ 'cache-control': isWhole ? `${scope}, max-age=300` : 'no-store' })
}
