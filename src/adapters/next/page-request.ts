// Middleware cannot call a page, so the app requests its own page over HTTP, through the user's middleware too.

import { STRANGER_ADDRESS } from '../../http/anonymous.ts'
import { Body } from '../../http/body.ts'
import { carryOver, isHopByHop } from '../../http/headers.ts'
import { markSelfFetch } from '../../serve/observe/visitor.ts'
import { nodeModule, requestWithHost } from './node-http.ts'
import { findOwnOrigin, withoutOwnOrigin } from './own-origin.ts'

/**
 * This header marks our own page requests, as `visitor /path` or `index /path`. It is not a secret and grants nothing:
 * it only turns agentlane off, so a client that sends it gets what a person gets, after the same checks.
 */
export const MARKER = 'x-agentlane-page'

/** These are not passed on: `Expect` has been answered, and the others are internal to Next.js or agentlane. */
const NOT_RELAYED = /^(?:expect|x-middleware-.*|x-agentlane-options)$/

const MARKDOWN_LINK = /(?:^|, *)<[^<>]*>; rel="alternate"; type="text\/markdown"(?=,|$)/g

export interface OwnPage {
  readonly response: Response
  /**
   * The path that was rendered, with the base path. It differs from the requested path after a middleware's rewrite.
   */
  readonly renderedPath: string
}

/** False for the requests that build the site index. */
export const isForVisitor = (request: Request): boolean => request.headers.get(MARKER)?.startsWith('visitor') ?? false

function relayed(headers: Headers): Headers {
  return new Headers([...headers].filter(([name]) => !isHopByHop(name) && !NOT_RELAYED.test(name)))
}

/** Requests the path and query of `request` from this app, whatever host its URL names. */
export async function requestOwnPage(request: Request, internalOrigin: string | undefined): Promise<OwnPage> {
  const url = new URL(request.url)
  const own = findOwnOrigin(internalOrigin, url.host, process.env)
  if (!own) throw new Error("internalBaseUrl: the app's own address is unknown here, so give it in this option")

  const headers = relayed(request.headers)
  headers.delete('content-length')
  headers.delete('host')
  if (own.direct) headers.set('host', url.host)
  else markSelfFetch(headers)
  headers.set(MARKER, `${isForVisitor(request) ? 'visitor' : 'index'} ${url.pathname}`)
  if (!isForVisitor(request)) {
    // Next.js would put in the loopback address, which a login check may trust.
    headers.set('x-forwarded-for', STRANGER_ADDRESS)
    headers.set('x-forwarded-proto', url.protocol.slice(0, -1))
  }
  const address = own.origin + url.pathname + url.search
  const http = own.direct ? nodeModule('node:http') : undefined
  const { method, signal, body } = request
  const init = { method, headers, signal, body, redirect: 'manual', duplex: 'half' } as const
  const page = await (http ? requestWithHost(http, address, init) : fetch(address, init)).catch((cause: unknown) => {
    throw new Error(`internalBaseUrl: the app cannot reach itself at ${own.origin}`, { cause })
  })

  // Next.js drops Content-Encoding from what middleware returns.
  const isEncoded = page.body && page.headers.has('content-encoding')
  const response = new Response(isEncoded ? await new Body(page).decodedStream() : page.body, {
    status: page.status,
    headers: relayed(isEncoded ? carryOver(page.headers) : page.headers),
  })
  // The Link that addDiscoveryHeaders added points from the HTML to the Markdown, so it is removed from the Markdown.
  const links = response.headers.get('link')?.replace(MARKDOWN_LINK, '').replace(/^, */, '')
  if (links) response.headers.set('link', links)
  else response.headers.delete('link')
  const location = response.headers.get('location')
  if (location) response.headers.set('location', withoutOwnOrigin(location, own))
  const rendered = page.headers.get('x-middleware-rewrite') ?? page.headers.get('x-matched-path')
  return { response, renderedPath: rendered ? new URL(rendered, address).pathname : url.pathname }
}
