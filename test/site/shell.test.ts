import { expect, test } from 'vitest'
import { isShell } from '../../src/site/page/shell.ts'

const page = (body, head = '') =>
  `<!doctype html><html><head><title>Loom</title>${head}</head><body>${body}</body></html>`
const SCRIPT = '<script src="/app.js"></script>'

test.each([
  ['an empty root', page(`<div id="root"></div>${SCRIPT}`), true],
  ['a script in the head', page('<div id="root"></div>', SCRIPT), true],
  ['a placeholder', page(`<div id="app">Loading…</div>${SCRIPT}`), true],
  ['a plea for scripts', page(`<noscript>You need to enable JavaScript to run this app.</noscript>${SCRIPT}`), true],
  ['a page with text', page(`<h1>Loom</h1><p>It weaves.</p>${SCRIPT}`), false],
  ['an empty page without scripts', page(''), false],
  ['a redirect', page(SCRIPT, '<meta http-equiv="refresh" content="0; url=/new">'), false],
])('whether %s is a shell', (_, html, expected) => {
  expect(isShell(html)).toBe(expected)
})
