import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readCombined } from '../../src/report/formats/combined.ts'
import { LineReader } from '../../src/report/formats/line-reader.ts'
import { readTime } from '../../src/report/formats/time.ts'
import { RecentIds } from '../../src/report/formats/vercel.ts'
import { IIS_FIELDS, iis, OTHER_FORMATS, wranglerTail } from './other-formats.ts'
import {
  CHROME,
  COUNTS,
  caddy,
  cloudFront,
  cloudflare,
  combined,
  hit,
  netlify,
  reportOn,
  TIME,
  TRAFFIC,
  vercel,
  visit,
} from './traffic.ts'

const each = (write) => TRAFFIC.map(write)
const row = (request) => Object.values(cloudFront(request)).join('\t')
const FIELDS = `#Fields: ${Object.keys(cloudFront(hit('/'))).join(' ')}`
const without = (name, { [name]: _, ...rest }) => rest

function caddyConsole(request) {
  const { level, ts: _, logger, msg, ...rest } = caddy(request)
  return ['2026/11/03 09:00:00.000', level, logger, msg, JSON.stringify(rest)].join('\t')
}

/** Vercel writes an entry for each line that a function prints, and only the last has a status. */
function vercelFunction(request) {
  const entry = { ...vercel(request), source: 'lambda' }
  return [{ ...entry, message: 'Starting', proxy: without('statusCode', entry.proxy) }, entry, entry]
}

const LOGS = {
  combined: each(combined),
  'combined with a virtual host': each((request) => `site.example:443 ${combined(request)}`),
  'combined with further fields': each((request) => `${combined(request)} "198.51.100.1" rt=0.004`),
  'combined in another zone': each((request) => combined(request).replace('09:00:00 +0000', '03:30:00 -0530')),
  'combined from syslog': each((request) => `Nov  3 09:00:00 web nginx: ${combined(request)}`),
  "combined in Docker's file": each((request) => ({ log: `${combined(request)}\n`, stream: 'stdout' })),
  'combined from journalctl': each((request) => ({ MESSAGE: combined(request) })),
  Caddy: [{ level: 'info', ts: 1, msg: 'serving initial configuration' }, ...each(caddy)],
  "Caddy's console encoder": ['2026/11/03 08:00:00.000\tinfo\tserving initial configuration', ...each(caddyConsole)],
  'Caddy with its error log': TRAFFIC.flatMap((one) => [caddy(one), { ...caddy(one), logger: 'http.log.error' }]),
  CloudFront: ['#Version: 1.0', FIELDS, ...each(row)],
  'CloudFront without its header': each((request) => row(request) + '\t-'.repeat(21)),
  'CloudFront as JSON': each(cloudFront),
  Cloudflare: each(cloudflare),
  'Cloudflare with RFC 3339 times': each((request) => ({ ...cloudflare(request), EdgeStartTimestamp: TIME })),
  "Cloudflare with a Worker's fetches": each(cloudflare).flatMap((line) => [
    line,
    { ...line, ClientRequestSource: 'edgeWorkerFetch' },
  ]),
  Vercel: [{ deploymentId: 'dpl_1', source: 'build', message: 'Built' }, ...each(vercel)],
  "Vercel's batch": [each(vercel)],
  "Vercel's functions": TRAFFIC.flatMap(vercelFunction),
  'Vercel with revalidations': TRAFFIC.flatMap((one) => [vercel(one), vercel({ ...one, status: -1 })]),
  Netlify: [{ log_type: 'functions', message: 'Starting' }, ...each(netlify)],
  'an array with a value on each line': ['[', ...each((request) => `  ${JSON.stringify(netlify(request))},`), ']'],
  'an indented array': [JSON.stringify(each(netlify), null, 2)],
  'an indented array with `}, {`': [`[${each((request) => JSON.stringify(netlify(request), null, 2)).join(', ')}]`],
  ...Object.fromEntries(Object.entries(OTHER_FORMATS).map(([name, write]) => [name, each(write)])),
  IIS: ['#Software: Microsoft Internet Information Services 10.0', IIS_FIELDS, ...each(iis)],
  "Azure's batch": [{ records: each(OTHER_FORMATS['Azure Front Door']) }],
  'several formats in one file': each((request, at) => [combined, caddy, cloudflare, vercel, netlify][at % 5](request)),
}

test.each(Object.entries(LOGS))('%s gives the same counts', async (_, lines) => {
  expect(await reportOn(lines)).toMatchObject({ ...COUNTS, from: TIME, to: TIME })
})

test("a visit that a function printed stands for its request, in each host's own log", async () => {
  const printed = JSON.stringify(visit('/a', { tokens: { before: 9, after: 1 } }))
  const report = await reportOn([
    JSON.stringify({ ...wranglerTail(hit('/a')), logs: [{ message: ['Starting'] }, { message: [printed] }] }, null, 4),
    wranglerTail(hit('/', { userAgent: CHROME })),
    { EventTimestampMs: 1, Logs: [{ Message: [printed] }] },
    {
      deploymentId: 'dpl_1',
      source: 'edge-middleware',
      requestPath: '/a',
      message: printed,
      logs: [{ message: printed }],
    },
    { deploymentId: 'dpl_1', source: 'static', requestPath: '/', responseStatusCode: 200, message: '', logs: [] },
    { source: 'edge-function', name: 'agentlane', timestamp: TIME, level: 'info', message: printed },
  ])
  expect(report).toMatchObject({ requests: 5, agentRequests: 4, skipped: 0, tokens: { before: 36 } })
})

test("an application's own access log beside our lines counts no request twice", async () => {
  const lines = [visit('/a'), OTHER_FORMATS.pino(hit('/a'))]
  expect(await reportOn([...lines, ...lines])).toMatchObject({ requests: 2, skipped: 2 })
})

test('an indented object that is cut off costs only itself', async () => {
  const whole = JSON.stringify(wranglerTail(hit('/a')), null, 2)
  expect(await reportOn([whole, whole.slice(0, 90), whole, whole.slice(0, 30)])).toMatchObject({
    requests: 2,
    skipped: 2,
  })
})

test('the lines of version 0.1, which name no client, are read', async () => {
  const released = (path, more) => without('client', { event: 'request', ...visit(path, more) })
  const report = await reportOn([
    { event: 'listening', time: TIME, url: 'http://127.0.0.1:3000' },
    released('/a'),
    released('/a', { agent: undefined, signal: 'accept-header' }),
    released('/a', { agent: undefined, signal: null, format: 'html' }),
  ])
  expect(report).toMatchObject({ requests: 3, skipped: 0, agents: [{ name: 'claude' }, { name: 'unnamed' }] })
})

test.each([
  ['is in no known format; give your nginx log_format or Apache LogFormat with --log-format', 'Dear diary'],
  ['is in no known format', { level: 30, msg: 'another program' }],
  ['has no User-Agent (log in the "combined" format', combined(hit('/')).replace(/ "-" .*/, '')],
  ['has no User-Agent (add ClientRequestUserAgent', without('ClientRequestUserAgent', cloudflare(hit('/')))],
  ['has no User-Agent (add the field cs(User-Agent)', without('cs(User-Agent)', cloudFront(hit('/')))],
  ['has no User-Agent (turn off "Exclude', without('client_ip', without('user_agent', netlify(hit('/'))))],
  ['has no User-Agent (do not filter', { ...caddy(hit('/')), request: { uri: '/' } }],
  ['no request in the logs has a User-Agent', combined(hit('/', { userAgent: '' }))],
  ['lacks EdgeResponseStatus', without('EdgeResponseStatus', cloudflare(hit('/')))],
  ['has no readable time', combined(hit('/')).replace('03/Nov', '31/Nov')],
  ['has no User-Agent (add that header', { RequestPath: '/', DownstreamStatus: 200, StartUTC: TIME }],
  ['has its User-Agent before its referrer', combined(hit('/', { referrer: 'Mozilla/5.0', userAgent: '' }))],
  ['ends a JSON object that is cut off', JSON.stringify(netlify(hit('/')), null, 2).slice(0, -9)],
])('a log that cannot be counted says that it %s', async (message, line) => {
  await expect(reportOn([line])).rejects.toThrow(message)
})

test.each([
  '2026-11-03T10:00:00+01:00',
  '2026-11-03 09:00:00',
  '2026/11/03 09:00:00.000',
  '03/Nov/2026:04:00:00 -0500',
  '1793696400',
  1793696400,
  1793696400e3,
  1793696400e6,
  1793696400e9,
])('%j is a time', (value) => expect(readTime(value)).toBe(Date.parse(TIME)))

test.each(['', 'page 1', '2026-02-30', '2026-11-03T24:00', '03/11/2026', 12, null])('%j is no time', (value) =>
  expect(readTime(value)).toBeUndefined(),
)

test("any target and User-Agent read back through nginx's and Apache's escapes", () => {
  const text = fc.string({ unit: 'binary', minLength: 2 })
  const asApache = (line) => line.replaceAll('\\x22', '\\"').replaceAll('\\x5C', '\\\\').replaceAll('\\x09', '\\t')
  const tricky = fc.string({ unit: fc.constantFrom('"', '\\', ' ', 'x', '2', '\t', '[', ']', 'é'), minLength: 2 })
  fc.assert(
    fc.property(fc.oneof(text, tricky), fc.oneof(text, tricky), (path, userAgent) => {
      const line = combined(hit(`/${path}`, { userAgent }))
      for (const each of [line, asApache(line)]) {
        expect(readCombined(each)).toMatchObject({ target: `/${path}`, userAgent, status: 200, address: '203.0.113.7' })
      }
    }),
    { seed: 1, numRuns: 300 },
  )
})

test('a line that is cut anywhere is never read as another request', () => {
  for (const write of [combined, caddy, cloudflare, vercel, netlify, cloudFront]) {
    const written = write(hit('/guide'))
    const line = typeof written === 'string' ? written : JSON.stringify(written)
    for (let end = 1; end < line.length; end++) {
      const reader = new LineReader(new RecentIds())
      expect([...reader.read(line.slice(0, end)), ...reader.end()], line.slice(0, end)).toEqual([
        { reason: expect.any(String) },
      ])
    }
  }
})

test('no value in any field makes the report fail', async () => {
  const values = fc.sample(fc.jsonValue({ maxDepth: 2 }), { seed: 1, numRuns: 40 })
  const spoil = (fields) =>
    Object.entries(fields).flatMap(([name, own]) =>
      [...values, ...(typeof own === 'object' ? spoil(own) : [])].map((value) => ({ ...fields, [name]: value })),
    )
  const own = visit('/a', { query: 'a', section: 'b', referrer: 'c', tokens: { before: 2, after: 1 } })
  const lines = [
    own,
    ...[caddy, cloudflare, cloudFront, vercel, netlify, wranglerTail].map((write) => write(hit('/a'))),
  ].flatMap(spoil)
  const { requests, skipped } = await reportOn(lines)
  expect(Math.min(requests, skipped)).toBeGreaterThan(100)
})
