// Runs worker.bundle.mjs as the wrangler.jsonc that `agentlane build` wrote describes it.
import { readFileSync } from 'node:fs'
import { Miniflare } from 'miniflare'

const { HOST, PORT, API_KEY } = process.env
const config = JSON.parse(readFileSync('wrangler.jsonc', 'utf8'))
const miniflare = new Miniflare({
  modules: [{ type: 'ESModule', path: 'worker.mjs', contents: readFileSync('worker.bundle.mjs', 'utf8') }],
  compatibilityDate: config.compatibility_date,
  compatibilityFlags: config.compatibility_flags,
  assets: { directory: config.assets.directory, binding: 'ASSETS', routerConfig: { has_user_worker: true } },
  bindings: { API_KEY },
  host: HOST,
  port: Number(PORT),
  cf: false,
})
await miniflare.ready
