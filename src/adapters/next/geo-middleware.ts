import { namesInUse } from '../option-names.ts'
import { NextApp } from './app.ts'
import { CHANGING_HTML, OPTIONS_HEADER } from './geo-options.ts'
import { rewriteToHandler } from './geo-route.ts'
import { nextResponse } from './runtime.ts'
import { triage } from './triage.ts'
import type { GeoConfig, NextRequest, NextResponse } from './types.ts'

/**
 * next-geo's middleware: a rewrite to `createGeoHandler`'s route, or null when your own middleware is to go on.
 *
 * @example
 * const geo = createGeoMiddleware()
 * export default (request: NextRequest) => geo(request) ?? NextResponse.next()
 */
export function createGeoMiddleware(config?: GeoConfig): (request: NextRequest) => NextResponse | null {
  const app = new NextApp(config)
  for (const option of CHANGING_HTML) {
    if (app.settings[option]) throw new TypeError(`${option}: createGeoMiddleware leaves HTML alone; use agentlane()`)
  }
  const optionNames = JSON.stringify(namesInUse(config))

  return (request) => {
    const found = triage(app, request)
    if (!found) return null
    if ('refusal' in found) return nextResponse(found.refusal.body, found.refusal)
    // A standalone server does not run next.config, so withGeo cannot do this there.
    app.hook?.keepVary()
    if (!found.decision.intercept) return null
    const headers = new Headers(request.headers)
    headers.set(OPTIONS_HEADER, optionNames)
    return nextResponse(null, {
      headers: rewriteToHandler({ url: request.url, headers }, app.settings.basePath, found.target, found.decision),
    })
  }
}
