import fc from 'fast-check'
import MarkdownIt from 'markdown-it'
import { expect, test } from 'vitest'
import { decidingHeaders } from '../../src/serve/identify/rules.ts'
import { createLane } from '../../src/serve/lane.ts'
import { resolveSettings } from '../../src/serve/options/settings.ts'
import { BROWSER, MARKDOWN } from '../support/http.ts'
import { page, redirect, site } from '../support/site.ts'

const SEEDED = { seed: 20_261_225, numRuns: 300 }
const PIECES = [
  '/',
  '//',
  '\\',
  '%2f',
  '%5c',
  '%2e%2e',
  '..',
  '.',
  'other.example',
  '@',
  ':',
  'a',
  'index',
  '.html',
  '.md',
  '?',
  '#',
  '%',
  '%0d%0a',
  '<',
  '>',
  ')',
  '](',
  '`',
  ' ',
  'é',
]
const path = fc.array(fc.constantFrom(...PIECES), { maxLength: 8 }).map((pieces) => `/${pieces.join('')}`)
const FORGED = {
  'x-forwarded-host': 'other.example',
  forwarded: 'host=other.example',
  'x-original-url': '//other.example',
}
const markdown = new MarkdownIt({ html: true })

test.each([
  ['pages', () => page('Any', '<a href="x">x</a>')],
  ['nothing', () => undefined],
  ['redirects', (request) => redirect(`https://site.test${new URL(request.url).pathname}/`)],
])('no path or forged header leads to another host, on a site of %s', async (_, route) => {
  const { get, requests } = site({ '*': route }, { site: { pages: [] }, announce: true })
  const client = fc.constantFrom(BROWSER, MARKDOWN, {})
  await fc.assert(
    fc.asyncProperty(path, fc.constantFrom('', '.md'), client, async (start, suffix, headers) => {
      requests.length = 0
      const response = await get(start + suffix, { ...headers, ...FORGED })
      const body = response.type === 'text/markdown' ? markdown.render(response.text) : response.text
      const references = [
        ...requests.map(({ url }) => url),
        response.headers.location ?? '',
        ...[...(response.headers.link ?? '').matchAll(/<([^>]*)>/g), ...body.matchAll(/href="([^"]*)"/g)].map(
          (match) => match[1],
        ),
      ]
      for (const reference of references) expect(new URL(reference, 'https://site.test').host).toBe('site.test')
    }),
    SEEDED,
  )
})

test('a raw target is decided as its parsed URL would be', () => {
  const lane = createLane()
  fc.assert(
    fc.property(path, (target) => {
      const { pathname, search } = new URL(`https://site.test${target}`)
      const decision = lane.decide('GET', target, new Headers())
      expect([decision.path, decision.search.replace(/^\?$/, '')]).toEqual([pathname, search])
    }),
    { ...SEEDED, numRuns: 3000 },
  )
})

test('Vary names every header that a decision reads', () => {
  const values = fc.constantFrom(
    null,
    '*',
    'navigate',
    'cors',
    'empty',
    'text/markdown',
    'GPTBot',
    'acme-agent',
    '"https://chatgpt.com"',
    BROWSER['user-agent'],
  )
  fc.assert(
    fc.property(
      fc.func(values),
      fc.record({ enableUserAgentDetection: fc.boolean(), browserAgents: fc.constantFrom('html', 'markdown') }),
      (answer, options) => {
        const read = []
        createLane(options).decide('GET', '/a', { get: (name) => read.push(name) && answer(name) })
        // A WebSocket's handshake and a GET with a body are left to the application.
        const vary = [
          'upgrade',
          'content-length',
          ...decidingHeaders(resolveSettings(options)).map((name) => name.toLowerCase()),
        ]
        expect(read.filter((name) => !vary.includes(name))).toEqual([])
      },
    ),
    SEEDED,
  )
})

test("no header's value makes a request fail", async () => {
  const { get } = site({ '/a': page('A') }, { site: { pages: ['/a'] } })
  const names = fc.constantFrom(
    'accept',
    'user-agent',
    'signature-agent',
    'if-none-match',
    'range',
    'sec-fetch-mode',
    'cookie',
  )
  await fc.assert(
    fc.asyncProperty(
      fc.dictionary(names, fc.string(), { noNullPrototype: true }),
      fc.constantFrom('/a', '/a.md'),
      async (headers, target) => {
        expect([200, 304]).toContain((await get(target, headers)).status)
      },
    ),
    SEEDED,
  )
})
