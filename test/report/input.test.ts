import { dirname } from 'node:path'
import { Readable } from 'node:stream'
import { gzipSync } from 'node:zlib'
import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { createReport } from '../../src/report/create-report.ts'
import { linesOf, MAX_LINE_LENGTH } from '../../src/report/input/lines.ts'
import { readPeriod } from '../../src/report/period.ts'
import { COUNTS, combined, hit, logOf, reportOn, reportOnHits, TIME, TRAFFIC, write } from './traffic.ts'

const LOG = logOf(TRAFFIC.map(combined))
const LINE = combined(hit('/a'))

test.each([
  ['Windows line ends and a byte order mark', `\ufeff${LOG.replaceAll('\n', '\r\n')}`],
  ['carriage returns alone', LOG.replaceAll('\n', '\r')],
  ['empty lines and spaces', `\n${LOG.replaceAll('\n', ' \n\n')}`],
  ['no last line end', LOG.trimEnd()],
  ["PowerShell's UTF-16", Buffer.from(`\ufeff${LOG}`, 'utf16le')],
  ['gzip', gzipSync(LOG)],
  ['gzip files joined by cat', Buffer.concat([gzipSync(LOG.slice(0, 500)), gzipSync(LOG.slice(500))])],
  ['the zeros that copytruncate leaves at the start', '\0'.repeat(5000) + LOG],
])('a log with %s gives the same counts', async (_, content) => expect(await reportOn(content)).toMatchObject(COUNTS))

test('lines are the same wherever the chunks end', async () => {
  const bytes = Buffer.from('é😀\r\n\r\nb\rc\nlast')
  await fc.assert(
    fc.asyncProperty(fc.uniqueArray(fc.nat(bytes.length)), async (cuts) => {
      const chunks = [0, ...cuts.sort((a, b) => a - b)].map((start, at) => bytes.subarray(start, cuts[at]))
      const lines = await Readable.from(linesOf(Readable.from(chunks))).toArray()
      expect(lines.flat()).toEqual(['é😀', '', 'b', 'c', 'last'])
    }),
    { seed: 1 },
  )
})

test('several files add up, an empty one is no error, and one that is named twice counts once', async () => {
  const files = write({ 'a.log': '', 'a.log.1': LOG, 'a.log.2.gz': gzipSync(LOG) })
  const onProgress = vi.fn()
  expect((await createReport([...files, files[1]], { onProgress })).requests).toBe(2 * TRAFFIC.length)
  const size = LOG.length + gzipSync(LOG).length
  expect(onProgress).toHaveBeenLastCalledWith(size, size)
})

test('a file that holds only a cut line is skipped beside others, and a file of other text is not', async () => {
  const [log, cut, prose] = write({ log: LOG, cut: LINE.slice(0, 25), prose: 'Dear diary,\nit rained.' })
  expect(await createReport([cut, log])).toMatchObject({ requests: TRAFFIC.length, skipped: 1 })
  await expect(createReport([log, prose])).rejects.toThrow('prose" is in no known format')
})

test("lines that cannot be read are counted, with the first one's place", async () => {
  const report = await reportOn([LINE, '', 'noise', 'x'.repeat(MAX_LINE_LENGTH + 1), LINE, LINE.slice(0, -9)])
  expect(report).toMatchObject({ requests: 2, skipped: 3, firstSkipped: { line: 3 } })
  expect(report.notes[0]).toMatch(/^Skipped 3 lines\. The first, line 3 of .*access\.log, is in no known format\.$/)
})

test.each([
  ['its gzip data is cut off', gzipSync(LOG).subarray(0, 100)],
  ['it is a zip archive', Buffer.from('504b03041400', 'hex')],
  ['it is compressed with zstd', Buffer.from('28b52ffd0458', 'hex')],
])('a file is refused when %s', (message, content) => expect(reportOn(content)).rejects.toThrow(message))

test('a missing file and a folder are named', async () => {
  const [file] = write({ 'a.log': LOG })
  await expect(createReport([file, `${file}.1`])).rejects.toThrow(/a\.log\.1": there is no such file/)
  await expect(createReport([dirname(file)])).rejects.toThrow('it is a folder')
})

test.each([
  ['2026-11-02', undefined, 3],
  [undefined, '2026-11-02', 3],
  ['2026-11-02', '2026-11-02', 2],
  ['2026-11-02T01:00+01:00', '2026-11-02T23:59:59Z', 1],
  ['12h', undefined, 2],
  ['1w', '1d', 2],
])('--since %s and --until %s leave %i requests', async (since, until, requests) => {
  const times = ['2026-11-01T23:59:59Z', '2026-11-02T00:00:00Z', '2026-11-02T23:59:59Z', '2026-11-03T00:00:00Z']
  const period = readPeriod(since, until, Date.parse(TIME))
  const hits = times.map((time) => hit('/a', { time }))
  expect((await reportOnHits(hits, { period })).requests).toBe(requests)
})

test('a wrong or empty period is named', async () => {
  expect(() => readPeriod('01/02/2026', undefined, 0)).toThrow('--since: "01/02/2026" is not a date')
  expect(() => readPeriod('2026-11-03', '2026-11-01', 0)).toThrow('is not before --until')
  const { notes } = await reportOn(LOG, { period: readPeriod('2027-01-01', undefined, 0) })
  expect(notes).toEqual(['The logs hold 11 requests, all outside --since and --until.'])
})
