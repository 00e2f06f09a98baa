import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readAccept } from '../../src/detect/accept.ts'

test.each([
  ['text/markdown', 1, 0],
  ['TEXT/X-Markdown ; Q=0.5', 0.5, 0],
  ['text/markdown;q=0', 0, 0],
  ['text/markdown, text/html, */*', 1, 1],
  ['text/markdown;q=0.4, */*;q=0.8', 0.4, 0.8],
  ['text/markdown, text/html;q=0.2, text/*;q=0.9', 1, 0.2],
  ['text/markdown, text/*;q=0.3, */*', 1, 0.3],
  ['text/markdown;q=0.5, text/html;q=0, */*', 0.5, 0],
  ['text/markdown;q=0.5, application/xhtml+xml', 0.5, 1],
  ['text/markdown;q=0.2, text/x-markdown;q=0.7', 0.7, 0],
  ['text/markdown;charset=utf-8;variant=GFM;q=0.6', 0.6, 0],
  ['text/markdown;note="a;q=0, text/html"', 1, 0],
  ['text/markdown;note="a\\"b";q=0.3', 0.3, 0],
  ['text/markdown;q=high', 1, 0],
  ['text/markdown;q=7, text/html;q=-1', 1, 0],
  [',, text/markdown;q=.5 ,', 0.5, 0],
])('%s weighs Markdown %d and HTML %d', (accept, markdown, html) => {
  expect(readAccept(accept)).toEqual({ markdown, html })
})

test.each([
  null,
  undefined,
  '',
  '*/*',
  'text/*',
  'application/json, text/plain, */*',
  'text/markdown2',
  'application/markdown',
  'text/html;note="x, text/markdown"',
])('%s does not name Markdown', (accept) => {
  expect(readAccept(accept)).toBeUndefined()
})

test('a member that the 2 KiB limit cuts is dropped whole', () => {
  const padding = ' '.repeat(2048 - 'text/markdown'.length)
  expect(readAccept(`${padding}text/markdown;q=0`)).toBeUndefined()
  expect(readAccept(`${padding}text/markdown,text/html`)).toEqual({ markdown: 1, html: 0 })
})

test('the order of members does not matter', () => {
  const type = fc.constantFrom('text/markdown', 'text/x-markdown', 'text/html', 'text/*', '*/*', 'image/png')
  const member = fc.tuple(type, fc.constantFrom('', ';q=0', ';q=0.3', '; q=0.9')).map((parts) => parts.join(''))
  const holds = (members) => {
    expect(readAccept(members.join(','))).toEqual(readAccept(members.toReversed().join(', ')))
  }
  fc.assert(fc.property(fc.array(member), holds), { seed: 3 })
})

test('qualities are from 0 to 1 whatever follows the type', () => {
  const tail = fc.string({ unit: fc.constantFrom(';', ',', 'q=', '"', '\\', '-', '1e9', '.', '5', ' ', '*/*') })
  const holds = (text) => Object.values(readAccept(`text/markdown;${text}`)).every((q) => q >= 0 && q <= 1)
  fc.assert(fc.property(tail, holds), { seed: 4, numRuns: 500 })
})
