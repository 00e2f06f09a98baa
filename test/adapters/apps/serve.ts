import { onTestFinished } from 'vitest'
import { listen, send } from '../../support/http.ts'

/** Serves a handler or a server until the current test ends. */
export async function serveForTest(handler) {
  const running = await listen(handler)
  onTestFinished(running.close)
  return { ...running, get: (path, headers = {}, init = {}) => send(running.url, path, headers, init) }
}
