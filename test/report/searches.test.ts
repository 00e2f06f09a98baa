import { readFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { runCli, serveCli } from '../support/cli.ts'
import { page } from '../support/site.ts'
import { CLAUDE, combined, countsOf, hit, logOf, reportOn, reportOnHits, visit, write } from './traffic.ts'

const search = (query, more = {}) => visit('/.well-known/search', { query, results: 5, ...more })

test('the spellings of a query count together, also when the site has no search', async () => {
  const queries = ['Cone Six', 'cone  six?', '"cone six"', 'ｃｏｎｅ six', 'cone six', 'C++', 'c#', 'vec!', 'vec']
  const hits = queries.map((query) => hit(`/.well-known/search?q=${encodeURIComponent(query)}`, { status: 404 }))
  const report = await reportOnHits(hits)
  expect(report.searches.map(({ requests }) => requests)).toEqual([5, 1, 1, 1, 1])
  expect(report.searches[0].query).toBe('cone six')
  expect([report.missing, report.notes[0]]).toEqual([[], expect.stringContaining('9 search requests got a 404')])
})

test('a search is unanswered if its visit says so, or in older lines if it had no result', async () => {
  const { emptySearches } = await reportOn([
    search('kubernetes', { answered: false, top: '/parser' }),
    search('glaze', { answered: true, top: '/glaze' }),
    search('unfinished index', { answered: true, results: 0 }),
    search('raku', { results: 0 }),
    search('kiln'),
  ])
  expect(countsOf(emptySearches)).toEqual({ kubernetes: 1, raku: 1 })
})

const LOG = logOf([
  search('Mix a glaze', { answered: true, top: '/glaze', time: '2026-11-04T00:00:00Z' }),
  search('mix a glaze', { answered: true, top: '/old' }),
  search('kubernetes', { answered: false, top: '/parser' }),
  search('opening hours', { answered: true, top: '/', client: 'person', agent: undefined }),
])
const KUBERNETES = '{"query":"kubernetes","pages":[]}'

test("--questions writes agents' searches with their latest answer, commonest first", async () => {
  const [log] = write({ log: LOG })
  const { stderr } = await runCli(['report', log, '--questions', `${log}.jsonl`])
  expect(stderr).toMatch(/^Added 2 questions to .* no answer for 1 of them/)
  expect(readFileSync(`${log}.jsonl`, 'utf8')).toBe(`{"query":"mix a glaze","pages":["/glaze"]}\n${KUBERNETES}\n`)
})

test("a real server's searches become questions that eval passes", async () => {
  const [home] = write({
    'index.html': page('Kiln', '<p>See <a href="/cooling.html">cooling</a>.</p>'),
    'cooling.html': page('Cooling', '<p>Open the lid below 100 degrees.</p>'),
  })
  const serve = await serveCli(dirname(home), ['--json'])
  onTestFinished(serve.close)
  for (const query of ['open the lid', 'deploy to kubernetes']) {
    await fetch(`${serve.url}/.well-known/search?q=${query}`, { headers: { 'user-agent': CLAUDE } })
  }
  await vi.waitFor(() => expect(serve.lines.join()).toContain('kubernetes'), { timeout: 10_000 })
  const [log] = write({ log: logOf(serve.lines) })
  const { stdout } = await runCli(['report', log, '--json', '--questions', `${log}.jsonl`])
  expect(countsOf(JSON.parse(stdout).emptySearches)).toEqual({ 'deploy to kubernetes': 1 })
  expect(readFileSync(`${log}.jsonl`, 'utf8')).toMatch(/"open the lid","pages":\["\/cooling/)
  expect((await runCli(['eval', dirname(home), `${log}.jsonl`])).code).toBe(0)
})

test('--questions keeps the lines that the owner has corrected, and adds each query once', async () => {
  const corrected = '\ufeff\r\n{ "query": "Mix a glaze?", "pages": ["/recipes"] }'
  const [log, file] = write({ log: LOG, questions: corrected })
  for (const _ of [1, 2]) expect((await runCli(['report', log, '--questions', file])).code).toBe(0)
  expect(readFileSync(file, 'utf8')).toBe(`${corrected}\r\n${KUBERNETES}\r\n`)
})

test.each([
  ['visits.jsonl', LOG],
  ['access_log', logOf([combined(hit('/'))])],
  ['just-rotated.log', ''],
  ['utf-16.jsonl', Buffer.from(`\ufeff${KUBERNETES}\n`, 'utf16le')],
])('--questions leaves %s as it is', async (name, content) => {
  const [file, log] = write({ [name]: content, log: LOG })
  const result = await runCli(['report', '--questions', file, log])
  expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining('is no file of questions') })
  expect(readFileSync(file)).toEqual(Buffer.from(content))
})
