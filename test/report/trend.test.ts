import { expect, test } from 'vitest'
import { readPeriod } from '../../src/report/period.ts'
import { productName } from '../../src/report/view/product-names.ts'
import { trendOf } from '../../src/report/view/wording.ts'
import { CHROME, hit, reportOnHits } from './traffic.ts'

const START = Date.UTC(2026, 10, 1)

/** A person every ten minutes. An agent comes each hour in the first week, and twice as often after it. */
function traffic(fromHour, toHour) {
  return Array.from({ length: 6 * (toHour - fromHour) }, (_, at) => {
    const minutes = 60 * fromHour + 10 * at + 5
    const isAgent = at % (minutes < 7 * 24 * 60 ? 6 : 3) === 0
    return hit('/a', { time: new Date(START + 60_000 * minutes).toISOString(), ...(!isAgent && { userAgent: CHROME }) })
  })
}

test.each([
  [0, 14 * 24, 'Up 100%: 336 in the last 7 days, 168 the 7 days before.', []],
  [14, 13 * 24 + 9, 'Up 100%: 240 in the last 5 days, 120 a week earlier.', ['01', '14']],
  [0, 5 * 24, 'Level: 48 in the last 2 days, 48 the 2 days before.', []],
  [0, 47, undefined, []],
])('from hour %i to %i the trend is %j, and the partial days are %j', async (from, to, sentence, partialDays) => {
  const report = await reportOnHits(traffic(from, to))
  expect(trendOf(report)?.sentence).toBe(sentence)
  const partial = report.timeline.intervals.filter(({ partial }) => partial)
  expect(partial.map(({ start }) => start.slice(8, 10))).toEqual(partialDays)
})

test.each([
  ['2026-11-08', '2026-11-10', 'Up 100%: 144 in the last 3 days, 72 the 3 days before.'],
  ['12h', undefined, 'Level: 24 in the last 12 hours, 24 the 12 hours before.'],
  ['2026-01-01', undefined, 'Up 100%: 336 in the last 7 days, 168 the 7 days before.'],
  ['2027-01-01', undefined, undefined],
])('with --since %s and --until %s it is %j', async (since, until, sentence) => {
  const period = readPeriod(since, until, Date.UTC(2026, 10, 15, 0, 1))
  expect(trendOf(await reportOnHits(traffic(0, 14 * 24), { period }))?.sentence).toBe(sentence)
})

test.each([
  ['claude', [], 'Claude Code'],
  ['gptbot', [], 'GPTBot'],
  ['junie', [], 'Junie'],
  ['gemini', ['coding'], 'Gemini CLI'],
  ['constructor', [], 'constructor'],
])('%s with the purposes %j is shown as %s', (name, purposes, shown) => expect(productName(name, purposes)).toBe(shown))
