// The conformance site, plus a route that runs the other entry points inside the runtime under test.
import { getRequestAgent } from 'agentlane/detect'
import { getDrivingAgent } from 'agentlane/env'
import { htmlToMarkdown } from 'agentlane/markdown'
import { needsLogin, respond } from './site.mjs'

const BYTES = {
  '/latin': ['text/html; charset=ISO-8859-1', '<h1>Caf\xe9 \x80</h1>'],
  '/sjis': ['text/html', '<meta charset="Shift_JIS"><h1>\x93\xfa\x96\x7b</h1>'],
}

export async function site(request) {
  const { pathname } = new URL(request.url)
  if (needsLogin(pathname, request.headers.get('cookie'))) return new Response(null, { status: 401 })
  if (pathname in BYTES) {
    const [type, text] = BYTES[pathname]
    const bytes = Uint8Array.from(text, (character) => character.charCodeAt(0))
    return new Response(bytes, { headers: { 'content-type': type } })
  }
  if (pathname !== '/api/libraries') return respond(request)
  return Response.json({
    runtime: globalThis.navigator?.userAgent ?? `Node.js/${process.versions.node.split('.')[0]}`,
    requestAgent: getRequestAgent(request),
    givenAgent: getDrivingAgent({ GEMINI_CLI: '1' }),
    ambientAgent: getDrivingAgent()?.name,
    markdown: htmlToMarkdown(await request.text(), { url: 'https://site.example/a/' }),
  })
}
