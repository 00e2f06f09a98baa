import fc from 'fast-check'
import { expect, test } from 'vitest'
import { anonymousRequest } from '../../src/http/anonymous.ts'
import { ASSISTANT_HOSTS } from '../../src/report/count/assistants.ts'
import { KNOWN_NAMES } from '../../src/report/count/clients.ts'
import { TopCounts } from '../../src/report/count/top-counts.ts'
import { markSelfFetch } from '../../src/serve/observe/visitor.ts'
import {
  CHATGPT,
  CHROME,
  caddy,
  countsOf,
  GOOGLEBOT,
  GPTBOT,
  hit,
  reportOn,
  reportOnHits,
  UNLISTED,
  visit,
} from './traffic.ts'

test.each([
  [['/a', '/a.md', '/a/', '/a/index.md', '/a.html', '/a.html.md', '/a?x=1', '/%61'], { '/a': 8 }],
  [['/index.md', '/', '/index.html'], { '/': 3 }],
  [['/a/index.md', '/b.html.md', '/c.md'], { '/a/': 1, '/b.html': 1, '/c': 1 }],
  [['/llms.txt', '/sitemap.md', '/paper.pdf'], { '/llms.txt': 1, '/sitemap.md': 1, '/paper.pdf': 1 }],
  [['/robots.txt', '/sitemap.xml', '/app.js', '/logo.png', '/.well-known/search?q=a'], {}],
])('reading %j counts as %j', async (targets, pages) => {
  expect(countsOf((await reportOnHits(targets.map((target) => hit(target)))).pages)).toEqual(pages)
})

test('a search that is redirected to a trailing slash counts once, and as no page', async () => {
  const hits = [hit('/docs/.well-known/search?q=raku', { status: 308 }), hit('/docs/.well-known/search/?q=raku')]
  expect(await reportOnHits(hits)).toMatchObject({ searches: [{ query: 'raku', requests: 1 }], pages: [] })
})

test('a .md URL that is redirected to ?format=md counts once, as Markdown', async () => {
  const hits = [hit('/a.md', { status: 307 }), hit('/a?format=md'), hit('/a?section=b&format=md', { status: 404 })]
  expect(await reportOnHits(hits)).toMatchObject({
    reads: { markdown: 1 },
    missingSections: [{ path: '/a', section: 'b' }],
  })
})

test('only a GET that succeeded is a read, and 404 and 410 are missing', async () => {
  const statuses = [200, 304, 301, 403, 404, 410, 500].map((status) => hit(`/${status}`, { status }))
  const { pages, missing } = await reportOnHits([
    ...statuses,
    ...['HEAD', 'POST'].map((method) => hit('/a', { method })),
  ])
  expect([countsOf(pages), countsOf(missing)]).toEqual([
    { '/200': 1, '/304': 1 },
    { '/404': 1, '/410': 1 },
  ])
})

test('a log with Accept and content types shows unnamed agents, and who got Markdown', async () => {
  const hits = [
    hit('/a', { userAgent: CHROME, accept: 'text/markdown, */*', type: 'text/markdown; charset=utf-8' }),
    hit('/a', { userAgent: CHATGPT, type: 'text/plain; charset=utf-8' }),
    hit('/a', { type: 'text/html' }),
    hit('/users', { type: 'application/json' }),
  ]
  const full = await reportOn(hits.map(caddy))
  expect(countsOf(full.agents)).toEqual({ claude: 2, chatgpt: 1, unnamed: 1 })
  expect(full.reads).toEqual({ markdown: 2, html: 1, other: 0, unknown: 0 })
  expect(full.notes.join()).not.toContain('Without')
  const bare = await reportOnHits(hits)
  expect([bare.agentRequests, bare.reads.unknown]).toEqual([3, 3])
  expect(bare.notes.join()).toMatch(/Without Accept.*Without a content type/)
})

test("agentlane's own lines show tokens, empty searches, MCP and a missing page sent as 200", async () => {
  const tokens = { before: 1000, after: 100 }
  const report = await reportOn([
    visit('/a', { tokens }),
    visit('/a', { tokens, status: 304 }),
    visit('/a', { httpMethod: 'POST', tokens: { after: 100 } }),
    visit('/gone', { missing: true }),
    visit('/a.md', { status: 404, section: 'cones' }),
    visit('/.well-known/search', { query: 'raku', results: 0 }),
    visit('/mcp', { httpMethod: 'POST', query: 'kiln', results: 5 }),
    visit('/a', { client: 'bot', agent: undefined, userAgent: 'GPTBot agentlane-audit' }),
  ])
  expect(report).toMatchObject({
    requests: 8,
    agentRequests: 7,
    tokens,
    pages: [{ path: '/a', requests: 3 }],
    missing: [{ path: '/gone', requests: 1 }],
    missingSections: [{ path: '/a', section: 'cones', requests: 1 }],
    searches: [{ query: 'kiln' }, { query: 'raku' }],
    emptySearches: [{ query: 'raku', requests: 1 }],
    notes: [],
  })
})

test.each([
  ['/a', { referrer: 'https://www.perplexity.ai/search/x' }, { perplexity: 1 }],
  ['/a', { referrer: 'https://claude.ai/', status: 404 }, { claudeai: 1 }],
  ['/a?utm_source=chatgpt.com', {}, { chatgpt: 1 }],
  ['/a?utm_source=chatgpt.com', { referrer: 'https://site.example/' }, {}],
  ['/a', { referrer: 'https://chatgpt.com.other.example/' }, {}],
  ['/a', { referrer: 'https://chatgpt.com/', status: 301 }, {}],
  ['/logo.png', { referrer: 'https://chatgpt.com/' }, {}],
  ['/a', { referrer: 'https://chatgpt.com/', userAgent: GOOGLEBOT }, {}],
])('a request for %s with %j is the referral %j', async (target, more, referrals) => {
  expect(countsOf((await reportOnHits([hit(target, { userAgent: CHROME, ...more })])).referrals)).toEqual(referrals)
})

test("our crawler is no agent, and a function's fetches of its own site are no requests", async () => {
  const relayed = (userAgent) => {
    const headers = new Headers({ 'user-agent': userAgent })
    markSelfFetch(headers)
    return headers.get('user-agent')
  }
  const crawler = anonymousRequest('https://site.example/', '*/*', null).headers.get('user-agent')
  const hits = [GPTBOT, relayed(GPTBOT), relayed(relayed(GPTBOT)), crawler].map((userAgent) => hit('/a', { userAgent }))
  expect(await reportOnHits(hits)).toMatchObject({ requests: 2, agents: [{ name: 'gptbot', requests: 1 }] })
  expect(relayed(CHROME)).toBe(CHROME)
})

test("a click on the copy button is a person's, in a server's log and in our own lines", async () => {
  const click = { userAgent: CHROME, accept: 'text/markdown', referrer: 'https://site.example/a' }
  const own = visit('/a', { client: 'person', agent: undefined, signal: 'accept-header' })
  expect((await reportOn([caddy(hit('/a', click)), own])).agents).toEqual([])
  const elsewhere = caddy(hit('/a', { ...click, referrer: 'https://other.example/' }))
  expect(countsOf((await reportOn([elsewhere])).agents)).toEqual({ unnamed: 1 })
})

test('assistants are named as in the catalog', () => {
  expect(Object.keys(ASSISTANT_HOSTS).filter((name) => !KNOWN_NAMES.has(name))).toEqual([])
})

test.each([
  ['2026-01-31T12:10:00Z', 'hour', 3],
  ['2026-02-09T00:00:00Z', 'day', 10],
  ['2027-03-01T00:00:00Z', 'month', 15],
])('up to %s the timeline is by the %s, in any order of lines', async (time, unit, length) => {
  const first = '2026-01-31T10:59:00Z'
  const hits = [
    hit('/a', { time: first }),
    hit('/a', { time: first, userAgent: UNLISTED }),
    hit('/a', { time, userAgent: GPTBOT }),
  ]
  const { timeline } = await reportOnHits(hits)
  expect([timeline.unit, timeline.intervals.length]).toEqual([unit, length])
  expect(timeline.intervals.filter(({ requests }) => requests > 0)).toMatchObject([
    { agents: { claude: 1, uncatalogued: 1 }, purposes: { coding: 1, unknown: 1 } },
    { agents: { gptbot: 1 }, purposes: { training: 1 } },
  ])
  expect((await reportOnHits(hits.reverse())).timeline).toEqual(timeline)
})

test('in little memory no count is too high, or too low by more than the stated error', () => {
  fc.assert(
    fc.property(fc.array(fc.oneof(fc.nat(3), fc.nat(200)), { maxLength: 1000, size: 'max' }), (numbers) => {
      const top = new TopCounts(2000, new Set(['7']))
      const exact = {}
      for (const key of numbers.map(String)) {
        top.add(key)
        exact[key] = (exact[key] ?? 0) + 1
      }
      const counted = countsOf(top.sorted())
      expect(Object.keys(counted).length).toBeLessThan(30)
      const errors = Object.keys(exact).map((key) => exact[key] - (counted[key] ?? 0))
      expect(errors.filter((error) => error < 0 || error > top.maxError)).toEqual([])
      expect(counted[7]).toBe(exact[7])
    }),
    { seed: 1 },
  )
})

test('a list that outgrows its memory keeps what is asked most, and says that it is approximate', async () => {
  const paths = Array.from({ length: 10_000 }, (_, at) => (at % 10 ? `/${at}${'x'.repeat(280)}` : '/wanted'))
  const report = await reportOnHits(paths.map((path) => hit(path, { status: 404 })))
  expect(report.missing[0]).toEqual({ path: '/wanted', requests: 1000 })
  expect(Object.keys(report.approximate)).toEqual(['missing'])
  expect(report.notes[0]).toMatch(/^Approximate.*Missing pages \(\d+\)/)
})
