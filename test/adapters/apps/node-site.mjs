// The conformance site for hosts that write to Node's own response.
import { Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import { needsLogin, respond } from '../../conformance/site.mjs'

export const answerTo = (req, base = '') =>
  respond(new Request(`http://site${req.originalUrl ?? req.url}`, { method: req.method, headers: req.headers }), base)

export const headersOf = ({ headers }) => ({
  ...Object.fromEntries(headers),
  ...(headers.has('set-cookie') && { 'set-cookie': headers.getSetCookie() }),
})

export function login(req, res, next) {
  if (needsLogin(req.url.split('?')[0], req.headers.cookie)) res.writeHead(401).end()
  else next()
}

export function pages(req, res) {
  const response = answerTo(req, req.baseUrl)
  res.writeHead(response.status, headersOf(response))
  pipeline(Readable.from(response.body ?? []), res).catch(() => res.destroy())
}
