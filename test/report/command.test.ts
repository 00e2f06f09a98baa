import { readFileSync } from 'node:fs'
import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { printable, widthOf } from '../../src/node/terminal.ts'
import { textReport } from '../../src/report/view/text.ts'
import { runCli } from '../support/cli.ts'
import { COUNTS, combined, GPTBOT, hit, logOf, reportOn, TRAFFIC, UNLISTED, visit, write } from './traffic.ts'

const LOG = logOf(TRAFFIC.map(combined))

test('it reads gzip from standard input, and prints JSON alone', async () => {
  const { code, stdout, stderr } = await runCli(['report', '-', '--json'], { input: gzipSync(LOG) })
  expect([code, stderr]).toEqual([0, ''])
  expect(JSON.parse(stdout)).toMatchObject(COUNTS)
})

test('the summary has each list, and those of --robots and --ranges', async () => {
  const [log, robots, ranges] = write({ log: LOG, robots: 'User-agent: AgentBot\nDisallow: /', ranges: '192.0.2.0/24' })
  const { stdout } = await runCli(['report', log, '--robots', robots, '--ranges', `openai=${ranges}`])
  expect(stdout).toMatch(/^Agents made 6 of 11 requests \(55%\)\.\n/)
  expect(stdout).toMatch(/^Agents +Pages they read\n5 {2}Claude Code coding, Anthropic +2 {2}\/guide\/kiln$/m)
  expect(stdout).toMatch(/Ignored robots\.txt.*1 {2}agentbot \/café menu/s)
  expect(stdout).toMatch(/Impostors.*2 {2}GPTBot/s)
})

test("no output holds a visitor's address or query, and a log's text cannot drive the terminal", async () => {
  const hits = ['203.0.113.7', '2001:db8::7'].flatMap((address) => [
    hit(`/from/${address}?token=secret`, { address, userAgent: `${UNLISTED} via ${address}` }),
    hit(`/from/${encodeURIComponent(address)}`, { address, status: 404 }),
    hit(`/.well-known/search?q=${encodeURIComponent(address)}`, { address }),
  ])
  const controls = hit('/%1b[2J%c2%9b%e2%80%ae', { userAgent: `${UNLISTED}\u001b[2J\u009b\u202e` })
  const [log, page] = write({ log: logOf([...[...hits, controls].map(combined), '203.0.113.7 - - [']), 'a.html': '' })
  const outputs = [await runCli(['report', log, '--html', page]), await runCli(['report', log, '--json'])]
  for (const text of [...outputs.map(({ stdout }) => stdout), readFileSync(page, 'utf8')]) {
    expect(text).toContain('/from/[address]')
    expect(text).not.toMatch(/203\.0\.113|db8|secret/)
    expect(text.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u)
  }
})

test.each([
  ['access_log', LOG],
  ['access.log.2.gz', gzipSync(LOG)],
  ['just-rotated.log', ''],
  ['index.html', '<!doctype html><p>The output of agentlane report</p>'],
])('--html leaves %s as it is', async (name, content) => {
  const [file, log] = write({ [name]: content, other: LOG })
  const result = await runCli(['report', '--html', file, log])
  expect(result).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining('overwritten') })
  expect(readFileSync(file)).toEqual(Buffer.from(content))
})

test('--html replaces an earlier report', async () => {
  const [long, short] = write({ long: LOG, short: logOf([combined(hit('/only'))]) })
  for (const log of [long, short]) expect((await runCli(['report', log, '--html', `${long}.out`])).code).toBe(0)
  expect(readFileSync(`${long}.out`, 'utf8')).toContain('/only')
})

test.each([
  [80, 24],
  [120, 40],
  [50, 50],
])('the summary fits %i columns and %i rows', async (columns, rows) => {
  const many = Array.from({ length: 30 }, (_, at) => [
    combined(hit(`/${'窯'.repeat(at * 3)}`, { userAgent: GPTBOT, time: `2026-10-${10 + (at % 20)}T00:00:00Z` })),
    combined(hit(`/gone/${at}`, { status: 404, userAgent: `Fetcher${at}Bot/1.0` })),
    visit('/.well-known/search', { query: `words ${at}`, results: 0 }),
  ])
  const report = await reportOn([...TRAFFIC.map(combined), ...many.flat()])
  const lines = textReport(report, { columns, rows, printable, widthOf, paint: (_, text) => text }).split('\n')
  expect(lines.length).toBeLessThanOrEqual(rows)
  expect(Math.max(...lines.map(widthOf))).toBeLessThanOrEqual(columns)
  expect(lines.join()).toContain('Unanswered searches')
})
