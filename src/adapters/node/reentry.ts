// Requests a path other than the visitor's as real HTTP over an in-memory connection to the top of the app. Every
// middleware therefore runs as it would for a visitor, on a real IncomingMessage and ServerResponse.

import type { IncomingMessage, RequestListener, Server, ServerResponse } from 'node:http'
import type { Socket } from 'node:net'
import { isHopByHop } from '../../http/headers.ts'
import type { PlainRequest, PlainResponse } from '../../http/messages.ts'
import type { Departure } from '../../node/http/departure.ts'
import { plainResponse } from '../../node/http/translate.ts'
import type { Peer } from './peer.ts'
import { socketPair } from './socket-pair.ts'

/** The limit is generous, because the app's own server has already applied its limit to the visitor's headers. */
const MAX_HEADER_SIZE = 1024 * 1024

const apps = new WeakMap<object, RequestListener>()
let http: typeof import('node:http') | undefined
let parser: Server | undefined

/** Whether agentlane made this request itself. The socket object is compared, so no client can fake it. */
export function isReentry(req: IncomingMessage): boolean {
  return apps.has(req.socket)
}

/** The server that accepted `req`, if one did. Its listeners are the top of the app. */
export function serverOf(req: IncomingMessage): Server | undefined {
  const server = (req.socket as { server?: Server } | undefined)?.server
  return server?.listenerCount('request') ? server : undefined
}

/** Sends `app` a request from `peer`, within this process. Redirects are not followed. */
export async function reenter(
  app: RequestListener,
  request: PlainRequest,
  peer: Peer,
  departure: Departure,
): Promise<PlainResponse> {
  http ??= process.getBuiltinModule('node:http')
  parser ??= http.createServer({ maxHeaderSize: MAX_HEADER_SIZE }, (req: IncomingMessage, res: ServerResponse) => {
    res.sendDate = false
    const { socket } = req
    res.on('finish', () => socket.destroy())
    apps.get(socket)?.(req, res)
  })
  const url = new URL(request.url)
  const { client, server } = socketPair()
  const outgoing = http.request({
    createConnection: (): Socket => client as Socket,
    method: request.method,
    path: url.pathname + url.search,
    headers: headersOf(request, url, peer),
    maxHeaderSize: MAX_HEADER_SIZE,
  })
  apps.set(Object.assign(server, peer), app)
  parser.emit('connection', server)
  const incoming = await new Promise<IncomingMessage>((resolve, reject): void => {
    outgoing.on('response', resolve).on('error', reject).end(request.body)
    departure.onAbort(request, (): void => void outgoing.destroy(new Error('the page request was given up')))
  })
  try {
    return plainResponse(incoming)
  } catch (error) {
    outgoing.destroy()
    throw error
  }
}

function headersOf(request: PlainRequest, url: URL, peer: Peer): Record<string, string> {
  // Keep-alive leaves closing to the app's side. If ours closed at the last byte, an app that had not yet called `end`
  // would log an error.
  const headers: Record<string, string> = { host: url.host, connection: 'keep-alive' }
  // Without it, an app behind TLS termination would redirect the site index's bare requests to HTTPS.
  if (url.protocol === 'https:' && !peer.encrypted) headers['x-forwarded-proto'] = 'https'
  for (const [name, value] of request.headers) {
    // The page request shares neither the visitor's connection nor its body.
    if (!isHopByHop(name) && name !== 'expect' && name !== 'content-length') headers[name] = value
  }
  return headers
}
