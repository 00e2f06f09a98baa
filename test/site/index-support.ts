import { vi } from 'vitest'

export const links = (...paths) => paths.map((path) => `<a href="${path}">link</a>`).join(' ')

/** A route that answers with a file. */
export const file =
  (body, type = 'application/xml') =>
  () =>
    new Response(body, { headers: { 'content-type': type } })

export const urlset = (...urls) => `<urlset>${urls.map((url) => `<url><loc>${url}</loc></url>`).join('')}</urlset>`

/** The paths that an index file of https://site.test links to. */
export const listed = ({ text }) =>
  [...text.matchAll(/^ *- \[.*?\]\(https:\/\/site\.test([^)]*)\)/gm)].map((match) => match[1])

export const numbered = (count) => Array.from({ length: count }, (_, at) => `/p${at}`)

export const SECOND = 1000
export const HOUR = 3_600_000

/** Moves the clock on, asks for llms.txt, and gives it as it is once the crawl that this sets off has ended. */
export async function llmsTxtAfter(app, milliseconds) {
  vi.setSystemTime(Date.now() + milliseconds)
  await app.get('/llms.txt')
  await app.background()
  return app.get('/llms.txt')
}
