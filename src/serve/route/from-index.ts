// What the routes that read the index have in common.
import { hasCredentials } from '../../http/caching.ts'
import { Failure, plainError } from '../../http/failure.ts'
import { isRedirect } from '../../http/headers.ts'
import { discard, isOk, type PlainResponse } from '../../http/messages.ts'
import { leadsToLogin } from '../../site/sources/login.ts'
import type { IndexView } from '../../site/store/index-view.ts'
import { UNKNOWN_PATH } from '../../site/store/stored-format.ts'
import type { Answer, Exchange, Need } from '../exchange.ts'
import { redirectTarget } from '../negotiate/find-page.ts'
import { ACCEPT_HTML, pageRequest } from '../negotiate/page-request.ts'
import { passOn } from '../negotiate/pass-on.ts'

/**
 * Answers from the index, unless the site refuses this URL to this visitor. `own` is the site's response to the same
 * request. It is not the wanted file, but it may be a demand to log in.
 */
export async function answerFromIndex(
  exchange: Exchange,
  own: PlainResponse,
  answer: (view: IndexView) => Promise<Answer>,
  need: Need = 'answer',
): Promise<Answer> {
  const { indexes, discovery, decision } = exchange
  if (await isRefusal(exchange, own)) return passOn(discovery, decision, own)
  discard(own)
  try {
    return await indexes.use(exchange, answer, need)
  } catch (error) {
    if (!(error instanceof Failure)) throw error
    const { status, message } = error
    return { response: plainError(status, message), outcome: { isPage: true, format: 'other', status, error } }
  }
}

/**
 * Distinguishes a refusal from a site's way of saying that a file is missing. A file host answers 403 for any missing
 * file, and some sites redirect every unknown path to a locale or to the home page.
 */
async function isRefusal(exchange: Exchange, own: PlainResponse): Promise<boolean> {
  const { settings, decision, url, next } = exchange
  const { status, headers } = own
  if (status === 401 || status === 429) return true
  if (status !== 403 && !isRedirect(status)) return false
  if (isRedirect(status) && leadsToLogin(headers.get('location') ?? '', decision.path)) return true
  const ask = async (path: string): Promise<PlainResponse> => {
    const response = await next(pageRequest(exchange, url.origin + settings.basePath + path, ACCEPT_HTML))
    discard(response)
    return response
  }
  // A redirect that only adds a slash or a locale is not a refusal.
  const target = redirectTarget(exchange, { response: own, path: decision.path })
  if (target?.path.includes(decision.path)) return false
  if ((await ask(UNKNOWN_PATH)).status !== status) return true
  // The site answers every unknown path like this. It is a refusal only if the home page is refused too.
  const home = await ask('/')
  return !isOk(home) && !(isRedirect(home.status) && redirectTarget(exchange, { response: home, path: '/' }))
}

/** The caching headers of an answer from the index. An incomplete answer is never cached. `maxAge` is in seconds. */
export function indexHeaders(
  { request, settings }: Exchange,
  view: IndexView,
  isWhole: boolean,
  maxAge = 300,
): Headers {
  // A gateway in front may have taken off the credentials with which it let this visitor through.
  const scope = hasCredentials(request.headers) || view.store.manifest.login ? 'private' : 'public'
  const headers = new Headers({ 'cache-control': isWhole ? `${scope}, max-age=${maxAge}` : 'no-store' })
  // Without this, a cache could give a logged-in visitor the shorter answer that an anonymous one got.
  if (view.isForVisitor && settings.site?.index !== undefined) headers.set('vary', 'Cookie, Authorization')
  return headers
}
