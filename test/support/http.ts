import { once } from 'node:events'
import { createServer, request } from 'node:http'
import { brotliDecompressSync, gunzipSync } from 'node:zlib'

const CHROME = 'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/141.0.0.0 Safari/537.36'

/** The headers of a person's navigation. */
export const BROWSER = {
  'user-agent': CHROME,
  accept: 'text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8',
  'accept-language': 'en-GB,en;q=0.9',
  'sec-fetch-mode': 'navigate',
  'sec-fetch-dest': 'document',
}
export const MARKDOWN = { accept: 'text/markdown' }

/** Sends exactly the path and headers given, which fetch would not. Rejects when the body is cut off. */
export async function send(base, path, headers = {}, { method = 'GET', body = undefined } = {}) {
  const [response] = await once(request(base, { path, method, headers, agent: false }).end(body), 'response')
  const raw = Buffer.concat(await response.toArray())
  const decode = raw.length > 0 && { gzip: gunzipSync, br: brotliDecompressSync }[response.headers['content-encoding']]
  return {
    status: response.statusCode,
    headers: response.headers,
    type: response.headers['content-type']?.split(';')[0],
    vary: response.headers.vary?.toLowerCase().split(/\s*,\s*/) ?? [],
    raw,
    text: (decode ? decode(raw) : raw).toString(),
  }
}

/** Starts a server, or one made from a request handler, on a free loopback port. */
export async function listen(handler) {
  const server = typeof handler === 'function' ? createServer(handler) : handler
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const close = () => {
    server.closeAllConnections?.()
    return new Promise((resolve) => server.close(resolve))
  }
  return { server, url: `http://127.0.0.1:${server.address().port}`, close }
}

/** A loopback port on which nothing listens. */
export async function freePort() {
  const { server, close } = await listen(() => {})
  const { port } = server.address()
  await close()
  return port
}
