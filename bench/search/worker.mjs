// The Worker that `agentlane build --platform cloudflare-workers` writes. Two headers tell what each request read.
import { cloudflare } from '../../dist/adapters/platform/index.js'

const { worker } = cloudflare({ site: { index: '/llms-index' } })

export default {
  async fetch(request, env, context) {
    // The benchmark polls this path until workerd listens. It must warm nothing of agentlane.
    if (request.url.endsWith('/page.html')) return new Response('ready')
    const read = { bytes: 0, files: 0 }
    const fetch = async (asked) => {
      const file = await env.ASSETS.fetch(asked)
      if (file.ok) read.bytes += Number(file.headers.get('content-length'))
      if (file.ok) read.files++
      return file
    }
    const answer = await worker.fetch(request, { ASSETS: { fetch } }, context)
    const response = new Response(answer.body, answer)
    for (const [name, count] of Object.entries(read)) response.headers.set(`x-read-${name}`, count)
    return response
  },
}
