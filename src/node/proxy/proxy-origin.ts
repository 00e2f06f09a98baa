import http, { type ClientRequest, type IncomingMessage, type OutgoingHttpHeaders } from 'node:http'
import https from 'node:https'
import type { Duplex } from 'node:stream'
import { type Origin, type OriginRequest, type OriginResponse, refusal } from '../server/origin.ts'
import { ignoreWriteErrors, isClosedByPeer, UploadCut } from './early-refusal.ts'
import { endToEnd, originTarget, type ProxyAddresses, publicLocation, requestHeaders } from './forwarding.ts'
import { refuseTunnel, tunnel } from './tunnel.ts'

class OriginTimeout extends Error {}

/** A streaming reverse proxy. `timeout` is how long the origin may take to its first byte, in milliseconds. */
export function proxyOrigin(addresses: ProxyAddresses, timeout: number): Origin {
  const { origin } = addresses
  const client = origin.protocol === 'https:' ? https : http
  const agent = new client.Agent({ keepAlive: true, timeout: 4000 })

  function send(method: string, target: string, headers: OutgoingHttpHeaders): ClientRequest {
    const request = client.request(origin, { agent, method, path: originTarget(addresses, target), headers })
    const timer = setTimeout(() => request.destroy(new OriginTimeout(`no answer within ${timeout / 1000} s`)), timeout)
    const stop = (): void => clearTimeout(timer)
    // The timeout restarts whenever more of an upload is sent.
    request.once('pipe', (body) => body.on('data', () => timer.refresh()))
    return request.once('response', stop).once('upgrade', stop).once('close', stop)
  }

  function failure(error: NodeJS.ErrnoException): OriginResponse {
    if (error instanceof OriginTimeout) return refusal(504, `The origin gave ${error.message}.`, {}, error)
    if (error instanceof UploadCut)
      return refusal(502, `The origin ${error.message}.`, {}, new Error(`${origin.origin} ${error.message}`))
    const cause = error.code ?? 'no answer'
    return refusal(
      502,
      `The origin cannot be reached (${cause}).`,
      {},
      new Error(`${origin.origin} cannot be reached (${cause})`),
    )
  }

  function answer(asked: OriginRequest): Promise<OriginResponse> {
    const { method, target, body, visitor } = asked
    const headers = requestHeaders(addresses, asked.headers, visitor)
    if (body && asked.headers['transfer-encoding']) headers['transfer-encoding'] = 'chunked'
    return new Promise<OriginResponse>((resolve, reject) => {
      const request = send(method, target, headers)
      let received: IncomingMessage | undefined
      let aborted = false
      asked.onAbort(() => {
        aborted = true
        if (!received?.complete) request.destroy()
      })
      request.on('error', (error: NodeJS.ErrnoException) => {
        // An error after the response has begun, such as bytes beyond its Content-Length, means that its body is not
        // intact.
        if (received) return void received.destroy(error)
        // The origin may close an idle connection just as it is used again.
        const mayRetry =
          request.reusedSocket && error.code === 'ECONNRESET' && !body && (method === 'GET' || method === 'HEAD')
        if (mayRetry && !aborted) resolve(answer(asked))
        else reject(body && isClosedByPeer(error) ? new UploadCut(error) : error)
      })
      request.once('close', () => reject(new Error('closed')))
      request.once('response', (response) => {
        received = response.on('error', () => {})
        const { statusCode: status = 0 } = response
        if (status < 200 || status > 599) {
          reject(Object.assign(new Error('invalid status'), { code: `status ${status}` }))
          return void request.destroy()
        }
        const passed = endToEnd(response.headers)
        const { location } = response.headers
        if (location && visitor) passed.location = publicLocation(addresses, location, originTarget(addresses, target))
        resolve({ status, headers: passed, body: response })
      })
      if (body) body.pipe(request.once('socket', ignoreWriteErrors))
      else request.end()
    }).catch(failure)
  }

  function upgrade(req: IncomingMessage, socket: Duplex, head: Buffer): Promise<number> {
    const headers = { ...requestHeaders(addresses, req.headers, req), connection: 'upgrade', upgrade: 'websocket' }
    return tunnel(() => send('GET', req.url ?? '/', headers), socket, head).catch((error: NodeJS.ErrnoException) =>
      refuseTunnel(socket, failure(error)),
    )
  }

  return { host: { siteOrigin: origin.href.replace(/\/$/, '') }, answer, upgrade }
}
