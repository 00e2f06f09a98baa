// --log-format, and the built-in formats that are described in the same way.
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readLogFormat } from '../../src/report/formats/custom.ts'
import { runCli } from '../support/cli.ts'
import { localTime, WITHOUT_REFERRER } from './other-formats.ts'
import { COUNTS, combined, escaped, hit, logOf, reportOn, TIME, TRAFFIC, write } from './traffic.ts'

const line = (r) => `${r.method} ${r.target} HTTP/1.1`
const referrer = (r) => r.referrer || '-'

test.each([
  [
    '$time_iso8601|$status|$request_method|$scheme://$host$request_uri|$http_referer|$http_user_agent',
    (r) => `${r.time}|${r.status}|${r.method}|https://site.example${r.target}|${referrer(r)}|${r.userAgent}`,
  ],
  [
    String.raw`$time_local\t$uri$is_args$args\t$status\t$http_user_agent\t$http_referer`,
    (r) =>
      [localTime(r.time), r.target.includes('?') ? r.target : `${r.target}-`, r.status, r.userAgent, referrer(r)].join(
        '\t',
      ),
  ],
  [
    '$http_x_forwarded_for $msec $request $status $http_user_agent $http_referer rt=$request_time',
    (r) =>
      `${r.address}, 10.0.0.1 ${Date.parse(r.time) / 1000} ${line(r)} ${r.status} ${r.userAgent} ${referrer(r)} rt=0.1`,
  ],
  [
    `log_format main '$remote_addr:$remote_port [$time_local] "$request" '\r\n    '$status "$http_user_agent" "$http_referer"';`,
    (r) => `2001:db8::1:443 [${localTime(r.time)}] "${line(r)}" ${r.status} "${r.userAgent}" "${referrer(r)}"`,
  ],
  [
    `log_format j escape=json '{"a":"$time_iso8601","b":"$request_uri","c":$status,"d":"$http_user_agent","e":"$http_referer"}';`,
    (r) => ({ a: r.time, b: r.target, c: r.status, d: r.userAgent, e: r.referrer }),
  ],
  [
    String.raw`LogFormat "%t [%v:%p] %{c}a \"%r\" %>s %D \"%{user-agent}i\" \"%{Referer}i\"" mine`,
    (r) =>
      `[${localTime(r.time)}] [site.example:443] ${r.address} "${line(r)}" ${r.status} 9 "${r.userAgent}" "${referrer(r)}"`,
  ],
  [
    '%{%Y-%m-%d %H:%M:%S}t.%{msec_frac}t %m %U%q %s 100%% %{Referer}i %{User-Agent}i',
    (r) =>
      `${r.time.slice(0, 23).replace('T', ' ')} ${r.method} ${r.target} ${r.status} 100% ${referrer(r)} ${r.userAgent}`,
  ],
])('%s gives the same counts', async (format, writeLine) => {
  const report = await reportOn(TRAFFIC.map(writeLine), { format: readLogFormat(format) })
  expect(report).toMatchObject({ ...COUNTS, from: TIME })
})

test.each(Object.entries(WITHOUT_REFERRER))('%s needs no flag', async (_, writeLine) => {
  expect(await reportOn(TRAFFIC.map(writeLine))).toMatchObject({ ...COUNTS, referrals: [], from: TIME })
})

test('any User-Agent in quotes reads back', () => {
  const read = readLogFormat('"$http_user_agent" $status "$request"')
  fc.assert(
    fc.property(fc.string({ unit: 'binary', minLength: 2 }), (userAgent) => {
      expect(read(`"a ${escaped(userAgent)}" 200 "GET /a HTTP/1.1"`)).toMatchObject({
        userAgent: `a ${userAgent}`,
        target: '/a',
      })
    }),
    { seed: 1 },
  )
})

test.each([
  ['  [] ""', 'put it in single quotes'],
  ['$status "$http_user_agent"', 'has no path ($request or %r)'],
  ['%h "%r" %>s', 'has no User-Agent'],
])('the format %j is refused', (format, message) => expect(() => readLogFormat(format)).toThrow(message))

test('lines in a known format are still read, and a format that fits no line is named', async () => {
  const [known, other] = write({ known: logOf([combined(hit('/a'))]), other: 'a;b\nc;d\n' })
  const flags = ['--json', '--log-format', '$status $request_uri $http_user_agent']
  expect(JSON.parse((await runCli(['report', known, ...flags])).stdout).requests).toBe(1)
  expect((await runCli(['report', other, ...flags])).stderr).toContain('has no line that matches --log-format')
})
