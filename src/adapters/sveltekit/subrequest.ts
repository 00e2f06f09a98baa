/*
 * Other pages than the visitor's own are requested with `event.fetch`, which runs the application's hooks and routes
 * in process. For a path that has no route, or that is a static file, SvelteKit falls back on the network, at a host
 * that the client chose, and no option turns that off. So the request's `url` property is the page's URL, while the
 * URL that a real `fetch` would load is an empty `data:` one. That holds for SvelteKit 2 and 3, but it is no
 * promise of theirs, so `checkFallback` tries it before the first page request. An optional peer dependency cannot
 * bound the versions, because npm would then enforce SvelteKit's own peers on projects that do not use it.
 */
import { isAnonymous, STRANGER_ADDRESS } from '../../http/anonymous.ts'
import { hasCredentials } from '../../http/caching.ts'
import { errorResponse } from '../../http/failure.ts'
import { discard } from '../../http/messages.ts'
import { withoutVisitor } from '../platform-bindings.ts'
import type { KitEvent } from './event.ts'

const UNROUTED = 'application/x-agentlane-unrouted'
const LOADED_BY_URL = 'application/x-agentlane-loaded-by-url'
/** This header holds the random id by which our hook recognises a pending subrequest. */
const ID_HEADER = 'x-agentlane-subrequest'

/** Prepares a subrequest's event for the hooks that follow, or answers in their place. */
type OnArrival = (event: KitEvent) => Response | undefined

const underWay = new Map<string | null, OnArrival>()
let hasEverArrived = false
let isFallbackChecked = false

/** The same request at another URL. It takes over the body. */
export function copyAt(url: string, request: Request, headers: Headers = request.headers): Request {
  const { method, signal, body } = request
  const init = { method, headers, signal, body, duplex: 'half' }
  return new Request(url, init)
}

/** Called by the hook for every subrequest. A response is to be returned without running the application. */
export function receiveSubrequest(event: KitEvent): Response | undefined {
  const onArrival = underWay.get(event.request.headers.get(ID_HEADER))
  if (!onArrival) return undefined
  hasEverArrived = true
  const headers = new Headers(event.request.headers)
  headers.delete(ID_HEADER)
  event.request = copyAt(event.request.url, event.request, headers)
  return onArrival(event)
}

/** A request whose `url` property is `shownUrl`, and for which a real `fetch` loads nothing. */
const unloadable = (shownUrl: string, page: Request, headers?: Headers): Request =>
  Object.defineProperty(copyAt(`data:${UNROUTED},`, page, headers), 'url', { value: shownUrl })

/** Throws if `event.fetch` would load a request's `url` property. Both URLs here are `data:`, so nothing is sent. */
async function checkFallback(event: KitEvent): Promise<void> {
  if (isFallbackChecked) return
  const shownUrl = `data:${LOADED_BY_URL},`
  const response = await event.fetch(unloadable(shownUrl, new Request(shownUrl)))
  discard(response)
  isFallbackChecked = response.headers.get('content-type') !== LOADED_BY_URL
  if (isFallbackChecked) return
  throw new Error(
    'agentlane: event.fetch would load pages from the host that a client names. Use SvelteKit 2 or 3, and have handleFetch pass on the request that it is given',
  )
}

/** Sends a request through the application. Undefined when only the network could answer it. */
async function send(event: KitEvent, page: Request, onArrival: OnArrival): Promise<Response | undefined> {
  await checkFallback(event)
  const id = crypto.randomUUID()
  const headers = new Headers(page.headers)
  headers.set(ID_HEADER, id)
  const request = Object.defineProperties(unloadable(page.url, page, headers), {
    // The page request has the credentials that it should have, and none of the visitor's may be added.
    credentials: { value: 'omit' },
    mode: { value: 'cors' },
    // SvelteKit and `handleFetch` add the visitor's headers. This getter returns a copy, so an anonymous request stays
    // clean.
    ...(isAnonymous(page) && { headers: { get: () => new Headers(headers) } }),
  })
  underWay.set(id, onArrival)
  const response = await event.fetch(request).finally(() => underWay.delete(id))
  return response.headers.get('content-type') === UNROUTED ? undefined : response
}

/** Gets a second event by requesting the visitor's URL, which is known to reach the hook. No route runs for it. */
async function spareEvent(event: KitEvent): Promise<KitEvent | undefined> {
  let spare: KitEvent | undefined
  const response = await send(event, new Request(event.url, { headers: event.request.headers }), (arrived) => {
    spare = arrived
    return new Response(null, { status: 204 })
  })
  if (response) {
    discard(response)
    return spare
  }
  throw new Error(
    'agentlane: page requests do not reach the hook. handleFetch must pass on the request that it is given, not a copy',
  )
}

/** `event.fetch` stays in process only for the origin of `event.url`, and `site.baseUrl` may name another. */
async function eventAt(origin: string, event: KitEvent): Promise<KitEvent> {
  const spare = await spareEvent(event)
  if (!spare) throw new Error('agentlane: another hook answered before it; put agentlane() first in sequence()')
  spare.url.href = origin + spare.url.pathname
  return spare
}

function asStranger(event: KitEvent): Response | undefined {
  if (hasCredentials(event.request.headers)) {
    return errorResponse(500, "handleFetch gave the visitor's credentials to a request for the site index.")
  }
  event.getClientAddress = () => STRANGER_ADDRESS
  if (event.platform) event.platform = withoutVisitor(event.platform)
  return undefined
}

/** Makes the function that asks the application for pages. What only the network could answer is a 404. */
export function pageRequester(event: KitEvent): (page: Request) => Promise<Response> {
  const senders = new Map<string, KitEvent | Promise<KitEvent>>()
  return async (page) => {
    const { origin, pathname } = new URL(page.url)
    const sender = senders.get(origin) ?? (origin === event.url.origin ? event : eventAt(origin, event))
    senders.set(origin, sender)
    const response = await send(await sender, page, isAnonymous(page) ? asStranger : () => undefined)
    // This throws if no subrequest can reach the hook. Otherwise every page would silently look missing.
    if (!response && !hasEverArrived) await spareEvent(event)
    const slashAddedToFile = response?.headers.has('x-sveltekit-normalize') && pathname.endsWith('.md')
    return response && !slashAddedToFile ? response : new Response(null, { status: 404 })
  }
}
