import { readFileSync } from 'node:fs'
import { Miniflare } from 'miniflare'

const { HOST, PORT, ORIGIN, COMPATIBILITY_FLAG } = process.env

// Cloudflare's own header is a sign of a proxy, for which an unpublished page's .md URL is redirected. It is taken off
// unless a test sends it, so that the same rules hold here as for a direct visitor of any other runtime.
const AS_DIRECT_VISITOR = `
  import worker from './worker.mjs'
  export default {
    fetch(request, ...rest) {
      const direct = new Request(request)
      if (direct.headers.get('cf-connecting-ip') === '127.0.0.1') direct.headers.delete('cf-connecting-ip')
      return worker.fetch(direct, ...rest)
    },
  }`

const miniflare = new Miniflare({
  modules: [
    { type: 'ESModule', path: 'entry.mjs', contents: AS_DIRECT_VISITOR },
    { type: 'ESModule', path: 'worker.mjs', contents: readFileSync(process.argv[2], 'utf8') },
  ],
  compatibilityDate: '2026-07-01',
  compatibilityFlags: COMPATIBILITY_FLAG ? [COMPATIBILITY_FLAG] : [],
  bindings: ORIGIN ? { ORIGIN } : {},
  host: HOST,
  port: Number(PORT),
  cf: false,
})
await miniflare.ready
