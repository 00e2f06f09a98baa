import { expect } from 'vitest'
import { agentlane } from '../../src/index.ts'

export const HTML = { 'content-type': 'text/html; charset=utf-8' }

export const page = (title, body = '', head = '') =>
  `<!doctype html><html><head><title>${title}</title>${head}</head><body><main><h1>${title}</h1>${body}</main></body></html>`
export const html = (text, headers = {}, status = 200) =>
  new Response(text, { status, headers: { ...HTML, ...headers } })
export const redirect = (location, status = 302) => new Response(null, { status, headers: { location } })

/** An `onError` that fails the test. One that throws would not: agentlane catches that and only prints it. */
export const failOnError = (error) => expect.soft(String(error), 'onError was called').toBeUndefined()

/** An application from a table of paths. A string is a page's HTML; any other path is a 404. */
export function application(routes) {
  const requests = []
  const next = async (request) => {
    requests.push(request)
    const route = routes[new URL(request.url).pathname] ?? routes['*']
    const result = typeof route === 'function' ? await route(request) : route
    return typeof result === 'string' ? html(result) : (result ?? html(page('Missing'), {}, 404))
  }
  return { next, requests, paths: () => requests.map((request) => new URL(request.url).pathname) }
}

/** The middleware in front of such an application, at https://site.test. It may crawl, unless the options say otherwise. */
export function site(routes, options = {}, lane = agentlane({ ...options, site: { crawl: true, ...options.site } })) {
  const app = application(routes)
  const started = []
  const context = { waitUntil: (work) => started.push(work) }
  const fetch = (path, headers = {}, init = {}) =>
    lane(new Request(path.startsWith('/') ? `https://site.test${path}` : path, { headers, ...init }), app.next, context)
  const get = async (path, headers = {}, init = {}) => {
    const response = await fetch(path, headers, init)
    const type = response.headers.get('content-type')?.split(';')[0]
    return { status: response.status, type, headers: Object.fromEntries(response.headers), text: await response.text() }
  }
  /** Resolves when the work that outlasts the requests so far has ended. */
  const background = () => Promise.all(started.splice(0))
  return { ...app, fetch, get, background }
}
