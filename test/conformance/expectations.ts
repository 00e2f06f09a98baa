import { expect } from 'vitest'

/** The response is the page `title` as Markdown, without its navigation. */
export function expectMarkdown(response, title, type = 'text/markdown') {
  expect([response.status, response.type], response.text.slice(0, 300)).toEqual([200, type])
  expect(response.text.split('\n')).toContain(`# ${title}`)
  expect(response.text).not.toMatch(/NAVIGATION|<main>/)
}

/** The response is the page `title` as HTML. */
export function expectHtml(response, title) {
  expect([response.status, response.type], response.text.slice(0, 300)).toEqual([200, 'text/html'])
  expect(response.text).toContain(`<h1>${title}</h1>`)
}
