// The page that `agentlane report --html` writes, in Chromium.
import { pathToFileURL } from 'node:url'
import { afterAll, expect, onTestFinished, test } from 'vitest'
import { combined, GPTBOT, hit, logOf, TRAFFIC, UNLISTED, write } from '../report/traffic.ts'
import { runCli } from '../support/cli.ts'
import { launchChromium } from './support/programs.ts'

const browser = await launchChromium()
afterAll(() => browser.close())

async function openReport(hits) {
  const [log, file] = write({ 'access.log': logOf(hits.map(combined)), 'report.html': '' })
  expect((await runCli(['report', log, '--html', file])).code).toBe(0)
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } })
  onTestFinished(() => page.close())
  const requested = []
  page.on('request', (request) => requested.push(request.url()))
  await page.goto(pathToFileURL(file).href)
  expect(requested).toEqual([pathToFileURL(file).href])
  return page
}

const A_YEAR = Array.from({ length: 3000 }, (_, at) =>
  hit(`/${'long'.repeat(at % 70)}/${at % 500}`, {
    time: new Date(Date.UTC(2026, 0, 1 + (at % 365))).toISOString(),
    status: at % 9 ? 200 : 404,
    userAgent: at % 2 ? GPTBOT : `${'Long'.repeat(10)}${at % 40}Bot/1.0 ${'x'.repeat(200)}`,
  }),
)

test.each([
  ['no data', [], '0'],
  ['one hour', TRAFFIC, '8'],
  ['a year of long paths and names', A_YEAR, '3,000'],
])('with %s it fits a wide window and a phone', async (_, hits, agentRequests) => {
  const page = await openReport(hits)
  expect(await page.locator('.tiles b').first().innerText()).toBe(agentRequests)
  expect(await page.locator('body').innerText()).not.toMatch(/NaN|undefined|Infinity|false/)
  for (const summary of await page.locator('summary').all()) await summary.click()
  for (const width of [1280, 320]) {
    await page.setViewportSize({ width, height: 800 })
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width)
  }
})

test("a column's height follows its requests", async () => {
  const days = ['01', '01', '01', '01', '03', '05', '05'].map((day) => hit('/a', { time: `2026-11-${day}T09:00:00Z` }))
  const columns = (await openReport(days)).locator('.columns').first().locator('div')
  const heights = await columns.evaluateAll((all) =>
    all.map((one) => one.firstChild?.getBoundingClientRect().height ?? 0),
  )
  expect(heights[0]).toBeGreaterThan(100)
  expect(heights.map((height) => Math.round((4 * height) / heights[0]))).toEqual([4, 0, 1, 0, 2])
})

test('two weeks show their change, their partial days and a labelled axis, with one colour for one purpose', async () => {
  const hours = Array.from({ length: 15 * 24 }, (_, at) => new Date(Date.UTC(2026, 10, 1, 12 + at)).toISOString())
  const page = await openReport([
    ...hours.map((time) => hit('/a', { time })),
    ...hours.slice(-7 * 24).map((time) => hit('/a', { time, userAgent: GPTBOT })),
  ])
  expect(await page.locator('.tiles').innerText()).toMatch(/\+\d+%\s+in the last 7 days/)
  expect(await page.locator('.plot .partial').count()).toBe(2)
  expect(await page.locator('.plot').innerText()).toMatch(/Requests per day.*2 Nov.*16 Nov/s)
  const colourOf = (selector) =>
    page
      .locator(selector)
      .first()
      .evaluate((one) => getComputedStyle(one).backgroundColor)
  for (const [purpose, agent] of [
    ['coding', 'Claude Code'],
    ['training', 'GPTBot'],
  ]) {
    const legend = await colourOf(`figcaption span:has-text("${purpose}") i`)
    expect(await colourOf(`.multiples > div:has-text("${agent}") .columns div:not(.partial) b`)).toBe(legend)
  }
})

test("a log's text stays text", async () => {
  const markup = `"'></span><b id=ran><script>document.title='ran'</script>&amp;`
  const page = await openReport([
    hit(`/${encodeURIComponent(markup)}`, { userAgent: `${UNLISTED} ${markup}`, status: 404 }),
    hit(`/.well-known/search?q=${encodeURIComponent(markup)}`),
  ])
  for (const list of ['searches', 'heuristic']) expect(await page.locator(`#${list} li`).innerText()).toContain(markup)
  expect(await page.locator('#missing li').innerText()).toContain('<b id=ran>')
  expect(await page.locator('#ran, script').count()).toBe(0)
})
