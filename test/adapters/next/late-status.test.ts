import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { findLateStatus, withLateStatus } from '../../../src/adapters/next/late-status.ts'

const MISSING = 'NEXT_HTTP_ERROR_FALLBACK;404'
const escapeHtml = (text) => text.replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`)
const call = (digest) => `$RX("B:0",${JSON.stringify(digest).replaceAll('<', '\\u003c')})`
const script = (digest) => `<script>${call(digest)}</script>`
const boundary = (digest) => `<!--$!--><template data-dgst="${escapeHtml(digest)}"></template>`

describe('findLateStatus', () => {
  test.each([
    [script(MISSING), { status: 404 }],
    [boundary('NEXT_HTTP_ERROR_FALLBACK;401'), { status: 401 }],
    [`<script nonce="a>b">$RX=function(b){};;${call(MISSING)}</script>`, { status: 404 }],
    [script('1234567') + script('NEXT_REDIRECT;push;/a;308;'), { status: 308, location: '/a' }],
    [`<p title='<script>'>It's 1 < 2</p><!-->${script(MISSING)}`, { status: 404 }],
  ])('reads %s', (html, late) => expect(findLateStatus(html)).toEqual(late))

  test.each([
    `<p>${MISSING}</p>`,
    `<code>;${call(MISSING)}</code>`,
    `<pre>${escapeHtml(script(MISSING) + boundary(MISSING))}</pre>`,
    `<textarea>${script(MISSING)}${boundary(MISSING)}</textarea>`,
    `<div data-code='${script(MISSING)}${boundary(MISSING)}'></div>`,
    `<!-- ${script(MISSING)} -->`,
    `<template data-dgst="${MISSING}"></template>`,
    `<script>self.__next_f.push([1,${JSON.stringify(`;${call(MISSING)}`)}])</script>`,
    `<script type="application/ld+json">{"text":'${boundary(MISSING)}'}</script>`,
    `${boundary('BAILOUT_TO_CLIENT_SIDE_RENDERING')}<p>${MISSING}</p>`,
    script('NEXT_HTTP_ERROR_FALLBACK;200'),
  ])('is not fooled by %s', (html) => expect(findLateStatus(html)).toBeUndefined())

  test('gives back any redirect target, after any text', () => {
    const property = fc.property(
      fc.string(),
      fc.string(),
      fc.constantFrom(script, boundary),
      (text, location, form) => {
        const html = `<p>${escapeHtml(text)}</p>${form(`NEXT_REDIRECT;replace;${location};307;`)}`
        expect(findLateStatus(html)).toEqual({ status: 307, location })
      },
    )
    fc.assert(property, { seed: 1 })
  })

  test.each(['<a', '<a b="', "<a b='", '<!--', '<script>', '<script>$RX("B:0","', '<a b= '])(
    'ends on a page of nothing but %s',
    (piece) => expect(findLateStatus(MISSING + piece.repeat(200_000))).toBeUndefined(),
  )
})

describe('withLateStatus', () => {
  const headers = { 'content-type': 'text/html', 'set-cookie': 'a=1', etag: '"1"' }
  const settle = (body, maxHtmlBytes = 1000) =>
    withLateStatus(new Response(body, { headers }), new URL('https://a.test/docs/x/y'), {
      basePath: '/docs',
      maxHtmlBytes,
    })

  test.each([
    ['/login', '/docs/login'],
    ['z?q=é', '/docs/x/z?q=%C3%A9'],
    ['//b.test/', 'https://b.test/'],
    ['/a\r\nx: y', '/docs/ax:%20y'],
  ])('a redirect to %j leads to %s, without the page', async (target, location) => {
    const response = await settle(`<p>Secret</p>${script(`NEXT_REDIRECT;replace;${target};307;`)}`)
    expect([response.status, await response.text()]).toEqual([307, ''])
    expect(Object.fromEntries(response.headers)).toEqual({ 'content-type': 'text/html', 'set-cookie': 'a=1', location })
  })

  test('a page past the limit stays whole', async () => {
    expect(await (await settle('x'.repeat(5000))).text()).toHaveLength(5000)
  })

  test('a page that is cut off is a 502', async () => {
    expect((await settle(new ReadableStream({ pull: (stream) => stream.error(new Error('reset')) }))).status).toBe(502)
  })
})
